#include "rig/ik.h"

#include "rig/turns.h"

#include <QtCore/QtMath>

namespace ClipKit {
namespace {

using Internal::across;
using Internal::arcBetween;
using Internal::directionOf;

/// From the rig's space into that of the node's parent, where the node's own turns are rigid
/// whatever scales lie above it.
QMatrix4x4 intoParentOf(const Pose &pose, int node)
{
    return worldOf(pose, pose.rig().parentOf(node)).toMatrix().inverted();
}

void turnNode(Pose &pose, int node, const QQuaternion &turn, double weight)
{
    Placement placement = pose.placement(node);
    const Internal::Rotation turned =
        Internal::Rotation::of(turn).alignedTo({}).power(std::clamp(weight, 0.0, 1.0))
        * Internal::Rotation::of(placement.rotation);
    placement.rotation = turned.normalized().toQuaternion();
    if (std::isfinite(turned.w))
        pose.setPlacement(node, placement);
}

/// A direction in the rig's space at rest, in the node's own.
QVector3D ownDirection(const Rig &rig, int node, QVector3D direction)
{
    QMatrix4x4 rest;
    for (; node >= 0; node = rig.parentOf(node))
        rest = rig.nodes()[node].rest.matrix() * rest;
    return directionOf(rest.inverted().mapVector(direction));
}

/// Where a straight limb's middle joint is taken to go, in the upper bone's space: the way that it
/// is bent at rest, or else forwards for a leg and backwards for an arm.
QVector3D usualBend(const Rig &rig, int upper, int lower, int tip)
{
    const Placement &middle = rig.nodes()[lower].rest;
    const QVector3D end = middle.matrix().map(rig.nodes()[tip].rest.translation);
    const QVector3D along = directionOf(end);
    const QVector3D bend = across(middle.translation, along);
    if (bend.length() > 0.01F * end.length())
        return directionOf(bend);
    const QVector3D up = ownDirection(rig, upper, {0, 1, 0});
    const QVector3D forward = across(ownDirection(rig, upper, {0, 0, 1}), along);
    if (forward.length() < 0.1F)
        return up;
    return directionOf(QVector3D::dotProduct(up, along) < -0.9F ? forward : -forward);
}

} // namespace

void reach(Pose &pose, int tip, QVector3D goal, std::optional<QVector3D> pole, double weight)
{
    const int lower = pose.rig().parentOf(tip);
    const int upper = pose.rig().parentOf(lower);
    if (upper < 0 || weight <= 0)
        return;
    // All of this is seen from the upper bone's origin, in its parent's space.
    const QMatrix4x4 intoParent = intoParentOf(pose, upper);
    Placement top = pose.placement(upper);
    const Placement middle = pose.placement(lower);
    const QVector3D ownEnd = middle.matrix().map(pose.placement(tip).translation);
    const QVector3D knee = top.matrix().mapVector(middle.translation);
    const QVector3D end = top.matrix().mapVector(ownEnd);
    const QVector3D wanted = intoParent.map(goal) - top.translation;
    const double first = knee.length();
    const double second = (end - knee).length();
    if (!(first > 0 && second > 0))
        return;

    const double distance =
        std::clamp(double(wanted.length()), std::abs(first - second), first + second);
    const double forward =
        distance > 0 ? (distance * distance + first * first - second * second) / (2 * distance) : 0;
    const double sideways = std::sqrt(std::max(0.0, first * first - forward * forward));

    const QVector3D along = directionOf(end.isNull() ? knee : end);
    const QVector3D usual =
        directionOf(top.matrix().mapVector(usualBend(pose.rig(), upper, lower, tip)));
    // The usual bend comes in by degrees as the limb straightens, so the knee cannot flutter.
    const QVector3D present = across(knee, along) / float(first);
    const float help = std::min(0.02F, float(sideways / first)) - present.length();
    const QVector3D bend = directionOf(
        across(present.length() < 1e-4F ? usual : present + usual * std::max(0.0F, help), along));

    const QVector3D aim = wanted.isNull() ? along : directionOf(wanted);
    QVector3D newBend = arcBetween(along, aim, QVector3D::crossProduct(along, bend)) * bend;
    if (pole) {
        const QVector3D toPole = across(directionOf(intoParent.map(*pole) - top.translation), aim);
        newBend = toPole.length() > 1e-5F ? directionOf(across(directionOf(toPole), aim)) : newBend;
    }
    const QVector3D newKnee = aim * float(forward) + newBend * float(sideways);

    // The upper bone takes the hinge with it, so that the lower one turns about nothing else.
    const QVector3D hinge = QVector3D::crossProduct(along, bend);
    const QQuaternion swing = arcBetween(knee, newKnee, hinge);
    const QQuaternion upperTurn =
        Internal::twistBetween(swing * hinge, QVector3D::crossProduct(aim, newBend),
                               directionOf(newKnee))
        * swing;
    top.rotation = (upperTurn * top.rotation).normalized();
    top.translation = {};
    const QMatrix4x4 intoUpper = top.matrix().inverted();
    const QQuaternion lowerTurn = arcBetween(
        ownEnd - middle.translation, intoUpper.map(aim * float(distance)) - middle.translation,
        intoUpper.mapVector(upperTurn * hinge));
    turnNode(pose, upper, upperTurn, weight);
    turnNode(pose, lower, lowerTurn, weight);
}

void lookAt(Pose &pose, int node, QVector3D goal, QVector3D forward, double maximumAngle,
            double weight)
{
    const Placement own = pose.placement(node);
    const QMatrix4x4 intoParent = intoParentOf(pose, node);
    const QQuaternion turn =
        arcBetween(own.matrix().mapVector(ownDirection(pose.rig(), node, forward)),
                   intoParent.map(goal) - own.translation, intoParent.mapVector({0, 1, 0}),
                   qDegreesToRadians(std::max(maximumAngle, 0.0)));
    turnNode(pose, node, turn, weight);
}

} // namespace ClipKit
