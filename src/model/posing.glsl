// How both back ends' vertex shaders move a vertex by a pose, which lies as poselayout.h says.
// `shape` is the first slot, the first texel of the weights, and the numbers of morph targets and
// vertices. The source of poses follows this file.
mat3x4 slotRows(int slot);
vec4 morphWeights(int texel);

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

#ifdef MORPHS
void morph(int vertex, inout vec3 point, inout vec3 bend)
{
    vec4 weights = vec4(0.0);
    for (int target = 0; target < int(shape.z); ++target) {
        if ((target & 3) == 0)
            weights = morphWeights(int(shape.y) + (target >> 2));
        float weight = weights[target & 3];
        if (weight != 0.0) {
            int first = 2 * (target * int(shape.w) + vertex);
            point += weight * texelOf(morphTexture, first).xyz;
            bend += weight * texelOf(morphTexture, first + 1).xyz;
        }
    }
}
#endif
