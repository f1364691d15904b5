# cmake -DFILE=x.qmltypes -P DropForeignQmlTypes.cmake
#
# qmltyperegistrar describes the Qt 3D classes that ours derive from, but without their own bases.
# Those stubs hide Qt 3D's descriptions, and qmllint then finds our types incompatible with them.
file(READ "${FILE}" text)
string(REGEX REPLACE "    Component {\n        file: [^\n]*\n        name: \"Qt3D[^\n]*\n(     [^\n]*\n)*    }\n"
    "" cleaned "${text}")
if(NOT cleaned STREQUAL text)
    file(WRITE "${FILE}" "${cleaned}")
endif()
