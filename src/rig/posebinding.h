#pragma once

#include "rig/channelmeaning.h"
#include "rig/pose.h"

namespace ClipKit::Internal {

/// What each channel of a clip does to the poses of a rig.
class CLIPKIT_CORE_EXPORT PoseBinding
{
public:
    struct Drive
    {
        qsizetype channel;
        int node;
        ChannelMeaning meaning;
    };
    /// One of a channel's numbers, on its way to Pose::numbers().
    struct Move
    {
        qsizetype channel;
        qsizetype component;
        size_t to;
        float factor = 1;
    };
    /// A rotation that is given by angles, maybe in several channels.
    struct Turn
    {
        size_t to;
        /// For x, y and z. Where the channel is -1, the angle is the one at rest.
        std::array<Move, 3> angles;
        QVector3D rest;
    };

    PoseBinding() = default;
    PoseBinding(const AnimationClip &clip, const Rig &rig);

    const AnimationClip &clip() const { return m_clip; }
    const QList<Drive> &drives() const { return m_drives; }
    const QList<Move> &moves() const { return m_moves; }
    const QList<Turn> &turns() const { return m_turns; }
    /// By channel; -1 if it finds none. A channel can have a node and yet be no drive: a colour.
    int nodeOf(qsizetype channel) const { return m_nodes[channel]; }
    /// One for each channel that is no drive.
    const Diagnostics &warnings() const { return m_warnings; }

    /// By the exact curves. The clip must be valid.
    Pose poseAt(double seconds) const;

private:
    void addMoves(const Drive &drive, QHash<int, qsizetype> &turnOfNode);

    AnimationClip m_clip;
    Pose m_rest;
    QList<int> m_nodes;
    QList<Drive> m_drives;
    QList<Move> m_moves;
    QList<Turn> m_turns;
    Diagnostics m_warnings;
};

/// Writes Qt's Euler angles, in degrees, as a quaternion's four numbers.
CLIPKIT_CORE_EXPORT void storeEulerAngles(QVector3D angles, float *rotation);

} // namespace ClipKit::Internal
