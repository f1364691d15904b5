clipkit_add_tests(playback
    SOURCES
        allocations_test.cpp
        blendspace_test.cpp
        chainik_test.cpp
        constraints_test.cpp
        controls_test.cpp
        cues_test.cpp
        layers_test.cpp
        markers_test.cpp
        mixing_test.cpp
        mixscenes_test.cpp
        nodes_test.cpp
        people.cpp
        people.h
        retarget_test.cpp
        rig.h
        rootmotion_test.cpp
        sampler_test.cpp
        scenes_test.cpp
        sharing_test.cpp
        spring_test.cpp
        springchain_test.cpp
        states_test.cpp
        steps_test.cpp
    LIBRARIES ClipKitTestHeap hwy::hwy
)
if(CLIPKIT_QT3D)
    target_sources(test_playback PRIVATE qt3dtargets_test.cpp)
    clipkit_register_test(playback/qt3dtargets COMMAND $<TARGET_FILE:test_playback> qt3dtargets)
endif()
if(CLIPKIT_FORMATS)
    target_sources(test_playback PRIVATE characters_test.cpp feet_test.cpp quick3d_test.cpp)
    target_link_libraries(test_playback PRIVATE ClipKit::Formats)
    clipkit_register_test(playback/characters COMMAND $<TARGET_FILE:test_playback> characters)
    clipkit_register_test(playback/feet COMMAND $<TARGET_FILE:test_playback> feet)
    clipkit_register_test(playback/quick3d COMMAND $<TARGET_FILE:test_playback> quick3d)
endif()

# It needs nothing but Core, so that scripts/sanitize builds little else for ThreadSanitizer.
add_executable(test_threads threads_test.cpp)
clipkit_configure(test_threads LENIENT)
target_link_libraries(test_threads PRIVATE ClipKit::Core Qt6::Test)
clipkit_register_test(playback/threads COMMAND $<TARGET_FILE:test_threads>)
