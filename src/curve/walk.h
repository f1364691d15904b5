#pragma once

#include "curve/track.h"

namespace ClipKit::Internal {

struct WalkSettings
{
    /// For whatever has to be fitted: in the track's own units, or radians for a rotation.
    double tolerance = 0;
    /// Hands over eased spans as they are, instead of baking them.
    bool keepEasings = false;
};

/// Hands over the spans that make up a track from `start` to `end`, extrapolation included.
/// They are exact, except for easings and for a rotation that extends or repeats with an offset.
/// Their times are ones that a key can hold, and a rotation's sign is continuous. A span of no
/// duration carries the value at `end` if nothing else does.
/// Returns false, possibly part-way, if it would take more than MaximumKeyCount spans.
CLIPKIT_CORE_EXPORT bool walk(const Track &track, double start, double end,
                              const WalkSettings &settings, const SpanSink &sink);

} // namespace ClipKit::Internal
