clipkit_add_library(Qml)
target_link_libraries(ClipKitQml PUBLIC ClipKit::Models Qt6::Qml)

clipkit_qml_sources(ClipKitQml
    element.cpp
    element.h
    elementlist.h
    qmlglobal.h
    reporter.cpp
    reporter.h
)
add_subdirectory(keys)
add_subdirectory(channels)
add_subdirectory(clip)
add_subdirectory(generators)
add_subdirectory(model)
add_subdirectory(nesting)
add_subdirectory(player)
add_subdirectory(quick)
add_subdirectory("${PROJECT_SOURCE_DIR}/src/porting" porting)
add_subdirectory(ValueTypes)
clipkit_add_plain_module(ClipKitQml ClipKit/ValueTypes qmldir Preload.qml)

clipkit_add_module_with_files(Qml ClipKit FILES ClipAnimation.qml
    DEPENDENCIES QtQuick IMPORTS QtQml ClipKit.ValueTypes)

if(CLIPKIT_QT3D)
    add_subdirectory(Qt3D)
endif()
if(CLIPKIT_QUICK3D)
    add_subdirectory(Quick3D)
endif()
if(CLIPKIT_FORMATS)
    add_subdirectory(Editor)
endif()
