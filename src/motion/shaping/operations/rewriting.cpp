#include "motion/shaping/operations/rewriting.h"

#include "clip/validation.h"
#include "curve/walk.h"

#include <algorithm>

namespace ClipKit::Internal {

bool walkMoved(const Track &track, double start, double end, double newStart, double newEnd,
               double tolerance, const SpanSink &sink)
{
    const double first = keyTimeNear(start);
    const double last = keyTimeNear(end);
    // The ends are pinned, or rounding could put a final step beyond the clip's length.
    const auto moved = [&](double time) {
        return time >= last ? newEnd : std::min(newStart + (time - first), newEnd);
    };
    return walk(
        track, first, last, {.tolerance = tolerance, .keepEasings = true},
        [&](const Span &span) { sink(span.retimed(moved(span.start()), moved(span.end()))); });
}

Result<AnimationClip> finishedClip(AnimationClip clip, const QList<Channel> &channels,
                                   double length)
{
    clip.setChannels(channels);
    if (clip.explicitLength() || float(clip.length()) != float(length))
        clip.setLength(length);
    return validated(clip);
}

} // namespace ClipKit::Internal
