find_package(Qt6 REQUIRED COMPONENTS 3DExtras)

add_executable(data main.cpp)
target_link_libraries(data PRIVATE ClipKit::Qt3D Qt6::3DExtras)
