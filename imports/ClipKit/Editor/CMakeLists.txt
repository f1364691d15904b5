add_subdirectory(Impl)

clipkit_add_library(EditorQml)
target_link_libraries(ClipKitEditorQml PUBLIC ClipKitEditor ClipKitQml)
clipkit_qml_sources(ClipKitEditorQml documentelement.cpp documentelement.h)
clipkit_add_module_with_files(EditorQml ClipKit.Editor
    FILES ClipInspector.qml CurveEditor.qml
    DEPENDENCIES QtQuick ClipKit ClipKit.Editor.Impl
)
