find_package(Qt6 REQUIRED COMPONENTS 3DExtras)

add_executable(clipkit-plaincpp main.cpp)
clipkit_configure(clipkit-plaincpp)
target_link_libraries(clipkit-plaincpp PRIVATE ClipKit::Qt3D Qt6::3DExtras)
