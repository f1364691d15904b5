# Compiles each installed header alone, with the keywords and conversions that strict users turn off.
cmake_minimum_required(VERSION 3.22)
project(Headers LANGUAGES CXX)

find_package(ClipKit REQUIRED)

get_target_property(directory ClipKit::Core INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB headers RELATIVE "${directory}/ClipKit" "${directory}/ClipKit/*")
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <ClipKit/${header}>\n")
    list(APPEND sources "${PROJECT_BINARY_DIR}/${header}.cpp")
endforeach()

add_library(headers OBJECT ${sources})
target_compile_definitions(headers PRIVATE QT_NO_KEYWORDS QT_NO_CAST_FROM_ASCII)
target_link_libraries(headers PRIVATE ClipKit::Models $<TARGET_NAME_IF_EXISTS:ClipKit::Qt3D>)
