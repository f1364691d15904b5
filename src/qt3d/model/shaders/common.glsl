// Starts both stages. Each renderer has its own way of declaring the same things.
#ifdef RHI
#define IN(place) layout(location = place) in
#define OUT(place) layout(location = place) out
#define FLAT_IN(place) layout(location = place) flat in
#define FLAT_OUT(place) layout(location = place) flat out
#define SAMPLER(place) layout(binding = place) uniform sampler2D
#define CUBE_SAMPLER(place) layout(binding = place) uniform samplerCube
#define UNIFORM
#define VERTEX gl_VertexIndex
#else
#define IN(place) in
#define OUT(place) out
#define FLAT_IN(place) flat in
#define FLAT_OUT(place) flat out
#define SAMPLER(place) uniform sampler2D
#define CUBE_SAMPLER(place) uniform samplerCube
#define UNIFORM uniform
#define VERTEX gl_VertexID
#endif

// The blocks that Qt 3D fills in, as its own shaders declare them.
#ifdef RHI
layout(std140, binding = 0) uniform qt3d_render_view_uniforms {
    mat4 viewMatrix;
    mat4 projectionMatrix;
    mat4 unusedMatrices[8];
    vec4 textureTransformMatrix;
    vec3 eyePosition;
    float aspectRatio;
    float gamma;
    float exposure;
};
layout(std140, binding = 1) uniform qt3d_command_uniforms {
    mat4 modelMatrix;
};
#else
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform mat4 modelMatrix;
uniform vec3 eyePosition;
uniform float gamma;
uniform float exposure;
#endif

// The RHI renderer looks for samplers only in the fragment stage, so these are in both.
SAMPLER(5) poseTexture;
#ifdef MORPHS
SAMPLER(6) morphTexture;
#endif

vec3 fromSrgb(vec3 value)
{
    return mix(pow((value + 0.055) / 1.055, vec3(2.4)), value / 12.92, step(value, vec3(0.04045)));
}
