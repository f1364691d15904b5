#pragma once

#include "clip/animationclip.h"
#include "clip/tracks.h"
#include "curve/span.h"

namespace ClipKit::Internal {

/// Hands over a track's spans from `start` to `end`, easings kept, moved to run from `newStart` to
/// `newEnd`. Returns false if they would be too many.
bool walkMoved(const Track &track, double start, double end, double newStart, double newEnd,
               double tolerance, const SpanSink &sink);

/// `clip` with these channels and this length, which is only set if the keys do not give it.
/// Fails if it is not valid, as when a time or a value has grown too large.
Result<AnimationClip> finishedClip(AnimationClip clip, const QList<Channel> &channels,
                                   double length);

} // namespace ClipKit::Internal
