// One pose, which starts at the texel poseLayout.x.

void beginPose()
{
}

mat3x4 slotRows(int slot)
{
    return rowsAt(int(poseLayout.x) + 3 * slot);
}

vec4 morphWeights(int texel)
{
    return texelOf(poseTexture, int(poseLayout.x) + texel);
}

mat3x4 placed(mat3x4 rows)
{
    return rows;
}

vec4 tint()
{
    return vec4(1.0);
}
