clipkit_add_tests(qt3d SOURCES
    randomplayback_test.cpp
)
