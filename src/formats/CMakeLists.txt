find_path(CLIPKIT_CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CLIPKIT_CSV_LIBRARY csv REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(yaml-cpp REQUIRED)

clipkit_add_library(Formats)
target_include_directories(ClipKitFormats SYSTEM PRIVATE "${CLIPKIT_CSV_INCLUDE_DIR}")
# yaml-cpp's target got its namespace in 0.8.
target_link_libraries(ClipKitFormats PUBLIC ClipKit::Core PRIVATE
    "${CLIPKIT_CSV_LIBRARY}" draco::draco meshoptimizer::meshoptimizer
    $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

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
    gltf/gltfcompression.cpp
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
    unity/unityreader.cpp
    unity/yamlnode.cpp
    unity/yamlnode.h
    writing.cpp
    writing.h
)

clipkit_public_header(clipfile.h ClipFile)
clipkit_public_header(modelfile.h ModelFile)
