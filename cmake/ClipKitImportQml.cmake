# clipkit_import_qml(<target>)
#
# For a program that imports ClipKit's QML modules. It defines the macro CLIPKIT_QML_IMPORT_PATH for
# QQmlEngine::addImportPath(), and gives Qt's QML tools that path if it is called before
# qt_add_qml_module(). Where ClipKit is part of the build, the modules are built with the target.
function(clipkit_import_qml target)
    get_property(path GLOBAL PROPERTY CLIPKIT_QML_IMPORT_PATH)
    target_compile_definitions(${target} PRIVATE CLIPKIT_QML_IMPORT_PATH="${path}")
    set_property(TARGET ${target} APPEND PROPERTY QT_QML_IMPORT_PATH "${path}")
    get_property(plugins GLOBAL PROPERTY CLIPKIT_QML_PLUGINS)
    if(plugins)
        add_dependencies(${target} ${plugins})
    endif()
endfunction()
