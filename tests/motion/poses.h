#pragma once

#include "support/pose.h"

namespace Testing {

/// Adds the rows "valueAt" and, where Qt 3D is built, "ClipAnimator" to a data-driven test.
void addPlayerRows();

/// `steps + 1` evenly spaced poses over the whole clip, from the player of the current row.
/// `steps` is a multiple of 100.
QList<Snapshot> posesOf(const ClipKit::AnimationClip &clip, int steps);

} // namespace Testing
