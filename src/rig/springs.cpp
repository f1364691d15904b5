#include "rig/springs.h"

#include "rig/motionbound.h"
#include "rig/spaces.h"

#include <ranges>

namespace ClipKit::Internal {
namespace {

constexpr float StepsPerSecond = 60;
constexpr double LongestSwungFrame = 0.25;
constexpr int StepsUntilCalm = 10;

} // namespace

QList<Model::SpringJoint> springJointsFrom(const Rig &rig, int top, Model::SpringJoint like)
{
    QList<Model::SpringJoint> joints;
    for (QList<int> waiting{top}; !waiting.isEmpty();) {
        const Rig::Node &node = rig.nodes()[like.node = waiting.takeLast()];
        like.tail = directionOf(node.rest.translation) * 0.07F;
        // One that stands in the same spot, such as a mesh, gives no direction.
        for (const int child : std::views::reverse(node.children)) {
            if (const QVector3D offset = rig.nodes()[child].rest.translation; !offset.isNull())
                like.tail = offset;
        }
        joints.append(like);
        waiting += node.children;
    }
    return joints;
}

void Springs::setJoints(const Rig &rig, const QList<Model::SpringJoint> &joints,
                        const QList<Model::Collider> &colliders)
{
    QHash<int, Model::SpringJoint> byNode;
    for (const Model::SpringJoint &joint : joints) {
        if (!joint.tail.isNull())
            byNode.insert(joint.node, joint);
    }
    const QList<int> earlierAnchors = std::exchange(m_anchorNodes, {});
    const auto anchorOf = [this](int node) {
        if (!m_anchorNodes.contains(node))
            m_anchorNodes.append(node);
        return int(m_anchorNodes.indexOf(node));
    };
    const std::vector<Joint> earlier = std::exchange(m_joints, {});
    QList<int> nearest(rig.nodeCount());
    for (const int node : rig.order()) {
        const int above = nearest[node] = nearest.value(rig.parentOf(node), -1);
        if (!byNode.contains(node))
            continue;
        nearest[node] = int(m_joints.size());
        const Model::SpringJoint &own = byNode[node];
        m_joints.push_back(
            {own, above,
             above < 0 ? size_t(anchorOf(rig.parentOf(node))) : m_joints[size_t(above)].anchor,
             own.center < 0 ? -1 : anchorOf(own.center)});
    }
    m_colliders = colliders;
    for (Model::Collider &collider : m_colliders)
        collider.node = anchorOf(collider.node);
    m_rigSize = float(rigSizeOf(Pose(rig)));
    m_calmSteps = 0;
    if (earlierAnchors != m_anchorNodes
        || !std::ranges::equal(earlier, m_joints, {}, &Joint::node, &Joint::node))
        stop();
}

/// Whether anything has moved as no body does, as at a teleport or a seek.
bool Springs::hasJumped(const std::vector<Affine> &anchors, double seconds, float size)
{
    bool jumps = seconds > LongestSwungFrame;
    const auto time = float(seconds);
    for (size_t i = 0; i < anchors.size(); ++i) {
        const QVector3D speed = (anchors[i].translation() - m_anchors[i].translation()) / time;
        jumps = jumps || !(lengthOf(speed - m_speeds[i]) * time <= size * (0.2F + 4 * time));
        m_speeds[i] = speed;
        for (const QVector3D axis : {QVector3D(1, 0, 0), QVector3D(0, 1, 0)}) {
            const QVector3D now = mapVector(anchors[i], axis);
            const QVector3D before = mapVector(m_anchors[i], axis);
            jumps = jumps
                || lengthOf(now - before)
                    > (0.7F + 20 * time) * std::min(lengthOf(now), lengthOf(before));
        }
    }
    return jumps;
}

void Springs::carryTo(const std::vector<Affine> &anchors)
{
    for (size_t i = 0; i < m_joints.size(); ++i) {
        const Joint &joint = m_joints[i];
        const auto seen = [&](const std::vector<Affine> &all, QVector3D point, bool inwards) {
            const Affine center =
                joint.centerAnchor < 0 ? Affine() : all[size_t(joint.centerAnchor)];
            return inwards ? Inverse(all[joint.anchor]).point(mapPoint(center, point))
                           : Inverse(center).point(mapPoint(all[joint.anchor], point));
        };
        m_tails[i].now = m_tails[i].before =
            seen(anchors, seen(m_anchors, m_tails[i].now, true), false);
    }
    m_anchors = anchors;
}

QVector3D Springs::collided(const Joint &joint, QVector3D head, QVector3D tail, float unit) const
{
    const float length = lengthOf(tail - head);
    for (const int index : joint.colliders) {
        const Model::Collider &collider = m_colliders[index];
        const Affine &space = m_between[size_t(collider.node)];
        QVector3D nearest = mapPoint(space, collider.start);
        if (const QVector3D along = mapVector(space, collider.end - collider.start);
            !along.isNull())
            nearest +=
                along * std::clamp(dot(tail - nearest, along) / dot(along, along), 0.0F, 1.0F);
        const float clearance = (collider.radius + joint.radius) * unit;
        if (lengthOf(tail - nearest) < clearance)
            tail = head
                + directionOf(nearest + directionOf(tail - nearest) * clearance - head) * length;
    }
    return tail;
}

void Springs::step(std::vector<Tail> &tails, const std::vector<Affine> &anchors, float share,
                   float unit)
{
    m_between = anchors;
    for (size_t i = 0; i < anchors.size(); ++i) {
        for (size_t at = 0; at < 12; ++at)
            m_between[i].rows[at] += (share - 1) * (anchors[i].rows[at] - m_anchors[i].rows[at]);
    }
    const bool starts = tails.empty();
    tails.resize(m_joints.size());
    m_worlds.resize(m_joints.size());
    for (size_t i = 0; i < m_joints.size(); ++i) {
        const Joint &joint = m_joints[i];
        Tail &tail = tails[i];
        const Affine space =
            (joint.above < 0 ? m_between[joint.anchor] : m_worlds[size_t(joint.above)])
            * joint.local;
        const Affine center =
            joint.centerAnchor < 0 ? Affine() : m_between[size_t(joint.centerAnchor)];
        const QVector3D own = joint.tail * m_scales[i];
        const QVector3D head = space.translation();
        const QVector3D bone = mapVector(space, own);
        QVector3D next = head + bone;
        if (!starts) {
            next =
                mapPoint(center,
                         tail.now
                             + (tail.now - tail.before) * (1 - std::clamp(joint.drag, 0.0F, 1.0F)))
                + (directionOf(bone) * joint.stiffness + joint.gravity) * (unit / StepsPerSecond);
            next = collided(joint, head, head + directionOf(next - head) * lengthOf(bone), unit);
        }
        const QVector3D aim = directionOf(Inverse(space).vector(next - head));
        const QVector3D kept = Inverse(center).point(aim.isNull() ? head + bone : next);
        tail = {kept, starts ? kept : tail.now,
                aim.isNull() ? QQuaternion() : quickArc(directionOf(own), aim)};
        m_worlds[i] = space * affineOf({}, tail.swing, m_scales[i]);
    }
}

bool Springs::swing(Pose &pose, const Affine &scene, double seconds, double weight)
{
    std::vector<Affine> anchors;
    anchors.reserve(size_t(m_anchorNodes.size()));
    for (const int node : std::as_const(m_anchorNodes))
        anchors.push_back(scene * worldOf(pose, node));
    m_scales.clear();
    for (Joint &joint : m_joints) {
        const Placement own = pose.placement(joint.node);
        const int parent = pose.rig().parentOf(joint.node);
        const Affine local =
            spaceBelow(pose, joint.above < 0 ? parent : m_joints[size_t(joint.above)].node, parent)
            * affineOf(own.translation, own.rotation);
        if (std::exchange(joint.local, local) != local)
            m_calmSteps = 0;
        m_scales.push_back(own.scale);
    }
    const float unit = scaleOf(scene);
    if (m_tails.empty()) {
        m_anchors = anchors;
        m_speeds.assign(anchors.size(), {});
        m_shown.assign(m_joints.size(), {});
        m_phase = m_calmSteps = 0;
        step(m_tails, anchors, 1, unit);
    }
    if (anchors != m_anchors)
        m_calmSteps = 0;

    if (seconds > 0) {
        if (hasJumped(anchors, seconds, m_rigSize * unit))
            carryTo(anchors);
        const double steps = std::min(seconds, LongestSwungFrame) * StepsPerSecond;
        double next = 1 - m_phase; // from the last frame
        for (; next <= steps + 1e-4; ++next) {
            step(m_tails, anchors, float(std::min(next / steps, 1.0)), unit);
            const bool isCalm = std::ranges::all_of(m_tails, [&](const Tail &tail) {
                return lengthOf(tail.now - tail.before)
                    <= 1e-5F * m_rigSize * unit + 3e-7F * lengthOf(tail.now);
            });
            m_calmSteps = isCalm ? std::min(m_calmSteps + 1, StepsUntilCalm) : 0;
        }
        m_phase = std::max(0.0, steps + 1 - next);
        std::vector<Tail> coming = m_tails;
        if (m_phase > 1e-4) // a step on trial, as if the anchors went on as they do
            step(coming, anchors, float(std::min(next / steps, 5.0)), unit);
        for (size_t i = 0; i < m_shown.size(); ++i)
            m_shown[i] = QQuaternion::nlerp(m_tails[i].swing, coming[i].swing, float(m_phase));
        m_anchors = anchors;
    }
    for (size_t i = 0; i < m_joints.size(); ++i)
        setRotation(pose, m_joints[i].node,
                    rotationIn(pose, m_joints[i].node) * shareOf(m_shown[i], weight));
    // A scale of 0 leaves nothing to go on from.
    if (!std::ranges::all_of(m_tails,
                             [](const Tail &tail) { return std::isfinite(lengthOf(tail.now)); }))
        stop();
    return !m_tails.empty() && m_calmSteps < StepsUntilCalm;
}

} // namespace ClipKit::Internal
