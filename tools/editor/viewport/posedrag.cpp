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

using Body = std::optional<Internal::Humanoid>;

bool isHand(const Body &body, int node)
{
    return body && (node == body->arms[0].tip || node == body->arms[1].tip);
}

/// From the line between a limb's ends to its middle joint, as a share of its upper bone.
QVector3D bendOf(const Pose &pose, int tip)
{
    const int lower = pose.rig().parentOf(tip);
    const QVector3D root = worldOf(pose, pose.rig().parentOf(lower)).translation();
    const QVector3D upper = (worldOf(pose, lower).translation() - root).normalized();
    const QVector3D along = (worldOf(pose, tip).translation() - root).normalized();
    return upper - QVector3D::dotProduct(upper, along) * along;
}

/// A limb that is nearly straight says little of how it bends. An elbow then goes back and down,
/// and a knee forwards.
std::optional<QVector3D> usualBendOf(const Pose &pose, const Body &body, int tip)
{
    constexpr float NearlyStraight = 0.15F;
    if (!body || bendOf(pose, tip).length() > NearlyStraight)
        return {};
    const auto placeOf = [&pose](int node) { return worldOf(pose, node).translation(); };
    const QVector3D left = placeOf(body->arms[0].upper);
    const QVector3D right = placeOf(body->arms[1].upper);
    const QVector3D up = ((left + right) / 2 - placeOf(body->hips)).normalized();
    const QVector3D forward = QVector3D::crossProduct(left - right, up).normalized();
    if (tip == body->legs[0].tip || tip == body->legs[1].tip)
        return forward;
    return isHand(body, tip) ? std::optional((-forward - up).normalized()) : std::nullopt;
}

/// Brings a tip to the goal, facing as it does in `start` unless it is to keep its own bend.
QList<PoseChange> bendLimb(Pose &pose, const Pose &start, int tip, QVector3D goal,
                           std::optional<QVector3D> bend, bool keepsBend)
{
    const int lower = pose.rig().parentOf(tip);
    const int upper = pose.rig().parentOf(lower);
    reach(pose, tip, goal,
          bend ? std::optional(worldOf(pose, upper).translation() + *bend) : std::nullopt);
    Placement own = pose.placement(tip);
    own.rotation =
        (parentRotationOf(pose, tip).conjugated() * worldRotationOf(start, tip)).normalized();
    if (!keepsBend)
        pose.setPlacement(tip, own);
    QList<PoseChange> changes;
    for (const int node : {upper, lower, tip})
        changes.append({node, Part::Rotation, {pose.placement(node), {}}});
    return changes;
}

QList<PoseChange> limbsMovedBy(QVector3D offset, const Pose &start, const QList<int> &tips,
                               const Body &body)
{
    Pose pose = start;
    QList<PoseChange> changes;
    for (const int tip : tips)
        changes += bendLimb(pose, start, tip, worldOf(start, tip).translation() + offset,
                            usualBendOf(start, body, tip), isHand(body, tip));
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
        const double closeBy = count == 0 ? 1e-4 : frame / 2;
        if (moments.lower_bound(moment - closeBy) == moments.upper_bound(moment + closeBy))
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
            own.scale[axis] = from.scale[axis] == 0 || own.scale[axis] == 0
                ? own.scale[axis]
                    + (from.scale[axis] == 0
                           ? lead.scale[axis]
                           : std::max(0.0F, lead.scale[axis] / from.scale[axis] - 1))
                : own.scale[axis] * lead.scale[axis] / from.scale[axis];
        changes.append({node, part, {node == leader ? lead : own, {}}});
    }
    return changes;
}

QList<int> PoseDrag::carriedFeet() const
{
    QList<int> feet;
    for (size_t side = 0; body && side < 2; ++side) {
        const auto &leg = body->legs[side];
        const bool isChain = start.rig().parentOf(leg.tip) == leg.lower
            && start.rig().parentOf(leg.lower) == leg.upper;
        if (isChain && hangsFromAny(start.rig(), leg.upper, nodes) && !nodes.contains(leg.upper)
            && !nodes.contains(leg.lower) && !nodes.contains(leg.tip))
            feet.append(leg.tip);
    }
    return feet;
}

QList<PoseChange> PoseDrag::withFeetPinned(QList<PoseChange> changes) const
{
    Pose pose = start;
    for (const PoseChange &change : std::as_const(changes)) {
        Placement own = pose.placement(change.node);
        own.translation =
            change.part == Part::Location ? change.wanted.local.translation : own.translation;
        own.rotation = change.part == Part::Rotation ? change.wanted.local.rotation : own.rotation;
        own.scale = change.part == Part::Scale ? change.wanted.local.scale : own.scale;
        pose.setPlacement(change.node, own);
    }
    for (const int foot : carriedFeet())
        changes += bendLimb(pose, start, foot, worldOf(start, foot).translation(),
                            usualBendOf(pose, body, foot), false);
    return changes;
}

std::optional<std::pair<QVector3D, QVector3D>> PoseDrag::pole() const
{
    if (nodes.isEmpty() || !tipsAmong(start.rig(), nodes).contains(nodes.last()))
        return {};
    const int tip = nodes.last();
    const QVector3D joint = worldOf(start, start.rig().parentOf(tip)).translation();
    const QVector3D bend = usualBendOf(start, body, tip).value_or(bendOf(start, tip));
    const QVector3D bone = worldOf(start, tip).translation() - joint;
    const QVector3D across =
        bend.length() > 1e-4F ? bend : QVector3D::crossProduct(bone, {0.3F, 0.5F, 0.8F});
    return std::pair(joint, joint + across.normalized() * bone.length());
}

QList<PoseChange> PoseDrag::bendTowards(QVector3D pole) const
{
    Pose pose = start;
    const int tip = nodes.last();
    const QVector3D root =
        worldOf(start, start.rig().parentOf(start.rig().parentOf(tip))).translation();
    return bendLimb(pose, start, tip, worldOf(start, tip).translation(), pole - root, false);
}

QList<PoseChange> PoseDrag::reachFor(const Placement &lead, Editing::Falloff falloff) const
{
    const QVector3D offset = worldOffset(start, nodes.last(), lead);
    const QList<int> tips = tipsAmong(start.rig(), nodes);

    QList<PoseChange> limbs = limbsMovedBy(offset, start, tips, body);
    if (falloff.frames == 0)
        return limbs;
    QList<PoseChange> changes;
    for (const double moment : momentsRound(time, falloff, motion, limbs)) {
        const double share =
            Editing::falloffWeight(std::abs(moment - time) * falloff.frameRate / falloff.frames);
        for (PoseChange change :
             limbsMovedBy(offset * float(share), motion.poseAt(moment), tips, body)) {
            change.time = moment;
            change.isSelected = std::abs(moment - time) <= 1e-4;
            changes.append(change);
        }
    }
    return changes;
}

} // namespace ClipKit::EditorApp
