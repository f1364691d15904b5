#include "motion/shaping/simplify.h"

#include "clip/replacing.h"
#include "clip/validation.h"
#include "motion/shaping/channelchoice.h"
#include "motion/shaping/keyreducer.h"
#include "motion/shaping/rigreducer.h"
#include "motion/shaping/simplifying.h"
#include "rig/samemodel.h"

#include <algorithm>

namespace ClipKit {
namespace {

using namespace Internal;

bool isAllStraight(const Channel &channel)
{
    const auto isStraight = [&channel](const KeyFrame &key) {
        return !key.easing()
            && key.interpolation().value_or(channel.interpolation()) != Interpolation::Bezier;
    };
    return std::ranges::all_of(channel.components(), [&](const ChannelComponent &component) {
        return std::ranges::all_of(component.keyFrames(), isStraight);
    });
}

/// A distance is a promise, so it gets keys that every format holds without a second fit.
Channel withFewerKeys(const Channel &channel, Tolerance tolerance, bool isOfRig = false)
{
    const double absolute = absoluteTolerance(channel, tolerance);
    const ChannelReducer reducer(channel, absolute);
    const bool isStraight = isAllStraight(channel);
    // A rig's straight channels play together in one step, which a curve would have to leave.
    if (tolerance.absolute > 0 || (isStraight && isOfRig))
        return reducer.reduced(absolute, true);
    // Compiled, a curve's key takes the room of this many straight ones.
    const qsizetype cost = channel.type() == ChannelType::Quaternion ? 8 : 4;
    const Channel curved = reducer.reduced(absolute, false);
    return isStraight && cost * curved.keyFrameCount() > channel.keyFrameCount()
        ? reducer.reduced(absolute, true)
        : curved;
}

Channel withOneKeyIfStill(const Channel &channel)
{
    const Tracks tracks = tracksOf(channel);
    if (!std::all_of(tracks.begin(), tracks.end(), std::mem_fn(&Track::standsStill)))
        return channel;
    QList<ChannelComponent> components = channel.components();
    for (ChannelComponent &component : components) {
        const KeyFrame first = component.keyFrames().first();
        if (component.keyFrames().size() > 1)
            component.setKeyFrames({{first.time(), first.value(), Interpolation::Linear}});
    }
    return withComponents(channel, components);
}

Diagnostics checkTolerance(Tolerance tolerance)
{
    return errorsOf(tolerance, QStringLiteral("cannot simplify: "));
}

Result<AnimationClip> simplifiedWhere(const AnimationClip &clip, const QList<bool> &chosen,
                                      Tolerance allowed, const Model &model)
{
    const Diagnostics diagnostics = clip.validate() + checkTolerance(allowed);
    if (hasErrors(diagnostics))
        return diagnostics;

    QList<std::optional<Channel>> onRig;
    if (allowed.absolute > 0 && !clip.rig().isNull()) {
        onRig = reducedOnRig(clip, chosen, allowed, model);
        allowed.absolute = 0;
    }
    QList<Channel> channels = clip.channels();
    for (qsizetype i = 0; i < channels.size(); ++i) {
        const std::optional<Channel> reduced = onRig.value(i);
        if (chosen[i])
            channels[i] = withOneKeyIfStill(
                reduced ? *reduced : withFewerKeys(channels[i], allowed, !clip.rig().isNull()));
    }
    AnimationClip result = withChannels(clip, channels);
    // Or an export would spend keys on following the simplified curves more closely than that.
    if (!chosen.contains(false)) {
        result.setTolerance({std::max(allowed.value, clip.tolerance().value),
                             std::max(allowed.angle, clip.tolerance().angle),
                             clip.tolerance().absolute});
    }
    return {result, diagnostics};
}

} // namespace

Result<Channel> simplified(const Channel &channel, Tolerance tolerance)
{
    const Diagnostics diagnostics = channel.validate() + checkTolerance(tolerance);
    if (hasErrors(diagnostics))
        return diagnostics;
    return withinMemory([&] { return Result(withFewerKeys(channel, tolerance), diagnostics); });
}

Result<AnimationClip> simplified(const AnimationClip &clip, std::optional<Tolerance> tolerance)
{
    return simplified(clip, tolerance.value_or(clip.tolerance()), Model());
}

Result<AnimationClip> simplified(const AnimationClip &clip, Tolerance tolerance, const Model &model)
{
    return withinMemory([&] {
        return simplifiedWhere(clip, QList<bool>(clip.channels().size(), true), tolerance, model);
    });
}

Shared<AnimationClip> Internal::sharedSimplified(const AnimationClip &clip, Tolerance tolerance,
                                                 const Model &model, const QString &channel,
                                                 const QString &node)
{
    const auto simplify = [&]() -> Result<AnimationClip> {
        const auto indices = chooseChannels(clip, channel, node);
        if (!indices)
            return Diagnostic::error("cannot simplify: " + indices.errorString());
        QList<bool> chosen(clip.channels().size());
        for (const qsizetype index : *indices)
            chosen[index] = true;
        return simplifiedWhere(clip, chosen, tolerance, model);
    };
    return sharedWork<AnimationClip>(std::tuple(tolerance, channel, node, SameModel{model}, clip),
                                     [&] { return withinMemory(simplify); });
}

} // namespace ClipKit
