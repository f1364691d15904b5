# The functions that every folder uses to declare its targets, sources and public headers.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(QT_QML_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/qml")

# Shared unless the build asks otherwise, because Qt's own tools can only load QML modules that are.
set(clipkit_is_static OFF)
if(DEFINED BUILD_SHARED_LIBS AND NOT BUILD_SHARED_LIBS)
    set(clipkit_is_static ON)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# Goes up whenever a public type changes its layout, so that old programs ask to be rebuilt.
set(clipkit_binary_version 3)

# The libraries that users link. The others are loaded by the QML modules and the programs.
set(clipkit_public_libraries Core Formats Models Qt3D)

include("${CMAKE_CURRENT_LIST_DIR}/Exports.cmake")

# Warnings, and the project's own way of including: "clip/channel.h", "ClipKit/clip/clip.h".
function(clipkit_configure target)
    cmake_parse_arguments(arg "LENIENT" "" "" ${ARGN})
    target_include_directories(${target} PRIVATE
        "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/imports" "${PROJECT_SOURCE_DIR}")
    if(NOT arg_LENIENT)
        target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS)
    endif()
    if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic)
        if(CLIPKIT_WERROR AND NOT arg_LENIENT)
            # Clang finds that GCC 12's own std::stable_sort calls a deprecated function.
            target_compile_options(${target} PRIVATE -Werror $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
        endif()
    endif()
endfunction()

# Lets a target installed in `directory` find the libraries, wherever the prefix is moved.
function(clipkit_set_install_rpath target directory)
    foreach(path IN ITEMS directory CMAKE_INSTALL_LIBDIR)
        cmake_path(ABSOLUTE_PATH ${path} BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
    endforeach()
    file(RELATIVE_PATH to_libraries "${directory}" "${CMAKE_INSTALL_LIBDIR}")
    set(origin "$ORIGIN")
    if(APPLE)
        set(origin "@loader_path")
    endif()
    set_target_properties(${target} PROPERTIES
        INSTALL_RPATH "${origin}/${to_libraries}" INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

# A static library's users link its object libraries too: resources, and code that nothing calls.
function(clipkit_install_objects)
    if(ARGN)
        install(TARGETS ${ARGN} EXPORT ClipKitTargets OBJECTS DESTINATION "${CMAKE_INSTALL_LIBDIR}/clipkit")
    endif()
endfunction()

# The arguments are those of qt_add_resources.
function(clipkit_add_resources target name)
    qt_add_resources(${target} ${name} OUTPUT_TARGETS objects ${ARGN})
    clipkit_install_objects(${objects})
endfunction()

# A file with a Q_CONSTRUCTOR_FUNCTION, which a linker would leave behind in a static library.
function(clipkit_startup_source target file)
    if(NOT clipkit_is_static)
        target_sources(${target} PRIVATE ${file})
        return()
    endif()
    cmake_path(GET file STEM name)
    set(objects ${target}_${name})
    add_library(${objects} OBJECT ${file})
    target_link_libraries(${objects} PRIVATE Qt6::Core)
    foreach(property IN ITEMS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
        set_property(TARGET ${objects} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
    target_link_libraries(${target} INTERFACE "$<TARGET_OBJECTS:$<TARGET_NAME:${objects}>>")
    clipkit_install_objects(${objects})
endfunction()

# The library ClipKit<name>. Users know a public one as ClipKit::<name>.
function(clipkit_add_library name)
    set(target ClipKit${name})
    string(TOUPPER ${name} upper)
    if(clipkit_is_static)
        add_library(${target} STATIC)
        target_compile_definitions(${target} PUBLIC CLIPKIT_STATIC)
    else()
        add_library(${target} SHARED)
    endif()
    add_library(ClipKit::${name} ALIAS ${target})
    clipkit_configure(${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} DEFINE_SYMBOL CLIPKIT_BUILDING_${upper}
        VERSION ${PROJECT_VERSION} SOVERSION ${clipkit_binary_version})
    target_compile_features(${target} PUBLIC cxx_std_20)
    # As with an installed ClipKit, a user's warning flags then pass over our headers.
    set(system "")
    if(NOT PROJECT_IS_TOP_LEVEL)
        set(system SYSTEM)
    endif()
    target_include_directories(${target} ${system} PUBLIC
        "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
    clipkit_set_install_rpath(${target} "${CMAKE_INSTALL_LIBDIR}")
    if(name IN_LIST clipkit_public_libraries OR clipkit_is_static)
        clipkit_limit_exports(${target} public)
        install(TARGETS ${target} EXPORT ClipKitTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    else()
        clipkit_limit_exports(${target} private)
        install(TARGETS ${target} LIBRARY NAMELINK_SKIP)
    endif()
endfunction()

# Publishes a header as <ClipKit/name>, and under any further names. It may include only other
# published headers, and only by those names.
function(clipkit_public_header header name)
    set(directory "${PROJECT_BINARY_DIR}/include/ClipKit")
    file(RELATIVE_PATH source "${directory}" "${CMAKE_CURRENT_SOURCE_DIR}/${header}")
    file(CONFIGURE OUTPUT "${directory}/${name}" CONTENT "#include \"${source}\"\n")
    install(FILES ${header} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ClipKit" RENAME ${name})
    foreach(alias IN LISTS ARGN)
        file(CONFIGURE OUTPUT "${directory}/${alias}" CONTENT "#include <ClipKit/${name}>\n")
        install(FILES "${directory}/${alias}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ClipKit")
    endforeach()
endfunction()

# Adds files to a QML module's library. Generated code includes headers by their bare names.
function(clipkit_qml_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

# Makes the library ClipKit<name> a QML module and installs it. The remaining arguments go to
# qt_add_qml_module. Call it once the library has all its sources.
function(clipkit_add_qml_module name uri)
    set(target ClipKit${name})
    string(REPLACE "." "/" path ${uri})
    qt_add_qml_module(${target} URI ${uri} VERSION 1.0 NO_LINT RESOURCE_PREFIX /qt-project.org/imports
        OUTPUT_DIRECTORY "${QT_QML_OUTPUT_DIRECTORY}/${path}" OUTPUT_TARGETS objects ${ARGN})
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    add_custom_command(TARGET ${target} POST_BUILD COMMAND "${CMAKE_COMMAND}"
        "-DFILE=${QT_QML_OUTPUT_DIRECTORY}/${path}/${target}.qmltypes"
        -P "${PROJECT_SOURCE_DIR}/cmake/DropForeignQmlTypes.cmake")
    set(destination "${CLIPKIT_QML_INSTALL_DIR}/${path}")
    if(clipkit_is_static)
        # A module brings those that it names.
        foreach(argument IN LISTS ARGN)
            if(TARGET ClipKit::${argument}.plugin)
                target_link_libraries(${target}plugin PUBLIC ClipKit::${argument}.plugin)
            endif()
        endforeach()
        set_target_properties(${target}plugin PROPERTIES EXPORT_NAME ${uri}.plugin)
        install(TARGETS ${target}plugin EXPORT ClipKitTargets ARCHIVE DESTINATION "${destination}")
        clipkit_install_objects(${objects})
    else()
        clipkit_set_install_rpath(${target}plugin "${destination}")
        clipkit_limit_exports(${target}plugin plugin)
        install(TARGETS ${target}plugin LIBRARY DESTINATION "${destination}")
    endif()
    add_library(ClipKit::${uri}.plugin ALIAS ${target}plugin)
    install(FILES "${QT_QML_OUTPUT_DIRECTORY}/${path}/qmldir"
        "${QT_QML_OUTPUT_DIRECTORY}/${path}/${target}.qmltypes" DESTINATION "${destination}")
    set_property(GLOBAL APPEND PROPERTY CLIPKIT_QML_MODULES ${uri})
endfunction()

# A module with no code of its own, whose files have been put in the build's folder of modules.
function(clipkit_add_plain_module target path)
    list(TRANSFORM ARGN PREPEND "${QT_QML_OUTPUT_DIRECTORY}/${path}/" OUTPUT_VARIABLE files)
    install(FILES ${files} DESTINATION "${CLIPKIT_QML_INSTALL_DIR}/${path}")
    if(clipkit_is_static)
        string(MAKE_C_IDENTIFIER ${path} name)
        clipkit_add_resources(${target} ${name} PREFIX /qt-project.org/imports
            BASE "${QT_QML_OUTPUT_DIRECTORY}" FILES ${files})
    endif()
endfunction()

# A module whose QML FILES are in qml/. They run from its resources; the installed copies are for tools.
function(clipkit_add_module_with_files name uri)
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

# For a program that imports the modules from the build tree, whose path is CLIPKIT_QML_PATH.
function(clipkit_use_qml_modules target)
    get_property(modules GLOBAL PROPERTY CLIPKIT_QML_MODULES)
    _clipkit_need_modules(${target} ${modules})
    target_compile_definitions(${target} PRIVATE CLIPKIT_QML_PATH="${QT_QML_OUTPUT_DIRECTORY}")
endfunction()
