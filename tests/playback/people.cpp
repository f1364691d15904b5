#include "playback/people.h"

#include <ClipKit/ChannelBuilder>

using namespace ClipKit;

namespace Testing {
namespace {

float anyFrom(QRandomGenerator &random, double low, double high)
{
    return float(low + random.bounded(high - low));
}

QQuaternion anyTurnUpTo(QRandomGenerator &random, double degrees)
{
    return QQuaternion::fromAxisAndAngle(anyFrom(random, -1, 1), anyFrom(random, -1, 1),
                                         anyFrom(random, -1, 1), anyFrom(random, 0, degrees));
}

/// What each family calls a bone. % is the side's word, and # its letter.
QString nameIn(Person::Family family, const QString &part, bool isLeft)
{
    static const QHash<QString, QString> names{
        {"hips", "mixamorig:Hips DEF-spine pelvis J_Bip_C_Hips hips"},
        {"spine", "mixamorig:Spine DEF-spine.00 spine_0 J_Bip_C_Spine spine"},
        {"neck", "mixamorig:Neck DEF-neck neck_01 J_Bip_C_Neck neck"},
        {"head", "mixamorig:Head DEF-head head J_Bip_C_Head head"},
        {"collar", "mixamorig:%Shoulder DEF-shoulder.# clavicle_# J_Bip_#_Shoulder shoulder.#"},
        {"upperarm", "mixamorig:%Arm DEF-upper_arm.# upperarm_# J_Bip_#_UpperArm upperarm.#"},
        {"twist", "%ArmRoll MCH-arm_tweak.# upperarm_twist_01_# J_Roll_#_UpperArm armtwist.#"},
        {"forearm", "mixamorig:%ForeArm DEF-forearm.# lowerarm_# J_Bip_#_LowerArm forearm.#"},
        {"hand", "mixamorig:%Hand DEF-hand.# hand_# J_Bip_#_Hand hand.#"},
        {"index", "mixamorig:%HandIndex1 DEF-f_index.01.# index_01_# J_Bip_#_Index1 index.#"},
        {"middle", "mixamorig:%HandMiddle1 DEF-f_middle.01.# middle_01_# J_Bip_#_Middle1 middle.#"},
        {"little", "mixamorig:%HandPinky1 DEF-f_pinky.01.# pinky_01_# J_Bip_#_Little1 pinky.#"},
        {"goal", "%HandIK hand_ik.# ik_hand_# #_Hand_Target hand.#"},
        {"thigh", "mixamorig:%UpLeg DEF-thigh.# thigh_# J_Bip_#_UpperLeg thigh.#"},
        {"shin", "mixamorig:%Leg DEF-shin.# calf_# J_Bip_#_LowerLeg shin.#"},
        {"foot", "mixamorig:%Foot DEF-foot.# foot_# J_Bip_#_Foot foot.#"},
        {"toe", "mixamorig:%ToeBase DEF-toe.# ball_# J_Bip_#_ToeBase toe.#"}};
    const QString letter = isLeft ? "L" : "R";
    return names[part]
        .section(' ', family, family)
        .replace('%', isLeft ? "Left" : "Right")
        .replace('#',
                 family == Person::Unreal || family == Person::Plain ? letter.toLower() : letter);
}

} // namespace

Person::Person(QRandomGenerator &random, Family family, Rest rest)
{
    const auto about = [&random](double length) {
        return anyFrom(random, 0.7 * length, 1.3 * length);
    };
    const float thigh = about(0.42);
    const float shin = about(0.42);
    const float ankle = about(0.08);
    const int root = add("root", "Armature", -1, {});
    const int hips =
        add("hips", nameIn(family, "hips", true), root, {0, ankle + shin + thigh + 0.05F, 0});
    int chest = hips;
    for (int i = 0, count = random.bounded(1, 6); i < count; ++i)
        chest = add("chest", nameIn(family, "spine", true) + QString::number(i + 1), chest,
                    {0, 0.4F / float(count), 0});
    add("head", nameIn(family, "head", true),
        add("neck", nameIn(family, "neck", true), chest, {0, 0.1F, 0}), {0, 0.1F, 0});

    const std::array lengths{about(0.15), about(0.28), about(0.26), about(0.09), about(0.13)};
    const float droop = anyFrom(random, 0, 70);
    const float spread = anyFrom(random, 0, 20);
    QHash<QString, QQuaternion> stance;
    for (const float side : {1.0F, -1.0F}) {
        const QString suffix = side > 0 ? ".l" : ".r";
        const auto bone = [&](const char *part, int parent, QVector3D offset) {
            return add(part + suffix, nameIn(family, part, side > 0), parent,
                       offset * QVector3D(side, 1, 1));
        };
        bone("goal", root, {0.7F, 1.4F, 0});
        const int arm =
            bone("upperarm", bone("collar", chest, {0.03F, 0.05F, 0}), {lengths[0], 0, 0});
        const int forearm =
            bone("forearm", bone("twist", arm, {lengths[1] / 2, 0, 0}), {lengths[1] / 2, 0, 0});
        const int hand = bone("hand", forearm, {lengths[2], 0, 0});
        bone("index", hand, {0.09F, 0, 0.02F});
        bone("middle", hand, {0.09F, 0, 0});
        bone("little", hand, {0.09F, 0, -0.02F});
        const int knee = bone("shin", bone("thigh", hips, {lengths[3], -0.05F, 0}), {0, -thigh, 0});
        bone("toe", bone("foot", knee, {0, -shin, 0}), {0, 0.02F - ankle, lengths[4]});
        stance["upperarm" + suffix] = QQuaternion::fromAxisAndAngle(0, 0, 1, -side * droop);
        stance["thigh" + suffix] = QQuaternion::fromAxisAndAngle(0, 0, 1, side * spread);
    }

    m_unit = random.bounded(2) == 0 ? 1 : 100;
    m_frame = QQuaternion::fromAxisAndAngle(1, 0, 0, random.bounded(2) == 0 ? 0 : 90);
    if (rest == Rest::Stance)
        m_frame *= QQuaternion::fromAxisAndAngle(0, 1, 0, anyFrom(random, 0, 360));
    for (const Rig::Node &part : std::as_const(m_parts)) {
        const int own = int(m_axes.size());
        const QVector3D along = part.children.isEmpty() || own == root
            ? QVector3D(1, 0, 0)
            : m_places[part.children.first()] - m_places[own];
        m_axes.append(rest == Rest::Stance ? anyTurnUpTo(random, 360)
                                           : QQuaternion::rotationTo({1, 0, 0}, along));
    }
    m_rig = *Rig::create({m_parts});
    Pose standing = posed(stance, m_places[hips]);
    standing = posed(stance, m_places[hips] - QVector3D(0, clearanceOf(standing), 0));
    for (int i = 0; i < m_parts.size(); ++i) {
        m_parts[i].rest = standing.placement(i);
        if (rest == Rest::AlongX && i != root)
            m_parts[i].rest.rotation = {};
    }
    m_rig = *Rig::create({m_parts});
}

int Person::add(const QString &role, const QString &name, int parent, QVector3D offset)
{
    const int index = int(m_parts.size());
    m_parts.append({name});
    m_parents.append(parent);
    m_places.append(m_places.value(parent) + offset);
    if (parent >= 0)
        m_parts[parent].children.append(index);
    m_nodes.insert(role, index);
    return index;
}

Pose Person::posed(const QHash<QString, QQuaternion> &turns, QVector3D hips) const
{
    Pose pose(m_rig);
    pose.setPlacement(0, {{}, m_frame * m_axes[0]});
    for (int i = 1; i < m_parts.size(); ++i) {
        const QQuaternion intoParent = m_axes[m_parents[i]].conjugated();
        const QVector3D offset = i == node("hips") ? hips : m_places[i] - m_places[m_parents[i]];
        pose.setPlacement(
            i,
            {intoParent * offset * m_unit, intoParent * turns.value(m_nodes.key(i)) * m_axes[i]});
    }
    return pose;
}

AnimationClip Person::dance(QRandomGenerator &random) const
{
    QList<Pose> poses;
    for (int frame = 0; frame < 12; ++frame) {
        QHash<QString, QQuaternion> turns;
        for (const QString &role : frame < 3 ? QStringList() : m_nodes.keys()) {
            const float bend = anyFrom(random, 0, 90);
            if (role.startsWith("forearm"))
                turns[role] =
                    QQuaternion::fromAxisAndAngle(0, 1, 0, role.endsWith('l') ? -bend : bend);
            else if (role.startsWith("shin"))
                turns[role] = QQuaternion::fromAxisAndAngle(1, 0, 0, bend / 2);
            else if (!role.startsWith("twist"))
                turns[role] =
                    anyTurnUpTo(random, role.contains("arm") || role.contains("hand") ? 80 : 25);
        }
        const QVector3D hips(0.1F * float(frame), 1, -0.2F * float(frame));
        poses.append(posed(turns, hips - QVector3D(0, clearanceOf(posed(turns, hips)), 0)));
    }
    AnimationClip clip;
    for (int i = 0; i < m_parts.size(); ++i) {
        QuaternionChannel rotation("Rotation");
        Vector3DChannel location("Location");
        for (int frame = 0; frame < poses.size(); ++frame) {
            rotation.key(frame / 32.0, poses[frame].placement(i).rotation, Interpolation::Linear);
            location.key(frame / 32.0, poses[frame].placement(i).translation,
                         Interpolation::Linear);
        }
        clip.appendChannel(rotation.node(m_rig.channelNode(i)));
        clip.appendChannel(location.node(m_rig.channelNode(i)));
    }
    clip.setRig(m_rig);
    return clip;
}

QVector3D Person::positionOf(const Pose &pose, const QString &role) const
{
    return m_frame.conjugated() * worldOf(pose, node(role)).translation() / m_unit;
}

QQuaternion Person::turnOf(const Pose &pose, const QString &role) const
{
    return m_frame.conjugated() * worldRotationOf(pose, node(role))
        * m_axes[node(role)].conjugated();
}

float Person::clearanceOf(const Pose &pose) const
{
    float lowest = 1e9;
    for (const char *role : {"foot.l", "foot.r", "toe.l", "toe.r"})
        lowest = std::min(lowest, positionOf(pose, role).y() - m_places[node(role)].y());
    return lowest;
}

float Person::legLength() const
{
    return m_places[node("thigh.l")].y() - m_places[node("foot.l")].y();
}

} // namespace Testing
