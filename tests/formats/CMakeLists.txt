clipkit_add_tests(formats SOURCES
    badinput_test.cpp
    bvh_test.cpp
    commandline_test.cpp
    converting_test.cpp
    csv_test.cpp
    discrete_test.cpp
    files.cpp
    files.h
    gltfextensions_test.cpp
    gltfinstancing_test.cpp
    gltfreading_test.cpp
    gltfwriting_test.cpp
    model_test.cpp
    native_test.cpp
    pack_test.cpp
    pairs_test.cpp
    program.h
    qmlfiles_test.cpp
    qmlsource_test.cpp
    qt3djson_test.cpp
    replacing_test.cpp
    reshaping_test.cpp
    sharedfile_test.cpp
    unity_test.cpp
    vrma_test.cpp
    LIBRARIES ClipKit::Formats ClipKitQml ClipKitTestHeap hwy::hwy
)
qt_add_resources(test_formats fixtures PREFIX /fixtures BASE data FILES data/model.glb)
add_dependencies(test_formats clipkit)
clipkit_mark_as_running_programs(formats/commandline formats/converting formats/replacing)
target_compile_definitions(test_formats PRIVATE CLIPKIT_PROGRAM="$<TARGET_FILE:clipkit>"
    CLIPKIT_HAS_CHECK=$<BOOL:${CLIPKIT_QT3D}>)

if(CLIPKIT_QT3D)
    clipkit_add_tests(formats3d
        SOURCES files.cpp fileplayback_test.cpp rig.cpp rig.h
        DISPLAY_SOURCES loaders_test.cpp skeletonmapping_test.cpp
        LIBRARIES ClipKit::Formats Qt6::Quick
    )
endif()

option(CLIPKIT_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
if(CLIPKIT_FUZZ)
    add_subdirectory(fuzz)
endif()
