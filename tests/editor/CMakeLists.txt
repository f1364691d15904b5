if(CLIPKIT_QT3D)
    set(qt3d_tests playing_test.cpp)
endif()

clipkit_add_tests(editor
    SOURCES
        ../formats/files.cpp
        document_test.cpp
        editorfixtures.h
        editorwindow.cpp
        editorwindow.h
        keyedits_test.cpp
        playhistory_test.cpp
        randomedits_test.cpp
        randomsaves_test.cpp
        tracing_test.cpp
        windowtest.cpp
        windowtest.h
        writeback_test.cpp
    DISPLAY_SOURCES
        controls_test.cpp
        gestures_test.cpp
        inspector_test.cpp
        ${qt3d_tests}
    LIBRARIES ClipKitEditorImpl ClipKit::Formats
)

add_subdirectory(app)
