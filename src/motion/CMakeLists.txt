add_subdirectory(shaping)
add_subdirectory(timeline)
