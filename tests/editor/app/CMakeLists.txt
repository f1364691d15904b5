clipkit_add_tests(application
    SOURCES
        ../../formats/files.cpp
        ../windowtest.cpp
        appwindow.cpp
        appwindow.h
        arm.cpp
        arm.h
        gizmo_test.cpp
        idlethrottle_test.cpp
        main.cpp
        rig_test.cpp
    DISPLAY_SOURCES
        character_test.cpp
        files_test.cpp
        panes_test.cpp
        posing_test.cpp
        program_test.cpp
        qmlloop_test.cpp
    LIBRARIES ClipKitEditorApp ClipKitEditorAppplugin
)
add_dependencies(test_application clipkit-editor)
target_compile_definitions(test_application PRIVATE CLIPKIT_EDITOR="$<TARGET_FILE:clipkit-editor>")
