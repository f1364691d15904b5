# A user's project. It takes ClipKit from CLIPKIT_GIT_URL if that is given, or else finds it installed.
cmake_minimum_required(VERSION 3.22)
project(Programs LANGUAGES CXX)

find_package(Qt6 REQUIRED COMPONENTS Quick)
enable_testing()

# What ClipKit must leave as it finds it.
function(read_settings result)
    set(settings "")
    foreach(name IN ITEMS CMAKE_AUTOMOC CMAKE_BUILD_TYPE CMAKE_CXX_EXTENSIONS CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD
            CMAKE_CXX_VISIBILITY_PRESET CMAKE_INSTALL_PREFIX CMAKE_LIBRARY_OUTPUT_DIRECTORY CMAKE_RUNTIME_OUTPUT_DIRECTORY
            BUILD_SHARED_LIBS BUILD_TESTING CPACK_GENERATOR QT_QML_OUTPUT_DIRECTORY)
        list(APPEND settings "${name}=${${name}}")
    endforeach()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

read_settings(before)
if(CLIPKIT_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(ClipKit GIT_REPOSITORY "${CLIPKIT_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(ClipKit)
    set_target_properties(ClipKitCore ClipKitQml PROPERTIES UNITY_BUILD_BATCH_SIZE 24) # quicker
else()
    find_package(ClipKit 1.0 REQUIRED COMPONENTS Core)
endif()
read_settings(after)
if(NOT before STREQUAL after)
    message(FATAL_ERROR "ClipKit changed our settings from\n${before}\nto\n${after}")
endif()
if(NOT EXISTS "${CLIPKIT_QML_IMPORT_PATH}/ClipKit/qmldir")
    message(FATAL_ERROR "There are no modules in '${CLIPKIT_QML_IMPORT_PATH}'")
endif()

set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

add_library(launcher OBJECT launcher.cpp)
clipkit_import_qml(launcher)
target_link_libraries(launcher PUBLIC Qt6::Quick)

function(add_qml_program name)
    add_executable(${name})
    target_link_libraries(${name} PRIVATE launcher)
    if(name MATCHES "inline|items") # these go through Qt's QML compiler
        clipkit_import_qml(${name})
        qt_add_qml_module(${name} URI Program VERSION 1.0 RESOURCE_PREFIX / QML_FILES Main.qml)
    else()
        qt_add_resources(${name} ${name} PREFIX /Program FILES Main.qml)
    endif()
endfunction()

# Where Main.qml looks for it, both on disk and in the resources, whose paths cannot go above their root.
function(add_pip name)
    set(root "${PROJECT_SOURCE_DIR}/../../..")
    qt_add_resources(${name} model PREFIX / BASE "${root}" FILES "${root}/examples/models/pip.glb")
endfunction()

add_subdirectory(items)
if(TARGET ClipKit::Formats AND EXISTS "${CLIPKIT_QML_IMPORT_PATH}/ClipKit/Quick3D")
    add_subdirectory(quick3d)
endif()
if(TARGET ClipKit::Formats OR CLIPKIT_HOST_PROGRAM)
    add_subdirectory(packed)
endif()
if(TARGET ClipKit::Qt3D)
    add_subdirectory(data)
    add_subdirectory(entity)
    add_subdirectory(inline)
    add_subdirectory(port)
    if(TARGET ClipKit::Formats)
        add_subdirectory(character)
    endif()
endif()
