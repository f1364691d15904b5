clipkit_add_tests(examples DISPLAY_SOURCES gallery_test.cpp)
add_dependencies(test_examples clipkit-gallery)
target_compile_definitions(test_examples PRIVATE GALLERY="$<TARGET_FILE:clipkit-gallery>")
