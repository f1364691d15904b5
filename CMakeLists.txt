cmake_minimum_required(VERSION 3.22)
project(ClipKit VERSION 1.0.0 LANGUAGES CXX DESCRIPTION "Keyframe animation for Qt 3D and Qt Quick")

include(GNUInstallDirs)

option(CLIPKIT_QT3D "Build the parts that link Qt 3D" ON)
option(CLIPKIT_FORMATS "Build the file readers and writers, and the programs" ON)
option(CLIPKIT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CLIPKIT_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(CLIPKIT_BENCHMARKS "Build the benchmarks" OFF)
option(CLIPKIT_WERROR "Treat warnings in the libraries and programs as errors" OFF)
set(CLIPKIT_QML_INSTALL_DIR "${CMAKE_INSTALL_LIBDIR}/qt6/qml" CACHE STRING
    "Where the QML modules are installed, relative to the prefix")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Qml Quick)
find_package(hwy 1.0 REQUIRED)
if(CLIPKIT_QT3D)
    find_package(Qt6 REQUIRED COMPONENTS 3DCore 3DRender 3DAnimation)
endif()

include(cmake/Targets.cmake)

add_subdirectory(src)
add_subdirectory(imports/ClipKit)
include(cmake/Package.cmake)
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Debian.cmake)
endif()

if(CLIPKIT_EXAMPLES)
    add_subdirectory(examples)
endif()
if(CLIPKIT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(CLIPKIT_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
