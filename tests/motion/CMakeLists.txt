clipkit_add_tests(motion SOURCES
    clipoperations_test.cpp
    followpath_test.cpp
    generators_test.cpp
    loop_test.cpp
    noise_test.cpp
    poses.cpp
    poses.h
    recorder_test.cpp
    simplify_test.cpp
)
if(CLIPKIT_FORMATS)
    target_compile_definitions(test_motion PRIVATE CLIPKIT_HAS_FORMATS)
endif()
