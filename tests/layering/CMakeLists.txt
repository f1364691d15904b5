clipkit_add_tests(layering SOURCES includes_test.cpp)
