if(CLIPKIT_QT3D)
    set(qt3d_tests playing_test.cpp)
endif()

clipkit_add_tests(editor
    SOURCES
        document_test.cpp
        editorfixtures.h
        editorwindow.cpp
        editorwindow.h
        keyedits_test.cpp
        randomedits_test.cpp
        tracing_test.cpp
        windowtest.cpp
        windowtest.h
    DISPLAY_SOURCES
        controls_test.cpp
        gestures_test.cpp
        ${qt3d_tests}
    LIBRARIES ClipKitEditorImpl ClipKit::Formats
)

add_subdirectory(app)
