#pragma once

#include <ClipKit/Pose>

// Goals are in the rig's own space. A weight from 0 to 1 says how far the nodes turn.
namespace ClipKit {

/// Turns the two bones above `tip`, passing over twist bones, so that it gets to the goal, or else
/// points at it with a straight limb. The limb bends towards the pole, or without one the way that
/// it does already. A foot keeps its direction.
CLIPKIT_CORE_EXPORT void reach(Pose &pose, int tip, QVector3D goal,
                               std::optional<QVector3D> pole = {}, double weight = 1);

/// Turns a node so that worldRotationOf() gives that rotation.
CLIPKIT_CORE_EXPORT void orient(Pose &pose, int node, const QQuaternion &rotation,
                                double weight = 1);

/// Turns a node by at most that many degrees, so that what is `forward` for it in the rest pose
/// points at the goal. It turns about `up` and then nods, so it does not roll; with a null `up` it
/// takes the shortest way. Left out, both are the rig's own.
CLIPKIT_CORE_EXPORT void lookAt(Pose &pose, int node, QVector3D goal, QVector3D forward = {},
                                double maximumAngle = 180, double weight = 1,
                                std::optional<QVector3D> up = {});

} // namespace ClipKit
