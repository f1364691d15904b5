target_link_libraries(ClipKitQt3D PRIVATE Qt6::3DRender)

target_sources(ClipKitQt3D PRIVATE
    drawing.cpp
    drawing.h
    effects.cpp
    effects.h
    modelentity.cpp
    modelentity.h
    modelsocket.cpp
    modelsocket.h
    sharedmodel.cpp
    sharedmodel.h
    sharedscene.cpp
    sharedscene.h
    textures.cpp
    textures.h
)

clipkit_add_resources(ClipKitQt3D modelshaders PREFIX /clipkit FILES
    shaders/common.glsl
    shaders/crowd.glsl
    shaders/model.frag
    shaders/model.vert
    shaders/single.glsl
)

clipkit_public_header(modelentity.h ModelEntity)
clipkit_public_header(modelsocket.h ModelSocket)
