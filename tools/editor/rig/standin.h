#pragma once

#include "tools/editor/rig/pose.h"

namespace ClipKit::EditorApp {

/// A box for each node that the clips name, or a single one if they name none. Nodes named by
/// paths, as Unity's are, hang below each other.
Model standInFor(const QList<AnimationClip> &clips);

} // namespace ClipKit::EditorApp
