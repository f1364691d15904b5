#pragma once

#include "rig/posebinding.h"
#include "rig/retarget/humanoid.h"
#include "tools/editor/rig/keying.h"

namespace ClipKit::EditorApp {

/// What a drag of one node's gizmo does to all the selected nodes.
struct PoseDrag
{
    /// Each node changes as the last does when it gets to `lead`.
    QList<PoseChange> follow(Part part, const Placement &lead) const;
    /// The same moves, made by bending the limb that each node ends. The node keeps its direction,
    /// but a hand its wrist's bend.
    /// With a falloff, each moment round `time` is solved for its share of the move.
    QList<PoseChange> reachFor(const Placement &lead, Editing::Falloff falloff = {}) const;

    /// The feet that would go along with the nodes, as they do with the hips.
    QList<int> carriedFeet() const;
    /// With the bends of the legs that leave those where they are.
    QList<PoseChange> withFeetPinned(QList<PoseChange> changes) const;

    /// If the last node ends a limb: its middle joint, and a point that it bends towards.
    std::optional<std::pair<QVector3D, QVector3D>> pole() const;
    /// Swings that joint round, and leaves the node as it is.
    QList<PoseChange> bendTowards(QVector3D pole) const;

    Pose start;
    QList<int> nodes;
    /// Whether each node turns about its own axis, or all about the same one in the world.
    bool ownAxes = false;
    /// What has given `start`.
    Internal::PoseBinding motion;
    double time = 0;
    std::optional<Internal::Humanoid> body = {};
};

} // namespace ClipKit::EditorApp
