#include "motion/shaping/rigreducer.h"

#include "clip/replacing.h"
#include "motion/shaping/keyreducer.h"
#include "rig/motionbound.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

// A budget is what the errors on a chain would add up to if they all pointed the same way. They
// seldom do, so the largest that holds is found by trial. These are in distances.
constexpr double LeastBudget = 1.0 / 16;
constexpr double FirstBudget = 2;
constexpr double GreatestBudget = 16;
constexpr int UsualTrialCount = 3;

struct BoundChannel
{
    qsizetype index;
    /// For a budget of one distance.
    double tolerance;
    double loosest;
    ChannelReducer reducer;
};

} // namespace

QList<std::optional<Channel>> reducedOnRig(const AnimationClip &clip, const QList<bool> &chosen,
                                           Tolerance tolerance, const Model &model)
{
    const double distance = std::exchange(tolerance.absolute, 0);
    const MotionBound bound(clip, model);
    QList<std::optional<Channel>> best(clip.channels().size());
    std::vector<BoundChannel> parts;
    for (const PoseBinding::Drive &drive : bound.binding().drives()) {
        const Channel &channel = clip.channels()[drive.channel];
        if (!chosen[drive.channel] || drive.meaning.role == ChannelMeaning::Role::Weights)
            continue;
        const double loosest =
            bound.isHeldBy(distance, drive) ? qInf() : absoluteTolerance(channel, tolerance);
        const double share = distance / bound.chainThrough(drive.node) / bound.leverOf(drive);
        parts.push_back(
            {drive.channel, share, loosest, {channel, std::min(LeastBudget * share, loosest)}});
        best[drive.channel] = channel;
    }

    double good = 0;
    double bad = qInf();
    double budget = FirstBudget;
    for (int trial = 1; !parts.empty() && budget >= LeastBudget; ++trial) {
        QList<Channel> channels = clip.channels();
        for (const BoundChannel &part : parts)
            channels[part.index] =
                part.reducer.reduced(std::min(budget * part.tolerance, part.loosest), true);
        const PoseBinding reduced(withChannels(clip, channels), clip.rig());
        const double used = bound.worstStrayOf([&](double time) { return reduced.poseAt(time); })
            / (MotionBound::Margin * distance);
        (used <= 1 ? good : bad) = budget;
        for (size_t i = 0; used <= 1 && i < parts.size(); ++i)
            best[parts[i].index] = channels[parts[i].index];
        if (good > 0
            && (trial >= UsualTrialCount || good == GreatestBudget || (used > 0.8 && used <= 1)))
            break;
        // The stray is roughly in proportion to the budget.
        budget = std::min((used <= 1 ? 0.9 : 0.8) * budget / used, GreatestBudget);
        if (budget <= good || budget >= bad)
            budget = std::sqrt(good * bad);
    }
    return best;
}

} // namespace ClipKit::Internal
