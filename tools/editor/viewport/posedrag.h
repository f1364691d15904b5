#pragma once

#include "rig/posebinding.h"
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

    Pose start;
    QList<int> nodes;
    /// Whether each node turns about its own axis, or all about the same one in the world.
    bool ownAxes = false;
    /// What has given `start`.
    Internal::PoseBinding motion;
    double time = 0;
};

} // namespace ClipKit::EditorApp
