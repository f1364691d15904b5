#pragma once

#include "clip/animationclip.h"
#include "motion/timeline/score.h"

namespace ClipKit::Internal {

/// The most legs, pauses and actions that go into one clip, counting every loop.
constexpr qint64 MaximumLegCount = 250'000;

/// How the clip is to call the score's cellGroups and markers.
struct ScoreNames
{
    QList<Channel> channels; // their keys do not count
    QList<Marker> markers;   // nor their times
    Rig rig;
};

/// Adds the steps that play a valid clip for `duration`, with its markers, and returns the
/// outermost. It has a group of cells for each channel, and these hold still beyond their keys.
CLIPKIT_CORE_EXPORT int addClip(Score &score, ScoreNames &names, const AnimationClip &clip,
                                const QList<CellGroup> &cellGroups, Ticks duration, int loops);

/// The whole score as a clip with one channel for each group of cells, or as much of it as `length`
/// asks.
CLIPKIT_CORE_EXPORT Result<AnimationClip> perform(const std::shared_ptr<const Score> &score,
                                                  const ScoreNames &names,
                                                  std::optional<double> length,
                                                  Tolerance tolerance);

} // namespace ClipKit::Internal
