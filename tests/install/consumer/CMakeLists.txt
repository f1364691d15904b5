cmake_minimum_required(VERSION 3.22)
project(Consumer LANGUAGES CXX)

find_package(ClipKit 1.0 REQUIRED COMPONENTS Core Qt3D)

# Every installed header has to make do with the installed ones.
get_target_property(include_directory ClipKit::Core INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB headers RELATIVE "${include_directory}" "${include_directory}/ClipKit/*")
list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp" ${headers})

add_executable(consumer main.cpp "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
target_compile_definitions(consumer PRIVATE IMPORT_PATH="${CLIPKIT_QML_IMPORT_PATH}")
target_link_libraries(consumer PRIVATE ClipKit::Qt3D Qt6::Qml)
