# Static modules are linked, and shared ones that are part of the build are built with the target.
function(_clipkit_need_modules target)
    foreach(module IN LISTS ARGN)
        set(plugin ClipKit::${module}.plugin)
        if(TARGET ${plugin})
            get_target_property(type ${plugin} TYPE)
            if(type STREQUAL "STATIC_LIBRARY")
                target_link_libraries(${target} PRIVATE ${plugin})
            else()
                add_dependencies(${target} ${plugin})
            endif()
        endif()
    endforeach()
endfunction()

# clipkit_import_qml(<target> [MODULES <uri>...])
#
# For a program that imports ClipKit's QML modules. It defines the macro CLIPKIT_QML_IMPORT_PATH for
# QQmlEngine::addImportPath(), and gives Qt's QML compiler and linter that path. A static ClipKit
# links the MODULES: by default all but ClipKit.Quick3D, whose licence is for the user to choose.
function(clipkit_import_qml target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "MODULES")
    get_property(modules GLOBAL PROPERTY CLIPKIT_QML_MODULES)
    foreach(module IN LISTS arg_UNPARSED_ARGUMENTS arg_MODULES)
        if(arg_UNPARSED_ARGUMENTS OR NOT module IN_LIST modules)
            list(JOIN modules " " modules)
            message(FATAL_ERROR "clipkit_import_qml() cannot take ${module}. After MODULES it takes: ${modules}")
        endif()
    endforeach()
    get_target_property(type ClipKit::Core TYPE)
    if(arg_MODULES)
        set(modules ${arg_MODULES})
    elseif(type STREQUAL "STATIC_LIBRARY")
        list(REMOVE_ITEM modules ClipKit.Quick3D)
    endif()
    _clipkit_need_modules(${target} ${modules})

    get_property(path GLOBAL PROPERTY CLIPKIT_QML_IMPORT_PATH)
    target_compile_definitions(${target} PRIVATE CLIPKIT_QML_IMPORT_PATH="${path}")
    # Last of all, because qt_add_qml_module() overwrites it.
    cmake_language(EVAL CODE
        "cmake_language(DEFER CALL set_property TARGET ${target} APPEND PROPERTY QT_QML_IMPORT_PATH [[${path}]])")
endfunction()
