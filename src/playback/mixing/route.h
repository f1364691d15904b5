#pragma once

#include "playback/mixing/frame.h"
#include "playback/targets/channeltarget.h"
#include "rig/posebinding.h"

namespace ClipKit::Internal {

/// How a cursor's floats get into a frame.
class Route
{
public:
    /// A place that a channel animates.
    struct Reach
    {
        qsizetype channel;
        Frame::Place place;
    };
    static constexpr uint32_t NoAngle = ~0U;

    /// `from` is among the cursor's floats.
    void add(qsizetype channel, uint32_t from, Frame::Place to, float factor = 1);
    void addAngles(qsizetype channel, std::array<uint32_t, 3> from, uint32_t to, QVector3D rest);
    /// For a move of a pose that has this many nodes.
    void add(const PoseBinding::Move &move, const Program &program, int nodeCount);

    /// Writes the program's constants to `base`, and leaves only what moves to apply(), in as few
    /// steps as it can.
    void settleConstants(const Program &program, Frame &base);
    void apply(const float *values, Frame &frame) const;

    bool hasAngles() const { return !m_angles.empty(); }
    const std::vector<Reach> &reach() const { return m_reach; }

private:
    struct Copy
    {
        uint32_t from;
        uint32_t to;
    };
    struct ScaledCopy
    {
        uint32_t from;
        uint32_t to;
        float factor;
    };
    struct Angles
    {
        std::array<uint32_t, 3> from;
        uint32_t to;
        QVector3D rest;
    };

    std::vector<Copy> m_turns;
    std::vector<Copy> m_vectors;
    std::vector<ScaledCopy> m_numbers;
    std::vector<Angles> m_angles;
    std::vector<Reach> m_reach;
};

/// A clip bound to a rig. All the players of that pair share one.
struct RigRoute
{
    /// The rest pose, with the clip's constants.
    Frame base;
    Route route;
    /// By channel.
    QList<bool> takes;

    /// It leaves out the channels that are about the target or have one of their own.
    static std::shared_ptr<const RigRoute> of(const std::shared_ptr<const Program> &program,
                                              const QList<ChannelTarget> &ownTargets,
                                              const Rig &rig);

private:
    // They keep the addresses that the route is known by from being used again.
    std::shared_ptr<const Program> m_program;
    Rig m_rig;
};

/// Copy between a pose and the start of a frame that is long enough.
void copyPose(const Pose &pose, Frame &frame);
void copyPose(const Frame &frame, Pose &pose);

} // namespace ClipKit::Internal
