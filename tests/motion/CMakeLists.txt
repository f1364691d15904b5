clipkit_add_tests(motion SOURCES
    simplify_test.cpp
)
