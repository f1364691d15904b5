#pragma once

#include "formats/gltf/gltfdocument.h"
#include "formats/gltf/gltfsampler.h"
#include "formats/writing.h"

namespace ClipKit::Internal {

/// One glTF channel.
struct GltfTarget
{
    /// The first of the clip's channels that it was made from, for its node and for messages.
    Channel source;
    const GltfPath *path;
    GltfSampler sampler;
};

/// What glTF can hold of a clip. Channels go by our names or by those of Qt's properties, and
/// several may make up one target, as `x` and `y` do. The rest is noted as dropped.
QList<GltfTarget> gltfTargetsOf(const AnimationClip &clip, Writing &writing);

} // namespace ClipKit::Internal
