VARYING vec4 tint;
VARYING float handedness;

void MAIN()
{
    beginPose();
    vec3 bend = vec3(0.0);
    morph(gl_VertexIndex, VERTEX, bend);
    mat3x4 rows = WEIGHTS.x > 0.0 ? influenceOf(vec4(JOINTS), WEIGHTS) : slotRows(int(shape.x));
    VERTEX = vec4(VERTEX, 1.0) * rows;

    mat3 axes = transpose(mat3(rows));
    mat3 turn = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float ofInstance = determinant(mat3(INSTANCE_MODEL_MATRIX)) < 0.0 ? -1.0 : 1.0;
    handedness = dot(axes[0], turn[0]) < 0.0 ? -ofInstance : ofInstance;
    // Qt turns the normals of what it takes for the back, and a mirror swaps back and front.
    NORMAL = ofInstance * direction(turn * (NORMAL + bend));
    TANGENT = handedness * direction(axes * TANGENT);
    BINORMAL = handedness * direction(axes * BINORMAL);

    ivec3 bytes = (ivec3(int(INSTANCE_DATA.x)) >> ivec3(16, 8, 0)) & 255;
    vec3 shade = vec3(bytes) / 255.0;
    tint = COLOR * vec4(mix(pow((shade + 0.055) / 1.055, vec3(2.4)), shade / 12.92,
                            step(shade, vec3(0.04045))), INSTANCE_DATA.y);
    COLOR = vec4(1.0);
    POINT_SIZE = 3.0;
}
