#include "motion/shaping/simplify.h"

#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "clip/validation.h"
#include "motion/shaping/keyreducer.h"

#include <algorithm>

namespace ClipKit {
namespace {

using namespace Internal;

Channel withFewerKeys(const Channel &channel, Tolerance tolerance)
{
    const double absolute = absoluteTolerance(channel, tolerance);
    const Tracks tracks = tracksOf(channel);
    QList<ChannelComponent> components = channel.components();
    const qsizetype groupSize = haveSameKeyTimes(components) ? tracks.size() : 1;
    bool changed = false;
    for (qsizetype first = 0; first < tracks.size(); first += groupSize) {
        const auto keys = reducedKeys(
            Tracks(tracks.begin() + first, tracks.begin() + first + groupSize), absolute);
        qsizetype saved = 0;
        for (qsizetype i = 0; i < keys.size(); ++i)
            saved += components[first + i].keyFrames().size() - keys[i].size();
        for (qsizetype i = 0; saved > 0 && i < keys.size(); ++i)
            components[first + i].setKeyFrames(keys[i]);
        changed = changed || saved > 0;
    }
    return changed ? withComponents(channel, components) : channel;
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

    QList<Channel> channels;
    for (const Channel &channel : clip.channels())
        channels.append(
            withOneKeyIfStill(withFewerKeys(channel, tolerance.value_or(clip.tolerance()))));
    return {withChannels(clip, channels), diagnostics};
}

} // namespace ClipKit
