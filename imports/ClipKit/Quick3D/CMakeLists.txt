clipkit_add_library(Quick3DQml)
target_link_libraries(ClipKitQuick3DQml PUBLIC ClipKitQml PRIVATE Qt6::Quick Qt6::Quick3D)

clipkit_qml_sources(ClipKitQuick3DQml crowdimpl.h modelimpl.cpp modelimpl.h)
add_subdirectory("${PROJECT_SOURCE_DIR}/src/quick3d" drawing)

# A CustomMaterial takes one file for each stage.
set(shaders "${CMAKE_CURRENT_BINARY_DIR}/shaders")
function(clipkit_join_shader name)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/src/" OUTPUT_VARIABLE parts)
    add_custom_command(OUTPUT "${shaders}/${name}" DEPENDS ${parts} VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E cat ${parts} > "${shaders}/${name}")
endfunction()
file(MAKE_DIRECTORY "${shaders}")
clipkit_join_shader(quick3d-crowd.vert
    quick3d/shaders/instance.glsl model/posing.glsl model/crowd/poses.glsl quick3d/shaders/crowd.vert)
clipkit_join_shader(quick3d-crowd.frag quick3d/shaders/crowd.frag)
clipkit_add_resources(ClipKitQuick3DQml crowdshaders PREFIX /clipkit/shaders BASE "${shaders}"
    FILES "${shaders}/quick3d-crowd.vert" "${shaders}/quick3d-crowd.frag")

clipkit_add_module_with_files(Quick3DQml ClipKit.Quick3D
    FILES quick3d/AnimatedModel.qml quick3d/Crowd.qml quick3d/ModelSocket.qml
    DEPENDENCIES QtQuick QtQuick3D IMPORTS ClipKit)
