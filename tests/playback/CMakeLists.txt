clipkit_add_tests(playback
    SOURCES
        controls_test.cpp
        handdriver.h
        markers_test.cpp
        mixing_test.cpp
        rig.h
        sampler_test.cpp
        scenes_test.cpp
    LIBRARIES hwy::hwy
)
if(CLIPKIT_QT3D)
    target_sources(test_playback PRIVATE qt3dtargets_test.cpp)
    clipkit_register_test(playback/qt3dtargets COMMAND $<TARGET_FILE:test_playback> qt3dtargets)
endif()
