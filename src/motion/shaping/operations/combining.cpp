#include "clip/choices.h"
#include "clip/replacing.h"
#include "clip/validation.h"
#include "curve/keywriter.h"
#include "motion/shaping/operations/channelblend.h"
#include "motion/shaping/operations/clipoperations.h"
#include "motion/shaping/operations/rewriting.h"

#include <algorithm>
#include <map>

namespace ClipKit {
namespace {

using namespace Internal;

/// One channel as each of two clips has it. Either may be null.
struct ChannelPair
{
    const Channel *first = nullptr;
    const Channel *second = nullptr;

    const Channel &either() const { return first ? *first : *second; }
};

/// The first clip's channels in order, and then those that only the second has.
QList<ChannelPair> pairChannels(const AnimationClip &first, const AnimationClip &second)
{
    QList<ChannelPair> pairs;
    std::map<ChannelIdentity, qsizetype> indices;
    for (const Channel &channel : first.channels()) {
        indices[identityOf(channel)] = pairs.size();
        pairs.append({&channel, nullptr});
    }
    for (const Channel &channel : second.channels()) {
        if (const auto found = indices.find(identityOf(channel)); found != indices.end())
            pairs[found->second].second = &channel;
        else
            pairs.append({nullptr, &channel});
    }
    return pairs;
}

Tolerance finerTolerance(const AnimationClip &a, const AnimationClip &b)
{
    return {std::min(a.tolerance().value, b.tolerance().value),
            std::min(a.tolerance().angle, b.tolerance().angle),
            std::min(a.tolerance().absolute, b.tolerance().absolute)};
}

/// `second` starts `delay` seconds into the result. `combine` makes a channel of each pair.
template<typename Combine>
Result<AnimationClip> combineClips(const AnimationClip &first, const AnimationClip &second,
                                   double delay, Combine combine)
{
    if (const Diagnostics faults = first.validate() + second.validate(); hasErrors(faults))
        return faults;
    QList<Channel> channels;
    for (const ChannelPair &pair : pairChannels(first, second)) {
        if (pair.first && pair.second && kindOfChannel(*pair.first) != kindOfChannel(*pair.second))
            return Diagnostic::error(
                QStringLiteral("%1: it is a %2 in the first clip but a %3 in the second")
                    .arg(describe(*pair.first), kindOfChannel(*pair.first),
                         kindOfChannel(*pair.second)));
        std::array own{pair.either(), pair.second ? *pair.second : pair.either()};
        shareChoices(own[0], own[1]);
        const Result<Channel> channel = combine(
            ChannelPair{pair.first ? own.data() : nullptr, pair.second ? &own[1] : nullptr});
        if (!channel)
            return channel.diagnostics();
        channels.append(*channel);
    }

    QList<Marker> markers = first.markers();
    for (const Marker &marker : second.markers()) {
        const Marker moved{marker.name, marker.time + delay, marker.value};
        if (!first.markers().contains(moved))
            markers.append(moved);
    }
    AnimationClip result = first;
    result.setMarkers(markers);
    if (result.rig().isNull())
        result.setRig(second.rig());
    result.setTolerance(finerTolerance(first, second));
    return finishedClip(result, channels, std::max(first.length(), delay + second.length()));
}

Result<Channel> oneAfterTheOther(const ChannelPair &pair, double firstLength, double secondLength,
                                 Tolerance tolerance)
{
    double absolute = qInf();
    for (const Channel *channel : {pair.first, pair.second}) {
        // A channel that stands still has no range, and nothing to fit either.
        const Tracks tracks = channel ? tracksOf(*channel) : Tracks();
        if (!std::all_of(tracks.begin(), tracks.end(), std::mem_fn(&Track::standsStill)))
            absolute = std::min(absolute, absoluteTolerance(*channel, tolerance));
    }
    if (std::isinf(absolute))
        absolute = absoluteTolerance(pair.either(), tolerance);

    const Tracks early = pair.first ? tracksOf(*pair.first) : Tracks();
    const Tracks late = pair.second ? tracksOf(*pair.second) : Tracks();
    QList<QList<KeyFrame>> keys;
    for (qsizetype i = 0; i < std::max(early.size(), late.size()); ++i) {
        KeyWriter writer(absolute);
        const SpanSink writeEarly = [&](const Span &span) {
            if (!pair.second || span.start() < span.end()) // the second clip has the instant
                writer.append(span);
        };
        if (pair.first
            && !walkMoved(early[i], 0, firstLength, 0, firstLength, absolute, writeEarly))
            return tooManyKeys(*pair.first);
        if (pair.second
            && !walkMoved(late[i], 0, secondLength, firstLength, firstLength + secondLength,
                          absolute, writer.sink()))
            return tooManyKeys(*pair.second);
        keys += writer.keys();
    }
    return withHeldKeys(pair.either(), keys);
}

/// What a layer is added to where the base lacks its channel: zero, or no rotation.
Channel neutralChannel(const Channel &model)
{
    QList<QList<KeyFrame>> keys(model.components().size(), {KeyFrame(0, 0)});
    if (model.type() == ChannelType::Quaternion)
        keys[0] = {KeyFrame(0, 1)};
    return withHeldKeys(model, keys);
}

Result<AnimationClip> blendClips(const AnimationClip &first, const AnimationClip &second,
                                 BlendRule rule)
{
    constexpr double LargestWeight = 1e6;
    if (std::isnan(rule.weight) || std::abs(rule.weight) > LargestWeight)
        return Diagnostic::error(QStringLiteral("the weight is %1; it must be within %2 of 0")
                                     .arg(rule.weight)
                                     .arg(LargestWeight));
    const double length = std::max(first.length(), second.length());
    return combineClips(first, second, 0, [&](const ChannelPair &pair) -> Result<Channel> {
        const bool mixes = rule.kind == BlendRule::Kind::Mix;
        if (!pair.second || (!pair.first && (mixes || rule.weight == 1)))
            return pair.either();
        if (pair.second->isDiscrete())
            return rule.weight >= 0.5 ? *pair.second : pair.either();
        return blendedChannel(pair.first ? *pair.first : neutralChannel(*pair.second), *pair.second,
                              rule, length, finerTolerance(first, second));
    });
}

} // namespace

Result<AnimationClip> appended(const AnimationClip &first, const AnimationClip &second)
{
    const double firstLength = first.length();
    const double secondLength = second.length();
    return combineClips(first, second, firstLength, [&](const ChannelPair &pair) {
        return oneAfterTheOther(pair, firstLength, secondLength, finerTolerance(first, second));
    });
}

Result<AnimationClip> merged(const AnimationClip &first, const AnimationClip &second)
{
    return combineClips(first, second, 0, [](const ChannelPair &pair) -> Result<Channel> {
        if (pair.first && pair.second)
            return Diagnostic::error(describe(*pair.first)
                                     + ": both clips have it; rename one, or mix or add the clips");
        return pair.either();
    });
}

Result<AnimationClip> mixed(const AnimationClip &first, const AnimationClip &second, double weight)
{
    return blendClips(first, second, {BlendRule::Kind::Mix, weight});
}

Result<AnimationClip> added(const AnimationClip &base, const AnimationClip &layer, double weight)
{
    return blendClips(base, layer, {BlendRule::Kind::Add, weight});
}

} // namespace ClipKit
