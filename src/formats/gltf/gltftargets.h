#pragma once

#include "formats/gltf/gltfsampler.h"
#include "formats/gltf/gltftables.h"
#include "formats/writing.h"
#include "rig/channelmeaning.h"

namespace ClipKit::Internal {

/// One glTF channel, and those of a clip's that make it up: several may, as `x` and `y` do.
struct GltfTarget
{
    GltfProperty property;
    QList<Channel> sources = {};
    /// One for each of glTF's numbers, or one for a quaternion. They look into `sources`, and have
    /// no width where the number stays at rest.
    Tracks tracks = {};
    /// By track: what its numbers are multiplied by, and its value at rest.
    QList<double> factors = {};
    QList<float> rest = {};
    bool isEuler = false;

    /// Where a player that holds the end keys needs the first and the last one.
    std::pair<double, double> keyedRange(double length) const;
    /// The finest among the channels that move.
    double tolerance(Tolerance relative) const;
    /// Whether one channel gives it all, in glTF's own terms.
    bool isOneChannel() const;
};

/// What glTF can hold of a clip; the rest is noted as dropped. `nodes` has each channel's among the
/// rig's, and `json` is the file that pointers point into.
QList<GltfTarget> gltfTargetsOf(const AnimationClip &clip, const Rig &rig,
                                const QList<Result<int>> &nodes, const QJsonObject &json,
                                const VrmFace &face, Writing &writing);

/// `settings` need no tolerance yet.
GltfSampler samplerOf(const GltfTarget &target, SamplerSettings settings, Tolerance tolerance,
                      Writing &writing);

} // namespace ClipKit::Internal
