#pragma once

#include <ClipKit/Pose>

#include <QtCore/QRandomGenerator>

namespace Testing {

/// A made-up humanoid, which knows how each of its bones lies in a true T-pose.
class Person
{
public:
    enum Family { Mixamo, Rigify, Unreal, Vrm, Plain, FamilyCount };
    enum class Rest : quint8 { Stance, AlongX };

    /// With random proportions, bone axes, stance, units, up and facing.
    Person(QRandomGenerator &random, Family family, Rest rest = Rest::Stance);

    const ClipKit::Rig &rig() const { return m_rig; }
    /// By a plain name such as "forearm.l".
    int node(const QString &role) const { return m_nodes.value(role, -1); }

    /// A T-pose, and then random poses on which the lower foot stays on the floor.
    ClipKit::AnimationClip dance(QRandomGenerator &random) const;

    // With y up and +z ahead, in metres.
    QVector3D positionOf(const ClipKit::Pose &pose, const QString &role) const;
    /// How the bone has turned from the T-pose.
    QQuaternion turnOf(const ClipKit::Pose &pose, const QString &role) const;
    /// Of the lowest ankle or toe, above its height in the T-pose.
    float clearanceOf(const ClipKit::Pose &pose) const;
    float legLength() const;

private:
    int add(const QString &role, const QString &name, int parent, QVector3D offset);
    /// `turns` are by role, each relative to the parent and in the T-pose's axes.
    ClipKit::Pose posed(const QHash<QString, QQuaternion> &turns, QVector3D hips) const;

    QList<ClipKit::Rig::Node> m_parts;
    QList<int> m_parents;
    QHash<QString, int> m_nodes;
    /// In the T-pose.
    QList<QVector3D> m_places;
    QList<QQuaternion> m_axes;
    /// Into the file's space.
    QQuaternion m_frame;
    float m_unit = 1;
    ClipKit::Rig m_rig;
};

} // namespace Testing
