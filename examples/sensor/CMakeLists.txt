add_executable(clipkit-sensor main.cpp)
clipkit_configure(clipkit-sensor)
target_link_libraries(clipkit-sensor PRIVATE ClipKit::Formats)
