#version 450

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexTexCoord;
layout(location = 3) in vec4 vertexColor;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 texturePoint;
layout(location = 3) out vec4 color;

// The start of the block that Qt 3D fills in.
layout(std140, binding = 0) uniform qt3d_render_view_uniforms {
    mat4 viewMatrix;
    mat4 projectionMatrix;
};

// A QTransform would lose the shear that a stretched parent gives.
layout(std140, binding = 2) uniform placement_uniforms {
    mat4 toWorld;
};

void main()
{
    mat4 toView = viewMatrix * toWorld;
    vec3 x = toView[0].xyz;
    vec3 y = toView[1].xyz;
    vec3 z = toView[2].xyz;
    vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * vertexNormal;
    normal = turned == vec3(0) ? turned : normalize(turned);
    position = (toView * vec4(vertexPosition, 1)).xyz;
    texturePoint = vertexTexCoord;
    color = vertexColor;
    gl_Position = projectionMatrix * vec4(position, 1);
    gl_PointSize = 3;
}
