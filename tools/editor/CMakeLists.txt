find_package(Qt6 REQUIRED COMPONENTS Concurrent Widgets)

# All of the program but main(), so that the tests can run it too. Its QML module is linked in,
# and is not installed.
add_library(ClipKitEditorApp STATIC
    appglobal.h
    idlethrottle.cpp
    idlethrottle.h
    mainwindow.cpp
    mainwindow.h
    rig/keying.cpp
    rig/keying.h
    rig/nodetree.cpp
    rig/nodetree.h
    rig/posedmodel.cpp
    rig/posedmodel.h
    rig/posefields.cpp
    rig/posefields.h
    rig/posing.cpp
    rig/posing.h
    rig/standin.cpp
    rig/standin.h
    scene/modelscene.cpp
    scene/modelscene.h
    session/filechooser.cpp
    session/filechooser.h
    session/files.cpp
    session/files.h
    session/filewriting.cpp
    session/loading.cpp
    session/loading.h
    session/motionimport.cpp
    session/motionimport.h
    session/preferences.h
    session/prompt.cpp
    session/prompt.h
    session/qmlexchange.cpp
    session/qmlexchange.h
    session/recovery.cpp
    session/recovery.h
    session/session.h
    session/splitmotion.cpp
    session/splitmotion.h
    session/task.cpp
    session/task.h
    session/transport.cpp
    session/transport.h
    viewport/bones.cpp
    viewport/bones.h
    viewport/gizmo.cpp
    viewport/gizmo.h
    viewport/gizmodrag.cpp
    viewport/gizmodrag.h
    viewport/meshqueries.cpp
    viewport/meshqueries.h
    viewport/motionpath.cpp
    viewport/motionpath.h
    viewport/orbitcamera.cpp
    viewport/orbitcamera.h
    viewport/posedrag.cpp
    viewport/posedrag.h
    viewport/screenshapes.h
    viewport/viewport.cpp
    viewport/viewport.h
    viewport/viewportinput.cpp
)
clipkit_configure(ClipKitEditorApp)
# Generated code includes headers by their bare names.
target_include_directories(ClipKitEditorApp PRIVATE rig scene session viewport)
target_link_libraries(ClipKitEditorApp PUBLIC
    ClipKit::Formats ClipKitEditorImpl ClipKitEditorQml Qt6::Concurrent Qt6::Quick Qt6::Widgets)

set(qml_files
    AnimationPane.qml
    AppCommands.qml
    AppDialog.qml
    AppMenuBar.qml
    Banner.qml
    GlyphButton.qml
    HierarchyPane.qml
    ImportDialog.qml
    ListRow.qml
    Main.qml
    NodeRow.qml
    Panel.qml
    PosePane.qml
    ProgressDialog.qml
    PromptDialog.qml
    Splitter.qml
    TransportBar.qml
    ViewportPane.qml
)

# The mesh is drawn by whichever of these can be imported when the editor runs.
if(CLIPKIT_QT3D)
    list(APPEND qml_files Qt3DView.qml)
endif()
if(CLIPKIT_QUICK3D)
    list(APPEND qml_files Quick3DView.qml)
endif()
set(modules "${CLIPKIT_QML_INSTALL_DIR}")
cmake_path(ABSOLUTE_PATH modules BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH modules "${CMAKE_INSTALL_FULL_BINDIR}" "${modules}")
target_compile_definitions(ClipKitEditorApp PRIVATE CLIPKIT_MODULES_FROM_PROGRAMS="${modules}")

foreach(file IN LISTS qml_files)
    set_source_files_properties(qml/${file} PROPERTIES QT_RESOURCE_ALIAS ${file})
endforeach()
list(TRANSFORM qml_files PREPEND qml/)
set(module_directory "${QT_QML_OUTPUT_DIRECTORY}/ClipKit/Editor/App")
qt_add_qml_module(ClipKitEditorApp URI ClipKit.Editor.App VERSION 1.0 NO_CACHEGEN
    RESOURCE_PREFIX /qt-project.org/imports OUTPUT_DIRECTORY "${module_directory}"
    QML_FILES ${qml_files} DEPENDENCIES QtQuick)
add_custom_command(TARGET ClipKitEditorApp POST_BUILD COMMAND "${CMAKE_COMMAND}"
    "-DFILE=${module_directory}/ClipKitEditorApp.qmltypes"
    -P "${PROJECT_SOURCE_DIR}/cmake/DropForeignQmlTypes.cmake")

add_executable(clipkit-editor graphicscheck.cpp graphicscheck.h main.cpp)
clipkit_configure(clipkit-editor)
target_link_libraries(clipkit-editor PRIVATE ClipKitEditorApp ClipKitEditorAppplugin)
target_compile_definitions(clipkit-editor PRIVATE CLIPKIT_VERSION="${PROJECT_VERSION}")
clipkit_import_qml(clipkit-editor)
add_dependencies(clipkit-editor clipkit) # which reads QML files for it
clipkit_set_install_rpath(clipkit-editor "${CMAKE_INSTALL_BINDIR}")
install(TARGETS clipkit-editor)
