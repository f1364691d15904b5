clipkit_add_library(Formats)
target_link_libraries(ClipKitFormats PUBLIC ClipKit::Core)

target_sources(ClipKitFormats PRIVATE
    bvh/bvhfloor.cpp
    bvh/bvhfloor.h
    bvh/bvhreader.cpp
    bvh/bvhwriter.cpp
    clipfile.cpp
    clipfile.h
    cliprig.cpp
    cliprig.h
    codecs.h
    curves.cpp
    curves.h
    filestamps.cpp
    filestamps.h
    gltf/glb.cpp
    gltf/glb.h
    gltf/gltfaccessor.cpp
    gltf/gltfaccessor.h
    gltf/gltfanimation.cpp
    gltf/gltfanimation.h
    gltf/gltfbelongings.cpp
    gltf/gltfbelongings.h
    gltf/gltfbuilder.cpp
    gltf/gltfbuilder.h
    gltf/gltfcompression.h
    gltf/gltfdocument.cpp
    gltf/gltfdocument.h
    gltf/gltfextensions.cpp
    gltf/gltfextensions.h
    gltf/gltfinstancing.cpp
    gltf/gltfinstancing.h
    gltf/gltfmaterial.cpp
    gltf/gltfmesh.cpp
    gltf/gltfmesh.h
    gltf/gltfmodel.cpp
    gltf/gltfnodes.cpp
    gltf/gltfnodes.h
    gltf/gltfpacking.cpp
    gltf/gltfpointers.cpp
    gltf/gltfpointers.h
    gltf/gltfreader.cpp
    gltf/gltfsampler.cpp
    gltf/gltfsampler.h
    gltf/gltfscene.cpp
    gltf/gltfscene.h
    gltf/gltftables.cpp
    gltf/gltftables.h
    gltf/gltftargets.cpp
    gltf/gltftargets.h
    gltf/gltfuri.cpp
    gltf/gltfuri.h
    gltf/gltfwriter.cpp
    gltf/vrmexpressions.cpp
    gltf/vrmexpressions.h
    gltf/vrmmotion.cpp
    gltf/vrmmotion.h
    gltf/vrmreactions.cpp
    gltf/vrmreactions.h
    gltf/vrmskeleton.cpp
    gltf/vrmskeleton.h
    gltf/vrmtables.cpp
    gltf/vrmtables.h
    losses.cpp
    losses.h
    modelfile.h
    native/nativereader.cpp
    native/nativerig.cpp
    native/nativerig.h
    native/nativeversion.h
    native/nativewriter.cpp
    packedfile.cpp
    qml/qmloutline.cpp
    qml/qmloutline.h
    qml/qmltext.cpp
    qml/qmltext.h
    qml/qmlvalues.cpp
    qml/qmlvalues.h
    qml/qmlwriter.cpp
    qt3djson/qt3djsonreader.cpp
    qt3djson/qt3djsonwriter.cpp
    reading.cpp
    reading.h
    saving.cpp
    saving.h
    sharedfile.cpp
    sharedfile.h
    text/enumnames.h
    text/jsonnode.cpp
    text/jsonnode.h
    text/jsonwriter.h
    text/text.cpp
    text/text.h
    writing.cpp
    writing.h
)

# Sources that need a library. Without it, missinglibraries.cpp refuses the files that they read.
function(clipkit_format_sources library files)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LINK;SOURCES")
    if(${library}_FOUND)
        target_sources(ClipKitFormats PRIVATE ${arg_SOURCES})
        target_link_libraries(ClipKitFormats PRIVATE ${arg_LINK})
        if(${library}_CONFIG)
            set_property(GLOBAL APPEND PROPERTY CLIPKIT_FORMAT_PACKAGES ${library})
        endif()
    else()
        message(NOTICE "ClipKit did not find ${library}, so it will not read ${files}.")
        string(MAKE_C_IDENTIFIER "CLIPKIT_LACKS_${library}" macro)
        string(TOUPPER ${macro} macro)
        target_sources(ClipKitFormats PRIVATE missinglibraries.cpp)
        target_compile_definitions(ClipKitFormats PRIVATE ${macro})
    endif()
endfunction()

find_package(draco QUIET)
clipkit_format_sources(draco "glTF files compressed with Draco" LINK draco::draco SOURCES gltf/gltfdraco.cpp)

find_package(meshoptimizer QUIET)
clipkit_format_sources(meshoptimizer "glTF files compressed with meshopt"
    LINK meshoptimizer::meshoptimizer SOURCES gltf/gltfmeshopt.cpp)

find_package(yaml-cpp QUIET)
set(yaml yaml-cpp::yaml-cpp)
if(yaml-cpp_VERSION VERSION_LESS 0.8)
    set(yaml yaml-cpp)
endif()
clipkit_format_sources(yaml-cpp "Unity clips" LINK ${yaml}
    SOURCES unity/unityreader.cpp unity/yamlnode.cpp unity/yamlnode.h)

find_path(CLIPKIT_CSV_INCLUDE_DIR csv.h)
find_library(CLIPKIT_CSV_LIBRARY csv)
if(CLIPKIT_CSV_INCLUDE_DIR AND CLIPKIT_CSV_LIBRARY)
    set(libcsv_FOUND ON)
    target_include_directories(ClipKitFormats SYSTEM PRIVATE "${CLIPKIT_CSV_INCLUDE_DIR}")
endif()
clipkit_format_sources(libcsv "tables" LINK "${CLIPKIT_CSV_LIBRARY}" SOURCES
    csv/csvclock.cpp
    csv/csvclock.h
    csv/csvgroups.cpp
    csv/csvgroups.h
    csv/csvlayout.cpp
    csv/csvlayout.h
    csv/csvreader.cpp
    csv/csvrows.cpp
    csv/csvrows.h
    csv/csvtable.cpp
    csv/csvtable.h
    csv/timeheading.cpp
    csv/timeheading.h
)

clipkit_public_header(clipfile.h ClipFile)
clipkit_public_header(modelfile.h ModelFile)
