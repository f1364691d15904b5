#pragma once

#include "formats/writing.h"

namespace ClipKit::Internal {

/// The nodes that clips are written with where there is no model.
struct ClipRig
{
    /// The first that the clips have, with a bare node for each that they name and it lacks.
    Rig rig;
    /// By clip and channel; -1 for a channel that is about no node.
    QList<QList<int>> nodes;
};

/// The node of each of the clip's channels.
QList<Result<int>> nodesIn(const Rig &rig, const AnimationClip &clip);

ClipRig rigForWriting(const QList<AnimationClip> &clips, Writing &writing);

} // namespace ClipKit::Internal
