add_subdirectory(targets)
add_subdirectory(sampling)
add_subdirectory(player)
