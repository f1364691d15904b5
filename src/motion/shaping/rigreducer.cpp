#include "motion/shaping/rigreducer.h"

#include "clip/replacing.h"
#include "rig/posebinding.h"

#include <QtCore/QtMath>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

using Role = ChannelMeaning::Role;

/// The times of the keys, and two between each pair: both clips are smooth from key to key.
std::vector<double> probeTimesOf(const AnimationClip &clip)
{
    std::vector<double> keyed{0, clip.length()};
    for (const Channel &channel : clip.channels()) {
        for (const ChannelComponent &component : channel.components()) {
            for (const KeyFrame &key : component.keyFrames())
                keyed.push_back(key.time());
        }
        std::ranges::sort(keyed);
        keyed.erase(std::unique(keyed.begin(), keyed.end()), keyed.end());
    }
    std::vector<double> times{0};
    for (const double next : keyed) {
        const double start = times.back();
        const int steps = next > start ? std::clamp(int((next - start) * 90), 3, 30) : 0;
        for (int step = 1; step <= steps; ++step)
            times.push_back(std::lerp(start, next, double(step) / steps));
    }
    return times;
}

class RigReducer
{
public:
    explicit RigReducer(const AnimationClip &clip)
        : m_clip(clip),
          m_rig(clip.rig()),
          m_binding(clip, m_rig),
          m_times(probeTimesOf(clip)),
          m_reach(size_t(m_rig.nodeCount())),
          m_parentScale(m_reach.size(), 0),
          m_smallestScale(m_reach.size(), 1)
    {
        measure();
        countChains();
    }

    /// If every error on a chain were to point the same way, they would add up to `budget`.
    QList<std::optional<Channel>> reduced(double budget, const ChannelReducer &reduce) const
    {
        QList<std::optional<Channel>> channels(m_clip.channels().size());
        for (const auto &[channel, node, meaning] : m_binding.drives()) {
            const auto i = size_t(node);
            const double lever = meaning.role == Role::Translation ? m_parentScale[i]
                : meaning.role == Role::Scale                      ? m_reach[i] / m_smallestScale[i]
                : meaning.role == Role::Euler                      ? qDegreesToRadians(m_reach[i])
                                                                   : m_reach[i];
            if (meaning.role != Role::Weights && lever > 0)
                channels[channel] = reduce(m_clip.channels()[channel], budget / m_chain[i] / lever);
        }
        return channels;
    }

    double worstErrorOf(const QList<std::optional<Channel>> &reduced) const
    {
        QList<Channel> channels = m_clip.channels();
        for (qsizetype i = 0; i < channels.size(); ++i)
            channels[i] = reduced[i].value_or(channels[i]);
        const PoseBinding binding(withChannels(m_clip, channels), m_rig);
        std::vector<Affine> world(m_reach.size());
        auto exact = m_positions.begin();
        float worst = 0;
        for (const double time : m_times) {
            computeWorld(binding.poseAt(time), world);
            for (const Affine &node : world)
                worst = std::max(worst, node.translation().distanceToPoint(*exact++));
        }
        return worst;
    }

private:
    void measure()
    {
        std::vector<Affine> world(m_reach.size());
        for (const double time : m_times) {
            const Pose pose = m_binding.poseAt(time);
            computeWorld(pose, world);
            for (int node = 0; node < m_rig.nodeCount(); ++node) {
                const auto i = size_t(node);
                const QVector3D at = m_positions.emplace_back(world[i].translation());
                const int parent = m_rig.parentOf(node);
                const QVector3D above = parent < 0
                    ? QVector3D(1, 1, 1)
                    : Placement::fromMatrix(world[size_t(parent)].toMatrix()).scale;
                for (int axis = 0; axis < 3; ++axis) {
                    m_parentScale[i] = std::max(m_parentScale[i], double(std::abs(above[axis])));
                    m_smallestScale[i] =
                        std::clamp(double(std::abs(pose.placement(node).scale[axis])), 1e-3,
                                   m_smallestScale[i]);
                }
                for (int top = parent; top >= 0; top = m_rig.parentOf(top))
                    m_reach[size_t(top)] =
                        std::max(m_reach[size_t(top)],
                                 double(at.distanceToPoint(world[size_t(top)].translation())));
            }
        }
        // A fingertip moves no node, but it does move skin, taken to be as long as the bone before.
        for (const int node : m_rig.order()) {
            const int parent = m_rig.parentOf(node);
            if (parent >= 0 && m_reach[size_t(node)] == 0) {
                const double own =
                    m_positions[size_t(node)].distanceToPoint(m_positions[size_t(parent)]);
                m_reach[size_t(node)] = own > 0 ? own : m_reach[size_t(parent)];
            }
        }
    }

    /// The animated nodes on the longest chain through each node.
    void countChains()
    {
        std::vector<int> own(m_reach.size());
        for (const PoseBinding::Drive &drive : m_binding.drives())
            own[size_t(drive.node)] = 1;
        m_chain = own;
        for (const int node : m_rig.order()) {
            if (const int parent = m_rig.parentOf(node); parent >= 0)
                m_chain[size_t(node)] += m_chain[size_t(parent)];
        }
        for (auto node = m_rig.order().rbegin(); node != m_rig.order().rend(); ++node) {
            if (const int parent = m_rig.parentOf(*node); parent >= 0)
                m_chain[size_t(parent)] = std::max(m_chain[size_t(parent)], m_chain[size_t(*node)]);
        }
    }

    const AnimationClip &m_clip;
    const Rig &m_rig;
    PoseBinding m_binding;
    std::vector<double> m_times;
    /// Of each node at each time.
    std::vector<QVector3D> m_positions;
    // By node: how far what hangs from it gets, and what turns its own units into the rig's.
    std::vector<double> m_reach;
    std::vector<double> m_parentScale;
    std::vector<double> m_smallestScale;
    std::vector<int> m_chain;
};

} // namespace

QList<std::optional<Channel>> reducedOnRig(const AnimationClip &clip, double distance,
                                           const ChannelReducer &reduce)
{
    const RigReducer reducer(clip);
    QList<std::optional<Channel>> best(clip.channels().size());
    for (const PoseBinding binding(clip, clip.rig());
         const PoseBinding::Drive &drive : binding.drives()) {
        if (drive.meaning.role != Role::Weights)
            best[drive.channel] = clip.channels()[drive.channel];
    }
    // Errors seldom point the same way, so the largest budget that holds is found by trial.
    // The margin is for what lies between the probes.
    double good = distance / 4;
    double bad = 16 * distance;
    for (int trial = 0; trial < 5; ++trial) {
        const double budget = std::sqrt(good * bad);
        const auto channels = reducer.reduced(budget, reduce);
        const bool holds = reducer.worstErrorOf(channels) <= 0.95 * distance;
        (holds ? good : bad) = budget;
        for (qsizetype i = 0; holds && i < best.size(); ++i)
            best[i] = channels[i] ? channels[i] : best[i];
    }
    return best;
}

} // namespace ClipKit::Internal
