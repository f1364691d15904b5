#include "rig/retarget/posetransfer.h"

#include "rig/turns.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

QVector3D crotchOf(const Figure &figure, const Humanoid &body)
{
    return (figure.at(body.legs[0].upper) + figure.at(body.legs[1].upper)) / 2;
}

} // namespace

PoseTransfer::PoseTransfer(const Rig &target, BoneMatch match, const QList<Pose> &motion)
    : m_sourceRig(motion.first().rig()),
      m_targetRest(target),
      m_match(std::move(match)),
      m_fromRest(Pose(motion.first().rig())),
      m_toRest(m_targetRest),
      m_from(motion.first().rig()),
      m_to(target)
{
    const Rig &source = motion.first().rig();
    m_leadsToMatch.resize(source.nodeCount());
    for (const int matched : std::as_const(m_match.sources)) {
        for (int node = matched; node >= 0 && !m_leadsToMatch[node]; node = source.parentOf(node))
            m_leadsToMatch[node] = true;
    }
    if (m_match.bodies) {
        m_from = Stance(source, m_match.bodies->first, motion);
        m_to = Stance(target, m_match.bodies->second, {});
        m_scale = m_from.legLength > 0 ? float(m_to.legLength / m_from.legLength) : 1;
        findTravellers(motion);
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
    if (lengths[0] > 0 && lengths[1] > 0)
        m_scale = float(lengths[1] / lengths[0]);
}

void PoseTransfer::findTravellers(const QList<Pose> &motion)
{
    const Rig &target = m_targetRest.rig();
    for (int node = target.parentOf(m_match.bodies->second.hips); node >= 0;
         node = target.parentOf(node)) {
        const int from = m_match.sources.value(node, -1);
        if (from < 0)
            continue;
        // One that only stands the source up, or sets it somewhere, has nothing to pass on.
        const Affine first = worldOf(motion.first(), from);
        if (std::ranges::any_of(motion,
                                [&](const Pose &pose) { return worldOf(pose, from) != first; }))
            m_movers.prepend(node);
        else
            m_match.sources.remove(node);
    }
}

bool PoseTransfer::passesOn(const PoseBinding::Drive &drive) const
{
    using Role = ChannelMeaning::Role;
    if (drive.meaning.role == Role::Rotation || drive.meaning.role == Role::Euler)
        return m_leadsToMatch[drive.node];
    if (!m_match.bodies)
        return m_match.sources.key(drive.node, -1) >= 0;
    int node = m_match.bodies->first.hips;
    while (node >= 0 && node != drive.node)
        node = m_sourceRig.parentOf(node);
    return node >= 0 && drive.meaning.role == Role::Translation;
}

QVector3D PoseTransfer::carried(QVector3D way) const
{
    return m_to.frame.conjugated() * (m_from.frame * way) * m_scale;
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
        const QQuaternion sinceStance = m_from.frame * figure.turn(from)
            * m_fromRest.turn(from).conjugated() * m_from.swings[from].conjugated();
        turns[node] = (m_to.frame.conjugated() * sinceStance * m_to.swings[node]).normalized();

        Placement own = pose.placement(node);
        const QQuaternion relative = turns.value(parent).conjugated() * turns[node];
        own.rotation = (m_toRest.seenBelow(parent, relative) * own.rotation).normalized();
        for (int axis = 0; !m_match.bodies && axis < 3; ++axis) {
            const float rest = source.rig().nodes()[from].rest.scale[axis];
            own.scale[axis] *= rest == 0 ? 1 : source.placement(from).scale[axis] / rest;
        }
        pose.setPlacement(node, own);
    }

    for (const int node : m_movers) {
        const int from = m_match.sources.value(node);
        if (m_match.bodies) {
            moveInRig(pose, node,
                      m_toRest.at(node) + carried(figure.at(from) - m_fromRest.at(from)));
            continue;
        }
        const QVector3D slide =
            source.placement(from).translation - source.rig().nodes()[from].rest.translation;
        const QMatrix4x4 parent = worldOf(source, source.rig().parentOf(from)).toMatrix();
        moveInRig(pose, node, worldOf(pose, node).translation() + carried(parent.mapVector(slide)));
    }
    if (m_match.bodies)
        placeHips(pose, figure);
    return pose;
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
    moveInRig(pose, to.hips,
              turned.at(to.hips) + across(wanted - crotchOf(turned, to), up) + up * lift);
}

} // namespace ClipKit::Internal
