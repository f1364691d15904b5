// Starts a crowd's vertex shader. posing.glsl, poses.glsl and crowd.vert follow.
#define MORPHS

vec4 texelOf(sampler2D data, int index);

// A record's sixteen numbers are each a texel of four bytes.
uint playWord(int word)
{
    uvec4 bytes = uvec4(255.0 * texelOf(playTexture, 16 * INSTANCE_INDEX + word) + 0.5);
    return bytes.x | (bytes.y << 8) | (bytes.z << 16) | (bytes.w << 24);
}

uvec4 playPart(int part)
{
    return uvec4(playWord(4 * part), playWord(4 * part + 1), playWord(4 * part + 2),
                 playWord(4 * part + 3));
}

