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

// These follow this file: posing.glsl, and then the source of poses, single.glsl or crowd.glsl.
void beginPose();
mat3x4 slotRows(int slot);
mat3x4 influenceOf(vec4 joints, vec4 weights);
void morph(int vertex, inout vec3 point, inout vec3 bend);
vec3 direction(vec3 vector);
mat3x4 placed(mat3x4 rows);
vec4 tint();

void main()
{
    beginPose();
    vec3 point = meshPosition;
    vec3 bend = vec3(0.0);
#ifdef MORPHS
    morph(VERTEX, point, bend);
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
