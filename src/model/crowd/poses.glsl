// The poses of a crowd, for both back ends. bakedclips.h describes the texture, and instances.h
// what an instance plays. Before this comes posing.glsl, and playPart(): the parts of a PlayRecord.
// poseLayout is a frame's size, where its local transforms start, and the table of slots.
// poseClock is the time in microseconds, in four parts of 16 bits.

// A track's place between a frame and the next.
struct Moment {
    int frame;
    float share;
};

struct Local {
    vec4 translation; // and the parent
    vec4 rotation;
    vec3 scale;
};

// The newest first. Each fade is a track's share against all the older ones.
Moment moment0, moment1, moment2;
float fade0, fade1;

uint upperProduct(uint a, uint b)
{
    uint one = (a >> 16) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16);
    uint other = (a & 0xffffu) * (b >> 16) + (one & 0xffffu);
    return (a >> 16) * (b >> 16) + (one >> 16) + (other >> 16);
}

Moment momentOf(uvec4 track, uvec2 now)
{
    // Whole loops overflow and are gone, so no precision is lost however long it runs.
    uint turns = track.x + track.z * now.x + track.y * now.y + upperProduct(track.y, now.x);
    float phase = float(turns >> 8) / 16777216.0;
    vec4 clip = texelOf(poseTexture, int(track.w & 0xfffu));
    int size = int(poseLayout.x);
    int frame = int(clip.x);
    for (int left = int(clip.y) - 1; left > 1; left -= left >> 1) {
        int middle = frame + (left >> 1) * size;
        frame = texelOf(poseTexture, middle).x <= phase ? middle : frame;
    }
    vec4 span = texelOf(poseTexture, frame);
    return Moment(frame, clamp((phase - span.x) * span.y, 0.0, 1.0));
}

float fadeOf(uvec4 track, uvec2 fade, uvec2 now)
{
    uint upper = ((track.w >> 12) - now.y - (fade.x < now.x ? 1u : 0u)) & 0xfffffu;
    return upper != 0u ? 1.0 : 1.0 - float(fade.x - now.x) / float(max(fade.y, 1u));
}

void beginPose()
{
    uvec4 parts = uvec4(poseClock);
    uvec2 now = parts.xz | (parts.yw << 16);
    uvec4 newest = playPart(0);
    uvec4 fades = playPart(3);
    fade0 = fadeOf(newest, fades.xy, now);
    fade1 = fade0 < 1.0 ? fadeOf(playPart(1), fades.zw, now) : 1.0;
    moment0 = momentOf(newest, now);
    moment1 = moment0;
    moment2 = moment0;
    if (fade0 < 1.0)
        moment1 = momentOf(playPart(1), now);
    if (fade1 < 1.0)
        moment2 = momentOf(playPart(2), now);
}

vec4 texelAt(Moment moment, int texel)
{
    int index = moment.frame + texel;
    return mix(texelOf(poseTexture, index), texelOf(poseTexture, index + int(poseLayout.x)),
               moment.share);
}

Local localAt(Moment moment, int node)
{
    int first = int(poseLayout.y) + 3 * node;
    return Local(texelAt(moment, first), normalize(texelAt(moment, first + 1)),
                 texelAt(moment, first + 2).xyz);
}

Local blended(Local from, Local to, float share)
{
    vec4 near = dot(from.rotation, to.rotation) < 0.0 ? -to.rotation : to.rotation;
    return Local(mix(from.translation, to.translation, share),
                 normalize(mix(from.rotation, near, share)), mix(from.scale, to.scale, share));
}

mat3x4 placedBy(vec3 position, vec4 q, vec3 scale, mat3x4 inner)
{
    vec3 a = vec3(0.5 - q.y * q.y - q.z * q.z, q.x * q.y - q.w * q.z, q.x * q.z + q.w * q.y);
    vec3 b = vec3(q.x * q.y + q.w * q.z, 0.5 - q.x * q.x - q.z * q.z, q.y * q.z - q.w * q.x);
    vec3 c = vec3(q.x * q.z - q.w * q.y, q.y * q.z + q.w * q.x, 0.5 - q.x * q.x - q.y * q.y);
    vec3 twice = 2.0 * scale;
    mat3x4 rows = inner * mat3(a * twice, b * twice, c * twice);
    rows[0].w += position.x;
    rows[1].w += position.y;
    rows[2].w += position.z;
    return rows;
}

mat3x4 slotRows(int slot)
{
    if (fade0 >= 1.0) {
        int first = 1 + 3 * slot;
        return mat3x4(texelAt(moment0, first), texelAt(moment0, first + 1),
                      texelAt(moment0, first + 2));
    }
    // Blended matrices would shorten the limbs, so a fade blends each joint, as a player does.
    int entry = int(poseLayout.z) + 4 * slot;
    mat3x4 rows = rowsAt(entry);
    for (int node = int(texelOf(poseTexture, entry + 3).x); node >= 0;) {
        Local older = localAt(moment1, node);
        if (fade1 < 1.0)
            older = blended(localAt(moment2, node), older, fade1);
        Local local = blended(older, localAt(moment0, node), fade0);
        rows = placedBy(local.translation.xyz, local.rotation, local.scale, rows);
        node = int(floor(local.translation.w + 0.5));
    }
    return rows;
}

vec4 morphWeights(int texel)
{
    vec4 weights = texelAt(moment0, 1 + texel);
    if (fade0 >= 1.0)
        return weights;
    return mix(mix(texelAt(moment2, 1 + texel), texelAt(moment1, 1 + texel), fade1), weights, fade0);
}
