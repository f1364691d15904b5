# A module whose QML FILES are in qml/. They run from its resources; the installed copies are for tools.
function(clipkit_add_editor_module name uri)
    cmake_parse_arguments(arg "" "" "FILES;DEPENDENCIES;IMPORTS" ${ARGN})
    list(TRANSFORM arg_FILES PREPEND "${PROJECT_SOURCE_DIR}/qml/")
    foreach(file IN LISTS arg_FILES)
        cmake_path(GET file FILENAME alias)
        set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${alias})
    endforeach()
    clipkit_add_qml_module(${name} ${uri} NO_CACHEGEN QML_FILES ${arg_FILES}
        DEPENDENCIES ${arg_DEPENDENCIES} IMPORTS ${arg_IMPORTS})
    string(REPLACE "." "/" path ${uri})
    install(FILES ${arg_FILES} DESTINATION "${CLIPKIT_QML_INSTALL_DIR}/${path}")
endfunction()

add_subdirectory(Impl)

clipkit_add_library(EditorQml)
target_link_libraries(ClipKitEditorQml PUBLIC ClipKitEditor ClipKitQml)
clipkit_qml_sources(ClipKitEditorQml documentelement.cpp documentelement.h)
clipkit_add_editor_module(EditorQml ClipKit.Editor
    FILES CurveEditor.qml
    DEPENDENCIES QtQuick ClipKit ClipKit.Editor.Impl
)
