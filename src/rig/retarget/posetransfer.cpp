#include "rig/retarget/posetransfer.h"

#include "rig/turns.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// A turn in the rig's space, as the children of a node that may be scaled or mirrored see it.
QQuaternion seenFrom(const Affine &parent, const QQuaternion &turn)
{
    const QMatrix4x4 matrix = parent.toMatrix();
    const QVector3D axis = directionOf(matrix.inverted().mapVector(turn.vector()));
    return {turn.scalar(),
            axis * turn.vector().length() * (matrix.determinant() < 0 ? -1.0F : 1.0F)};
}

QVector3D crotchOf(const Figure &figure, const Humanoid &body)
{
    return (figure.at(body.legs[0].upper) + figure.at(body.legs[1].upper)) / 2;
}

} // namespace

PoseTransfer::PoseTransfer(const Rig &target, BoneMatch match, const QList<Pose> &motion, Kind kind)
    : m_targetRest(target),
      m_match(std::move(match)),
      m_kind(kind),
      m_fromRest(Pose(motion.first().rig())),
      m_toRest(m_targetRest),
      m_from(motion.first().rig()),
      m_to(target)
{
    const Rig &source = motion.first().rig();
    if (m_match.bodies) {
        m_from = Stance(source, m_match.bodies->first, motion);
        m_to = kind == Kind::Mirror ? m_from : Stance(target, m_match.bodies->second, {});
        m_scale = m_from.legLength > 0 ? float(m_to.legLength / m_from.legLength) : 1;
        if (kind == Kind::Retarget)
            return;
    }
    std::array<double, 2> lengths{};
    for (const int node : target.order()) {
        const int from = m_match.sources.value(node, -1);
        if (from < 0)
            continue;
        const QVector3D rest = source.nodes()[from].rest.translation;
        if (std::ranges::any_of(
                motion, [&](const Pose &pose) { return pose.placement(from).translation != rest; }))
            m_movers.append(node);
        if (const int parent = target.parentOf(node); m_match.sources.contains(parent)) {
            lengths[0] +=
                m_fromRest.at(from).distanceToPoint(m_fromRest.at(m_match.sources.value(parent)));
            lengths[1] += m_toRest.at(node).distanceToPoint(m_toRest.at(parent));
        }
    }
    if (kind == Kind::Retarget && lengths[0] > 0 && lengths[1] > 0)
        m_scale = float(lengths[1] / lengths[0]);
}

QVector3D PoseTransfer::carried(QVector3D way) const
{
    const QVector3D sides(m_kind == Kind::Mirror ? -1 : 1, 1, 1);
    return m_to.frame.conjugated() * (m_from.frame * way * sides) * m_scale;
}

Pose PoseTransfer::operator()(const Pose &source) const
{
    const Figure figure(source);
    const Rig &rig = m_targetRest.rig();
    Pose pose = m_targetRest;
    // By node: from the rest pose, in the target's space.
    QList<QQuaternion> turns(rig.nodeCount());
    for (const int node : rig.order()) {
        const int parent = rig.parentOf(node);
        const int from = m_match.sources.value(node, -1);
        turns[node] = turns.value(parent);
        if (from < 0)
            continue;
        QQuaternion sinceStance = m_from.frame * figure.turn(from)
            * m_fromRest.turn(from).conjugated() * m_from.swings[from].conjugated();
        if (m_kind == Kind::Mirror)
            sinceStance = {sinceStance.scalar(), sinceStance.x(), -sinceStance.y(),
                           -sinceStance.z()};
        turns[node] = (m_to.frame.conjugated() * sinceStance * m_to.swings[node]).normalized();

        Placement own = pose.placement(node);
        const QQuaternion relative = turns.value(parent).conjugated() * turns[node];
        own.rotation = ((parent < 0 ? relative : seenFrom(m_toRest.world[size_t(parent)], relative))
                        * own.rotation)
                           .normalized();
        for (int axis = 0; (!m_match.bodies || m_kind == Kind::Mirror) && axis < 3; ++axis) {
            const float rest = source.rig().nodes()[from].rest.scale[axis];
            own.scale[axis] *= rest == 0 ? 1 : source.placement(from).scale[axis] / rest;
        }
        pose.setPlacement(node, own);
    }

    for (const int node : m_movers) {
        const int from = m_match.sources.value(node);
        const QVector3D slide =
            source.placement(from).translation - source.rig().nodes()[from].rest.translation;
        const QMatrix4x4 parent = worldOf(source, source.rig().parentOf(from)).toMatrix();
        moveTo(pose, node, worldOf(pose, node).translation() + carried(parent.mapVector(slide)));
    }
    if (m_match.bodies && m_kind == Kind::Retarget)
        placeHips(pose, figure);
    // Its rest pose may stand anywhere, so its hips go by the source's position and not its offset.
    if (m_match.bodies && m_kind == Kind::Mirror && !m_from.restStands)
        moveTo(pose, m_match.bodies->second.hips, carried(figure.at(m_match.bodies->first.hips)));
    return pose;
}

void PoseTransfer::moveTo(Pose &pose, int node, QVector3D position)
{
    Placement own = pose.placement(node);
    own.translation = worldOf(pose, pose.rig().parentOf(node)).toMatrix().inverted().map(position);
    pose.setPlacement(node, own);
}

void PoseTransfer::placeHips(Pose &pose, const Figure &source) const
{
    const auto &[from, to] = *m_match.bodies;
    const Figure turned(pose);
    QVector3D wanted = carried(crotchOf(source, from));
    if (m_from.restStands && m_to.restStands)
        wanted += crotchOf(m_toRest, to) - carried(crotchOf(m_fromRest, from));
    // The height is whatever gives the lower foot the source's, so feet stay on the floor however
    // the legs are proportioned.
    const QVector3D up = m_to.frame.conjugated() * QVector3D(0, 1, 0);
    const float clearance = m_from.clearanceOf(source) * m_scale;
    const float lift =
        (m_from.floorIsGuessed ? std::max(clearance, 0.0F) : clearance) - m_to.clearanceOf(turned);
    moveTo(pose, to.hips,
           turned.at(to.hips) + across(wanted - crotchOf(turned, to), up) + up * lift);
}

} // namespace ClipKit::Internal
