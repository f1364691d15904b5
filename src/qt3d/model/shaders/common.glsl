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
} view;
layout(std140, binding = 1) uniform qt3d_command_uniforms {
    mat4 modelMatrix;
} command;
#define viewMatrix view.viewMatrix
#define projectionMatrix view.projectionMatrix
#define eyePosition view.eyePosition
#define gamma view.gamma
#define exposure view.exposure
#define modelMatrix command.modelMatrix
#else
uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
uniform mat4 modelMatrix;
uniform vec3 eyePosition;
uniform float gamma;
uniform float exposure;
#endif

struct Light {
    vec3 position;
    float intensity;
    vec3 color;
    float constantAttenuation;
    vec3 direction;
    float linearAttenuation;
    float quadraticAttenuation;
    float cutOffAngle;
    int type;
};

// Qt 3D fills only a block that has no name. For OpenGL, Qt then names it by a number that another
// block may have in the other stage, and the two do not link. So there is just one.
#ifdef RHI
layout(std140, binding = 2) uniform model_uniforms {
#endif
    // Qt 3D writes a list of structs to the start of its block.
    UNIFORM Light lights[8];
    // The first slot; the first texel of the weights; the numbers of morph targets and vertices.
    UNIFORM vec4 shape;
    // The centre and radius that modelMatrix has in it, for Qt 3D's culling, and that are undone here.
    UNIFORM vec4 boundingSphere;
    // Its meaning is up to the source of poses, as is the next one's.
    UNIFORM vec4 poseLayout;
    UNIFORM vec4 poseClock;
    UNIFORM vec4 baseColor;
    UNIFORM vec4 emissiveAndCutoff;
    // Metallic, roughness, the normal map's scale and the occlusion map's strength.
    UNIFORM vec4 factors;
#ifdef MAPS
    UNIFORM mat4 map0Transform;
    UNIFORM mat4 map1Transform;
    UNIFORM mat4 map2Transform;
    UNIFORM mat4 map3Transform;
    UNIFORM mat4 map4Transform;
#endif
    UNIFORM int lightCount;
    UNIFORM float hasEnvironment;
#ifdef RHI
};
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
