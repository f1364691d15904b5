#include "tools/editor/viewport/posedrag.h"

#include "editor/edits/falloff.h"
#include "rig/retarget/humanoid.h"

#include <ClipKit/InverseKinematics>

#include <algorithm>
#include <set>

namespace ClipKit::EditorApp {

namespace {

QMatrix4x4 parentMatrixOf(const Pose &pose, int node)
{
    return worldOf(pose, pose.rig().parentOf(node)).toMatrix();
}

QQuaternion parentRotationOf(const Pose &pose, int node)
{
    return worldRotationOf(pose, pose.rig().parentOf(node));
}

QVector3D worldOffset(const Pose &start, int node, const Placement &wanted)
{
    return parentMatrixOf(start, node)
        .mapVector(wanted.translation - start.placement(node).translation);
}

bool hangsFromAny(const Rig &rig, int node, const QList<int> &others)
{
    do
        node = rig.parentOf(node);
    while (node >= 0 && !others.contains(node));
    return node >= 0;
}

/// Whether turning `upper` to place `tip` would swing most of the other joints, as the hips do.
bool carriesTheBody(const Rig &rig, int upper, int tip)
{
    qsizetype joints = 0;
    qsizetype carried = 0;
    for (const int node : rig.order()) {
        if (!rig.isJoint(node) && !rig.skins().isEmpty())
            continue;
        ++joints;
        carried += node != tip && node != rig.parentOf(tip) && hangsFromAny(rig, node, {upper})
            && !hangsFromAny(rig, node, {tip});
    }
    return 2 * carried > joints;
}

/// Those of the nodes that IK can place.
QList<int> tipsAmong(const Rig &rig, const QList<int> &nodes)
{
    QList<int> tips = nodes;
    tips.removeIf([&](int tip) {
        const int upper = rig.parentOf(rig.parentOf(tip));
        return upper < 0 || hangsFromAny(rig, tip, nodes) || carriesTheBody(rig, upper, tip);
    });
    return tips;
}

QList<int> handsOf(const Rig &rig)
{
    const Result<Internal::Humanoid> body = Internal::Humanoid::of(rig);
    return body ? QList{body->arms[0].tip, body->arms[1].tip} : QList<int>();
}

QList<PoseChange> limbsMovedBy(QVector3D offset, const Pose &start, const QList<int> &tips,
                               const QList<int> &hands)
{
    const Rig &rig = start.rig();
    Pose pose = start;
    QList<PoseChange> changes;
    for (const int tip : tips) {
        const int lower = rig.parentOf(tip);
        const int upper = rig.parentOf(lower);
        reach(pose, tip, worldOf(start, tip).translation() + offset);
        Placement own = pose.placement(tip);
        own.rotation =
            (parentRotationOf(pose, tip).conjugated() * worldRotationOf(start, tip)).normalized();
        if (!hands.contains(tip))
            pose.setPlacement(tip, own);
        for (const int node : {upper, lower, tip})
            changes.append({node, Part::Rotation, {pose.placement(node), {}}});
    }
    return changes;
}

/// The times of the limbs' keys within the falloff, and its frames that have none.
std::set<double> momentsRound(double time, Editing::Falloff falloff,
                              const Internal::PoseBinding &motion, const QList<PoseChange> &limbs)
{
    const double frame = 1 / falloff.frameRate;
    std::set<double> moments;
    for (const Internal::PoseBinding::Drive &drive : motion.drives()) {
        if (std::ranges::find(limbs, drive.node, &PoseChange::node) == limbs.end())
            continue;
        for (const KeyFrame &key :
             motion.clip().channels()[drive.channel].components()[0].keyFrames()) {
            if (std::abs(key.time() - time) < falloff.frames * frame)
                moments.insert(key.time());
        }
    }
    for (int count = -falloff.frames; count <= falloff.frames; ++count) {
        const double moment =
            std::clamp(time + count * frame, 0.0, std::max(time, motion.clip().length()));
        const double near = count == 0 ? 1e-4 : frame / 2;
        if (moments.lower_bound(moment - near) == moments.upper_bound(moment + near))
            moments.insert(moment);
    }
    return moments;
}

} // namespace

QList<PoseChange> PoseDrag::follow(Part part, const Placement &lead) const
{
    const int leader = nodes.last();
    const Placement from = start.placement(leader);
    QList<PoseChange> changes;
    for (const int node : nodes) {
        if (part == Part::Location && hangsFromAny(start.rig(), node, nodes))
            continue; // it is carried along
        Placement own = start.placement(node);
        const QQuaternion toLeader =
            parentRotationOf(start, leader).conjugated() * parentRotationOf(start, node);
        own.rotation = ownAxes ? own.rotation * from.rotation.conjugated() * lead.rotation
                               : toLeader.conjugated() * lead.rotation * from.rotation.conjugated()
                * toLeader * own.rotation;
        own.translation +=
            parentMatrixOf(start, node).inverted().mapVector(worldOffset(start, leader, lead));
        for (int axis = 0; axis < 3; ++axis)
            own.scale[axis] *= from.scale[axis] == 0 ? 1 : lead.scale[axis] / from.scale[axis];
        changes.append({node, part, {node == leader ? lead : own, {}}});
    }
    return changes;
}

QList<PoseChange> PoseDrag::reachFor(const Placement &lead, Editing::Falloff falloff) const
{
    const QVector3D offset = worldOffset(start, nodes.last(), lead);
    const QList<int> tips = tipsAmong(start.rig(), nodes);
    const QList<int> hands = handsOf(start.rig());
    QList<PoseChange> limbs = limbsMovedBy(offset, start, tips, hands);
    if (falloff.frames == 0)
        return limbs;
    QList<PoseChange> changes;
    for (const double moment : momentsRound(time, falloff, motion, limbs)) {
        const double share =
            Editing::falloffWeight(std::abs(moment - time) * falloff.frameRate / falloff.frames);
        for (PoseChange change :
             limbsMovedBy(offset * float(share), motion.poseAt(moment), tips, hands)) {
            change.time = moment;
            change.isSelected = std::abs(moment - time) <= 1e-4;
            changes.append(change);
        }
    }
    return changes;
}

} // namespace ClipKit::EditorApp
