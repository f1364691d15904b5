#pragma once

#include "rig/posebinding.h"

#include <ClipKit/Model>

namespace ClipKit::EditorApp {

using Internal::PoseBinding;

/// The nodes that channels name, but that the rig does not have.
QStringList missingNodesOf(const PoseBinding &binding);

/// A box for each node of the clips' own rig. Without one, for each node that they name, or a
/// single one if they name none; nodes named by paths, as Unity's are, hang below each other.
Model standInFor(const QList<AnimationClip> &clips);

} // namespace ClipKit::EditorApp
