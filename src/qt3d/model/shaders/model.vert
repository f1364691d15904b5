IN(0) vec3 meshPosition;
#ifdef NORMALS
IN(1) vec3 meshNormal;
OUT(1) vec3 normal;
#endif
#ifdef TANGENTS
IN(2) vec4 meshTangent;
OUT(2) vec4 tangent;
#endif
#ifdef MAPS
IN(3) vec4 meshCoordinates;
OUT(3) vec4 coordinates;
#endif
#ifdef COLORS
IN(4) vec4 meshColor;
#endif
#ifdef SKIN
IN(5) vec4 meshJoints0;
IN(6) vec4 meshWeights0;
#endif
#ifdef SKIN8
IN(7) vec4 meshJoints1;
IN(8) vec4 meshWeights1;
#endif

OUT(0) vec3 fromEye;
OUT(4) vec4 color;
FLAT_OUT(5) float handedness;

#ifdef RHI
layout(std140, binding = 2) uniform shape_uniforms {
#endif
    // The first slot; the first texel of the weights; the numbers of morph targets and vertices.
    UNIFORM vec4 shape;
    // The centre and radius that modelMatrix has in it, for Qt 3D's culling, and that are undone here.
    UNIFORM vec4 boundingSphere;
    // Its meaning is up to the source of poses, as is the next one's.
    UNIFORM vec4 poseLayout;
    UNIFORM vec4 poseClock;
#ifdef RHI
};
#endif

vec4 texelOf(sampler2D data, int index)
{
    return texelFetch(data, ivec2(index & 4095, index >> 12), 0);
}

// A transform's three rows are the columns here, so it maps as `vec4(point, 1) * rows`.
mat3x4 rowsAt(int index)
{
    return mat3x4(texelOf(poseTexture, index), texelOf(poseTexture, index + 1),
                  texelOf(poseTexture, index + 2));
}

// The source of poses, single.glsl or crowd.glsl, follows this file.
void beginPose();
mat3x4 slotRows(int slot);
vec4 morphWeights(int texel);
mat3x4 placed(mat3x4 rows);
vec4 tint();

mat3x4 influenceOf(vec4 joints, vec4 weights)
{
    mat3x4 sum = mat3x4(0.0);
    for (int i = 0; i < 4 && weights[i] > 0.0; ++i)
        sum += weights[i] * slotRows(int(shape.x + joints[i]));
    return sum;
}

vec3 direction(vec3 vector)
{
    float largest = max(abs(vector.x), max(abs(vector.y), abs(vector.z)));
    return largest > 0.0 ? normalize(vector / largest) : vector;
}

void main()
{
    beginPose();
    vec3 point = meshPosition;
    vec3 bend = vec3(0.0);
#ifdef MORPHS
    vec4 weights = vec4(0.0);
    for (int target = 0; target < int(shape.z); ++target) {
        if ((target & 3) == 0)
            weights = morphWeights(int(shape.y) + (target >> 2));
        float weight = weights[target & 3];
        if (weight != 0.0) {
            int first = 2 * (target * int(shape.w) + VERTEX);
            point += weight * texelOf(morphTexture, first).xyz;
            bend += weight * texelOf(morphTexture, first + 1).xyz;
        }
    }
#endif
#ifdef SKIN
    mat3x4 rows = influenceOf(meshJoints0, meshWeights0);
#else
    mat3x4 rows = slotRows(int(shape.x));
#endif
#ifdef SKIN8
    rows += influenceOf(meshJoints1, meshWeights1);
#endif
    rows = placed(rows);

    vec3 inSphere = (vec4(point, 1.0) * rows - boundingSphere.xyz) / boundingSphere.w;
    fromEye = mat3(modelMatrix) * inSphere + (modelMatrix[3].xyz - eyePosition);
    gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * fromEye, 1.0);
#ifdef POINTS
    gl_PointSize = 3.0;
#endif

    mat3 axes = mat3(modelMatrix) * transpose(mat3(rows)) / boundingSphere.w;
    // Cross products turn a normal as the inverse transpose does, but for the sign.
    mat3 turn = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    handedness = dot(axes[0], turn[0]) < 0.0 ? -1.0 : 1.0;
#ifdef NORMALS
    normal = handedness * direction(turn * (meshNormal + bend));
#endif
#ifdef TANGENTS
    tangent = vec4(direction(axes * meshTangent.xyz), handedness * meshTangent.w);
#endif
#ifdef MAPS
    coordinates = meshCoordinates;
#endif
    color = tint();
#ifdef COLORS
    color *= meshColor;
#endif
}
