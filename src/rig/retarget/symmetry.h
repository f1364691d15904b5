#pragma once

#include "rig/posebinding.h"

namespace ClipKit::Internal {

/// How a rig's left goes with its right.
struct CLIPKIT_CORE_EXPORT Symmetry
{
    /// `motion` has some poses of a clip, which say how a humanoid stands if its rest does not.
    static Symmetry of(const Rig &rig, const QList<Pose> &motion = {});

    /// The node that takes over what this channel does.
    int twinFor(const PoseBinding::Drive &drive) const;

    /// A pose that is its own mirror image, as far as the rig has one.
    Pose reference;
    /// Of the plane between the sides, in the rig's space.
    QVector3D normal = {1, 0, 0};
    /// By node; itself if it has none.
    QList<int> twins = {};
    /// The nodes that lie to one side and have no twin.
    QList<int> loners = {};
    /// No plane divides the rig into twins, or more than one does.
    bool planeIsGuessed = false;
    /// Those that are twins by name alone, one of each pair.
    QList<int> lopsided = {};
};

} // namespace ClipKit::Internal
