#pragma once

#include <ClipKit/Pose>

// Goals are in the rig's own space. A weight from 0 to 1 says how far the nodes turn.
namespace ClipKit {

/// Turns the parent and the grandparent of `tip`, which must have both, so that it gets to the
/// goal, or else points at it with a straight limb. The limb bends towards the pole, or without one
/// the way that it does already.
CLIPKIT_CORE_EXPORT void reach(Pose &pose, int tip, QVector3D goal,
                               std::optional<QVector3D> pole = {}, double weight = 1);

/// Turns a node by at most that many degrees, so that what is `forward` for it in the rest pose
/// points at the goal.
CLIPKIT_CORE_EXPORT void lookAt(Pose &pose, int node, QVector3D goal, QVector3D forward = {0, 0, 1},
                                double maximumAngle = 180, double weight = 1);

} // namespace ClipKit
