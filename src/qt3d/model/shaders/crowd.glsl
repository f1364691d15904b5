// The instances of a crowd, as instances.h has them. poses.glsl follows this file.

IN(9) vec4 instancePosition;
IN(10) vec4 instanceRotation;
IN(11) vec4 instanceScale;
IN(12) uvec4 instanceTrack0;
IN(13) uvec4 instanceTrack1;
IN(14) uvec4 instanceTrack2;
IN(15) uvec4 instanceFades;

uvec4 playPart(int part)
{
    return part == 0 ? instanceTrack0 : part == 1 ? instanceTrack1
        : part == 2 ? instanceTrack2 : instanceFades;
}

mat3x4 placedBy(vec3 position, vec4 rotation, vec3 scale, mat3x4 rows);

mat3x4 placed(mat3x4 rows)
{
    return placedBy(instancePosition.xyz, normalize(instanceRotation), instanceScale.xyz, rows);
}

vec4 tint()
{
    ivec3 bytes = (ivec3(int(instancePosition.w)) >> ivec3(16, 8, 0)) & 255;
    return vec4(fromSrgb(vec3(bytes) / 255.0), instanceScale.w);
}
