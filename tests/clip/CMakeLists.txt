clipkit_add_tests(clip SOURCES
    fitting_test.cpp
    meaning_test.cpp
    reference_test.cpp
    typedkeys_test.cpp
    validation_test.cpp
)
