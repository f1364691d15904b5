#pragma once

#include "rig/channelmeaning.h"
#include "rig/pose.h"
#include "rig/route.h"

#include <functional>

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
    PoseBinding() = default;
    PoseBinding(const AnimationClip &clip, const Rig &rig);

    const AnimationClip &clip() const { return m_clip; }
    const QList<Drive> &drives() const { return m_drives; }
    const Rig &rig() const { return m_rest.rig(); }
    /// By channel; -1 if it finds none. A channel can have a node and yet be no drive: a colour.
    int nodeOf(qsizetype channel) const { return m_nodes[channel]; }
    /// One for each channel that is no drive.
    const Diagnostics &warnings() const { return m_warnings; }

    /// Where each channel starts, and then where the last ends, if their numbers stand in a row.
    std::vector<uint32_t> firsts() const;
    /// Adds each channel to its route, if it has one. Its numbers come from `firsts`, and go to a
    /// pose that starts at `offset`.
    void addTo(const std::function<Route *(qsizetype channel)> &routeOf,
               std::span<const uint32_t> firsts, uint32_t offset = 0) const;
    void addTo(Route &route, std::span<const uint32_t> firsts, const QList<bool> &takes,
               uint32_t offset = 0) const
    {
        addTo([&](qsizetype channel) { return takes[channel] ? &route : nullptr; }, firsts, offset);
    }

    /// By the exact curves. The clip must be valid.
    Pose poseAt(double seconds) const;

private:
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

    void addMoves(const Drive &drive, QHash<int, qsizetype> &turnOfNode);

    AnimationClip m_clip;
    Pose m_rest;
    QList<int> m_nodes;
    QList<Drive> m_drives;
    QList<Move> m_moves;
    QList<Turn> m_turns;
    Diagnostics m_warnings;
    /// From numbers that lie as firsts() says.
    Route m_route;
};

} // namespace ClipKit::Internal
