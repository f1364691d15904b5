#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texturePoint;
layout(location = 3) in vec4 color;

layout(location = 0) out vec4 fragColor;

layout(std140, binding = 3) uniform surface_uniforms {
    vec4 baseColor;
    vec4 glow;
    float alphaCutoff;
    float lit;
};
layout(binding = 4) uniform sampler2D baseTexture;

const float Gamma = 2.2;

void main()
{
    vec4 texel = texture(baseTexture, texturePoint);
    vec4 base = baseColor * color * vec4(pow(texel.rgb, vec3(Gamma)), texel.a);

    // A mesh without normals has flat faces, and both sides of a face are lit.
    vec3 toEye = normalize(-position);
    vec3 face = cross(normalize(dFdx(position)), normalize(dFdy(position)));
    face = faceforward(face, -toEye, face);
    vec3 n = normalize(normal == vec3(0) ? face : faceforward(normal, -face, normal));

    // The lights go round with the camera, so no side of the model is left dark.
    float light = 0.16 + 0.72 * max(dot(n, normalize(vec3(-0.45, 0.7, 0.55))), 0)
        + 0.2 * max(dot(n, normalize(vec3(0.7, -0.15, 0.7))), 0);
    vec3 shade = lit > 0 ? base.rgb * light : base.rgb;

    if (base.a < alphaCutoff)
        discard;
    fragColor = vec4(mix(pow(shade, vec3(1 / Gamma)), glow.rgb, glow.a), base.a);
}
