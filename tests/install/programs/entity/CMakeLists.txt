add_executable(entity main.cpp)
target_link_libraries(entity PRIVATE ClipKit::Qt3D)
