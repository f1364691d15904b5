#pragma once

#include <ClipKit/AnimationClip>

namespace Testing {

struct Pose
{
    double time = 0;
    QList<ClipKit::ChannelValue> values; // one for each channel
};

/// Adds the rows "valueAt" and, where Qt 3D is built, "ClipAnimator" to a data-driven test.
void addPlayerRows();

/// `steps + 1` evenly spaced poses over the whole clip, from the player of the current row.
/// `steps` is a multiple of 100.
QList<Pose> posesOf(const ClipKit::AnimationClip &clip, int steps);

} // namespace Testing
