#pragma once

#include "clip/tracks.h"

namespace ClipKit::Internal {

/// A glTF animation sampler's data: strictly rising times, and one interpolation throughout.
struct GltfSampler
{
    Interpolation interpolation = Interpolation::Linear;
    QList<float> times;
    QList<float> output;
    /// Some curve had to be fitted.
    bool isApproximate = false;
    /// Some jump became two keys that are one float apart.
    bool hasJumps = false;
};

struct SamplerSettings
{
    double start = 0;
    double end = 0;
    /// In the tracks' units, or radians for a rotation.
    double tolerance = 0;
    bool linearOnly = false;
};

/// Nothing if extrapolation would take too many keys.
std::optional<GltfSampler> gltfSamplerOf(const Tracks &tracks, const SamplerSettings &settings);

} // namespace ClipKit::Internal
