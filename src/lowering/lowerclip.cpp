#include "clip/componentnames.h"
#include "clip/sharedwork.h"
#include "clip/tracks.h"
#include "lowering/loweredclip.h"
#include "lowering/lowerednames.h"
#include "lowering/tracklowering.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// Qt 3D divides by the duration, so a clip of no length gets this one.
constexpr double ShortestDuration = 1e-4;

LoweredKeys lowerKeys(const Channel &channel, const QString &name, double length,
                      Tolerance tolerance)
{
    const double absolute = absoluteTolerance(channel, tolerance);
    const auto range = channel.type() == ChannelType::Color ? CurveLowering::Range::ZeroToOne
                                                            : CurveLowering::Range::Any;
    LoweredKeys keys;
    for (const Track &track : tracksOf(channel)) {
        if (track.isRotation() && invitesSlerp(name)) {
            if (LoweredKeys slerped = lowerForSlerp(track, length, absolute); !slerped.isEmpty())
                return slerped;
        }
        LoweredKeys separate = lowerSeparately(track, length, absolute, range);
        if (separate.isEmpty())
            return {};
        keys.append(std::move(separate));
    }

    // One key too many turns the slerp off.
    const auto asManyAsFirst = [&keys](const QList<LoweredKey> &list) {
        return list.size() == keys.first().size();
    };
    if (keys.size() == 4 && channel.type() != ChannelType::Color && invitesSlerp(name)
        && std::all_of(keys.cbegin(), keys.cend(), asManyAsFirst))
        holdUntil(keys.last(), keys.last().last().coords.x());
    return keys;
}

LoweredChannel namedChannel(const QString &name, int jointIndex, ChannelType type,
                            const LoweredKeys &keys)
{
    // Qt 3D knows upper-case letters only, and takes unnamed components in order.
    const QString letters = componentLetters(type);
    LoweredChannel channel{name, jointIndex, {}};
    for (qsizetype i = 0; i < keys.size(); ++i)
        channel.components.append(
            {letters.isEmpty() ? QString() : name + u' ' + letters[i], keys[i]});
    return channel;
}

/// Qt 3D's duration is the time of the last key of all.
void stretchTo(LoweredClip &clip, float duration)
{
    for (const LoweredChannel &channel : std::as_const(clip.channels)) {
        for (const LoweredComponent &component : channel.components) {
            if (component.keys.last().coords.x() >= duration)
                return;
        }
    }
    // Every component gains one key, so whether the channel is slerped does not change.
    for (LoweredComponent &component : clip.channels.first().components)
        holdUntil(component.keys, duration);
}

Result<LoweredClip> lowerChannels(const AnimationClip &clip, QList<LoweredName> names)
{
    const Diagnostics diagnostics = clip.validate();
    if (hasErrors(diagnostics))
        return diagnostics;

    const double length = keyTimeNear(clip.length());
    if (names.isEmpty())
        names = loweredNames(clip);
    LoweredClip lowered{clip.name(), {}};
    QList<LoweredChannel> jointCopies;
    for (qsizetype i = 0; i < names.size(); ++i) {
        const Channel &channel = clip.channels()[i];
        LoweredKeys keys = lowerKeys(channel, names[i].value, length, clip.tolerance());
        if (keys.isEmpty()) {
            Diagnostic error = tooManyKeys(channel);
            error.channel = i;
            return error;
        }
        const LoweredKeys alpha =
            channel.type() == ChannelType::Color ? LoweredKeys{keys.takeLast()} : LoweredKeys();
        lowered.channels.append(
            namedChannel(names[i].value, channel.jointIndex(), channel.type(), keys));
        if (!names[i].alpha.isEmpty() && !alpha.isEmpty())
            lowered.channels.append(namedChannel(names[i].alpha, -1, ChannelType::Number, alpha));

        // A SkeletonMapping asks by plain name and joint index, and a ChannelMapping by name alone.
        if (channel.jointIndex() >= 0 && names[i].value != channel.name()) {
            if (invitesSlerp(names[i].value) != invitesSlerp(channel.name()) && keys.size() == 4)
                keys = lowerKeys(channel, channel.name(), length, clip.tolerance());
            jointCopies.append(
                namedChannel(channel.name(), channel.jointIndex(), channel.type(), keys));
        }
    }
    lowered.channels.append(jointCopies);
    if (lowered.channels.isEmpty())
        lowered.channels.append(namedChannel(PlaceholderChannelName.toString(), -1,
                                             ChannelType::Number, {{LoweredKey()}}));
    stretchTo(lowered, float(length > 0 ? length : ShortestDuration));
    return {lowered, diagnostics};
}

} // namespace

Result<LoweredClip> lowerClip(const AnimationClip &clip, QList<LoweredName> names)
{
    return withinMemory([&] { return lowerChannels(clip, std::move(names)); });
}

} // namespace ClipKit::Internal
