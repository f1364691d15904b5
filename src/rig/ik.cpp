#include "rig/ik.h"

#include "rig/limbpose.h"

#include <QtCore/QtMath>

namespace ClipKit {

using namespace Internal;

void reach(Pose &pose, int tip, QVector3D goal, std::optional<QVector3D> pole, double weight)
{
    const Anatomy::Limb &limb = Anatomy::of(pose.rig()).limbs[size_t(tip)];
    if (limb.upper < 0 || weight <= 0)
        return;
    const Inverse intoParent(worldOf(pose, pose.rig().parentOf(limb.upper)));
    const LimbPose bones(pose, limb);
    const QQuaternion carried =
        bones.reach(pose, intoParent.point(goal), pole ? intoParent.point(*pole) : pole, weight);
    if (limb.isLeg)
        bones.turnTip(pose, carried, {});
}

void orient(Pose &pose, int node, const QQuaternion &rotation, double weight)
{
    const QQuaternion turn = worldRotationOf(pose, node).conjugated() * rotation.normalized();
    setRotation(pose, node, rotationIn(pose, node) * shareOf(turn, weight));
}

void lookAt(Pose &pose, int node, QVector3D goal, QVector3D forward, double maximumAngle,
            double weight, std::optional<QVector3D> up)
{
    const Anatomy &anatomy = Anatomy::of(pose.rig());
    const Affine own = localOf(pose, node);
    const Inverse intoParent(worldOf(pose, pose.rig().parentOf(node)));
    const QVector3D axis = directionOf(intoParent.vector(up.value_or(anatomy.up)));
    const QVector3D from = directionOf(
        mapVector(own, anatomy.ownDirection(node, forward.isNull() ? anatomy.forward : forward)));
    const QVector3D aim = directionOf(intoParent.point(goal) - own.translation());
    if (from.isNull() || aim.isNull())
        return;
    const double limit = qDegreesToRadians(std::clamp(maximumAngle, 0.0, 180.0));
    QQuaternion turn =
        shareOf(dot(from, aim) >= std::cos(limit) ? quickArc(from, aim, axis)
                                                  : arcBetween(from, aim, axis, limit),
                weight);

    // What was level stays level. One who looks nearly straight up or down has no such side.
    const QVector3D to = turned(turn, from);
    const QVector3D side = cross(axis, from);
    const QVector3D newSide = cross(axis, to);
    if (const float sine = lengthOf(side); sine > 1e-3F && dot(newSide, newSide) > 1e-8F)
        turn =
            shareOf(quickArc(turned(turn, side / sine), directionOf(newSide), to), 5 * sine) * turn;
    setRotation(pose, node, turn * rotationIn(pose, node));
}

} // namespace ClipKit
