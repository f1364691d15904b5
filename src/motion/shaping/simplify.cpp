#include "motion/shaping/simplify.h"

#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "clip/validation.h"
#include "motion/shaping/keyreducer.h"
#include "motion/shaping/rigreducer.h"

#include <algorithm>

namespace ClipKit {
namespace {

using namespace Internal;

Channel withFewerKeys(const Channel &channel, double absolute, bool linearOnly)
{
    const Tracks tracks = tracksOf(channel);
    QList<ChannelComponent> components = channel.components();
    const qsizetype groupSize = haveSameKeyTimes(components) ? tracks.size() : 1;
    bool changed = false;
    for (qsizetype first = 0; first < tracks.size(); first += groupSize) {
        const auto keys =
            reducedKeys(Tracks(tracks.begin() + first, tracks.begin() + first + groupSize),
                        absolute, linearOnly);
        qsizetype saved = 0;
        for (qsizetype i = 0; i < keys.size(); ++i)
            saved += components[first + i].keyFrames().size() - keys[i].size();
        for (qsizetype i = 0; saved > 0 && i < keys.size(); ++i)
            components[first + i].setKeyFrames(keys[i]);
        changed = changed || saved > 0;
    }
    return changed ? withComponents(channel, components) : channel;
}

/// A distance is a promise, so it gets keys that every format holds without a second fit.
Channel withFewerKeys(const Channel &channel, Tolerance tolerance)
{
    return withFewerKeys(channel, absoluteTolerance(channel, tolerance), tolerance.absolute > 0);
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

} // namespace

Result<Channel> simplified(const Channel &channel, Tolerance tolerance)
{
    const Diagnostics diagnostics = channel.validate() + checkTolerance(tolerance);
    if (hasErrors(diagnostics))
        return diagnostics;
    return {withFewerKeys(channel, tolerance), diagnostics};
}

Result<AnimationClip> simplified(const AnimationClip &clip, std::optional<Tolerance> tolerance)
{
    const Diagnostics diagnostics =
        clip.validate() + checkTolerance(tolerance.value_or(Tolerance()));
    if (hasErrors(diagnostics))
        return diagnostics;

    Tolerance allowed = tolerance.value_or(clip.tolerance());
    QList<std::optional<Channel>> onRig;
    if (allowed.absolute > 0 && !clip.rig().isNull()) {
        onRig = reducedOnRig(clip, std::exchange(allowed.absolute, 0),
                             [](const Channel &channel, double absolute) {
                                 return withFewerKeys(channel, absolute, true);
                             });
    }
    QList<Channel> channels;
    for (const Channel &channel : clip.channels()) {
        const std::optional<Channel> reduced = onRig.value(channels.size());
        channels.append(withOneKeyIfStill(reduced ? *reduced : withFewerKeys(channel, allowed)));
    }
    AnimationClip result = withChannels(clip, channels);
    // Or an export would spend keys on following the simplified curves more closely than that.
    result.setTolerance({std::max(allowed.value, clip.tolerance().value),
                         std::max(allowed.angle, clip.tolerance().angle),
                         clip.tolerance().absolute});
    return {result, diagnostics};
}

} // namespace ClipKit
