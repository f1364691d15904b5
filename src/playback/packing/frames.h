#pragma once

#include "clip/animationclip.h"

#include <vector>

namespace ClipKit::Internal {

/// The times between which straight lines, or slerps, follow a channel without extrapolation within
/// a tolerance. A jump is two that are one float apart, and a channel that stands still has only 0.
Result<QList<float>> frameTimesOf(const Channel &channel, double length, double tolerance);

/// Lists of times, each of which has all those of several channels.
struct SharedFrames
{
    explicit SharedFrames(const std::vector<QList<float>> &timesOfChannels);

    QList<QList<float>> lists;
    /// By channel; -1 for one that stands still.
    std::vector<qsizetype> listOf;
};

} // namespace ClipKit::Internal
