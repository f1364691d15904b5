#pragma once

#include "rig/pose.h"
#include "rig/retarget/humanoid.h"

namespace ClipKit::Internal {

/// Where a pose has the nodes, in the rig's space.
struct Figure
{
    explicit Figure(const Pose &pose);

    QVector3D at(int node) const { return world[size_t(node)].translation(); }
    /// Only the difference between two of these means anything, because a node may be mirrored.
    QQuaternion turn(int node) const
    {
        return Placement::fromMatrix(world[size_t(node)].toMatrix()).rotation;
    }
    /// A turn in the rig's space, as the children of a node that may be scaled or mirrored see it.
    QQuaternion seenBelow(int parent, const QQuaternion &turn) const;

    std::vector<Affine> world;
};

/// Puts a node at a position in the rig's space.
void moveInRig(Pose &pose, int node, QVector3D position);
QVector3D nearestAxis(QVector3D vector);

/// How a rig stands in the one stance in which all rigs are compared: y is up, it faces +z, and its
/// arms are straight out with the palms down.
struct Stance
{
    /// For a rig that is no humanoid, whose rest has to do.
    explicit Stance(const Rig &rig);
    /// `motion` has some poses of a clip, which say what a rest pose that is no stance cannot.
    Stance(const Rig &rig, const Humanoid &body, const QList<Pose> &motion);

    /// From the rig's space into the stance's.
    QQuaternion frame;
    /// By node: takes it from the rest pose in the rig's space to the stance.
    QList<QQuaternion> swings;

    /// Whether the rest pose is upright, and the same on both sides.
    bool restStands = true;
    double legLength = 1;
    /// The ankles and the toes, with their heights when the foot is flat on the floor.
    QList<std::pair<int, float>> soles;
    /// Whether those heights are only the lowest that the motion has.
    bool floorIsGuessed = false;

    /// How far the lower foot is above the floor.
    float clearanceOf(const Figure &figure) const;
};

} // namespace ClipKit::Internal
