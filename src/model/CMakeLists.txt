clipkit_add_library(Models)
target_link_libraries(ClipKitModels PUBLIC ClipKit::Core)

target_sources(ClipKitModels PRIVATE
    crowd/bakedclips.cpp
    crowd/bakedclips.h
    crowd/crowdrows.cpp
    crowd/crowdstate.h
    crowd/instancerecords.h
    crowd/instances.cpp
    crowd/instances.h
    crowd/modelcrowd.cpp
    crowd/modelcrowd.h
    crowd/placements.cpp
    crowd/placements.h
    expressions.cpp
    expressions.h
    firsthit.cpp
    firsthit.h
    looktarget.cpp
    looktarget.h
    modelinstance.cpp
    modelinstance.h
    modelloader.cpp
    modelloader.h
    modelmembers.cpp
    modelmembers.h
    modelpart.cpp
    modelsource.h
    modelstate.cpp
    modelstate.h
    nodechoice.cpp
    nodechoice.h
    poselayout.cpp
    poselayout.h
    shading.cpp
    shading.h
)

clipkit_add_resources(ClipKitModels posingshaders PREFIX /clipkit/shaders FILES crowd/poses.glsl posing.glsl)

if(CLIPKIT_FORMATS)
    target_link_libraries(ClipKitModels PRIVATE ClipKit::Formats)
    target_compile_definitions(ClipKitModels PRIVATE CLIPKIT_HAS_FORMATS)
endif()

clipkit_public_header(crowd/modelcrowd.h ModelCrowd)
clipkit_public_header(modelinstance.h ModelInstance)
clipkit_public_header(modelmembers.h ModelPart ModelMaterial ModelExpression)
clipkit_public_header(modelsource.h ModelSource)

# So that QML's tools learn of the members that the QML types have from here.
qt_extract_metatypes(ClipKitModels)
