#include "formats/gltf/gltftargets.h"

#include "formats/curves.h"
#include "rig/channelmeaning.h"

#include <algorithm>
#include <map>

namespace ClipKit::Internal {
namespace {

using Role = ChannelMeaning::Role;

/// The channels that make up one target. The tracks look into them.
struct ChannelGroup
{
    Role role;
    QList<Channel> sources = {};
    Tracks tracks = {};

    /// False, changing nothing, if the channel wants a number that another has given.
    bool take(const Channel &channel, const ChannelMeaning &meaning)
    {
        const Tracks own = tracksOf(channel);
        if (meaning.role != role || (meaning.components.isEmpty() && !sources.isEmpty()))
            return false;
        Tracks merged = meaning.components.isEmpty() ? own : tracks;
        merged.resize(std::max(merged.size(), meaning.components.size()));
        for (qsizetype i = 0; i < meaning.components.size(); ++i) {
            if (meaning.components[i] < 0)
                continue;
            if (merged[i].width() > 0)
                return false;
            merged[i] = own[meaning.components[i]];
        }
        tracks = merged;
        sources.append(channel);
        return true;
    }

    /// Where a player that holds the end keys needs the first and the last one.
    std::pair<double, double> keyedRange(double length) const
    {
        double start = length;
        double end = 0;
        for (const Track &track : tracks) {
            if (track.width() == 0)
                continue;
            const bool holds =
                track.before == Extrapolation::Hold && track.keyIndexAt(track.firstTime()) == 0;
            start = std::min(start, holds ? track.firstTime() : 0);
            end = std::max(end, track.after == Extrapolation::Hold ? track.lastTime() : length);
        }
        return {start, std::min(end, length)};
    }

    /// The finest among the channels that move.
    double tolerance(Tolerance relative) const
    {
        std::optional<double> finest;
        for (const Channel &channel : sources) {
            const double own = absoluteTolerance(channel, relative);
            if (!std::ranges::all_of(tracksOf(channel), &Track::standsStill))
                finest = std::min(finest.value_or(own), own);
        }
        return finest.value_or(absoluteTolerance(sources.first(), relative));
    }
};

Role pathRoleOf(Role role)
{
    return role == Role::Euler ? Role::Rotation : role;
}

std::vector<ChannelGroup> groupsOf(const AnimationClip &clip, Writing &writing)
{
    std::vector<ChannelGroup> groups;
    std::map<std::tuple<QString, int, Role>, size_t> indices;
    for (const Channel &channel : clip.channels()) {
        const auto meaning = meaningOf(channel);
        if (!meaning) {
            writing.note("dropped channels that are no location, rotation, scale or morph weights",
                         channel);
            continue;
        }
        const int joint = channel.node().isEmpty() ? channel.jointIndex() : -1;
        const auto [entry, isNew] =
            indices.try_emplace({channel.node(), joint, pathRoleOf(meaning->role)}, groups.size());
        if (isNew)
            groups.push_back({meaning->role});
        if (!groups[entry->second].take(channel, *meaning))
            writing.note("dropped channels that animate what another one does", channel);
    }
    return groups;
}

GltfSampler samplerOf(const ChannelGroup &group, SamplerSettings settings, Tolerance tolerance,
                      Writing &writing)
{
    const Channel &first = group.sources.first();
    const KeyFrame rest(settings.start, group.role == Role::Scale ? 1 : 0);
    Tracks tracks = group.tracks;
    for (Track &track : tracks) {
        if (track.width() > 0)
            continue;
        track.components = {std::span(&rest, 1)};
        writing.note("set the axes that no channel animates to 0, or for a scale to 1", first);
    }

    Channel rotation;
    settings.tolerance = group.tolerance(tolerance);
    if (group.role == Role::Euler) {
        writing.note("approximated angles by quaternions, within the tolerance", first);
        settings.tolerance = absoluteTolerance(ChannelType::Quaternion, 0, 0, tolerance) / 2;
        Reading limits({}, {});
        rotation = Channel(first.name(), ChannelType::Quaternion,
                           rotationFromEuler(tracks, ZxyOrder, settings.start, settings.end,
                                             settings.tolerance, [&](double keys) {
                                                 limits.countKeys(keys, describe(first) + ": ");
                                             }));
        tracks = tracksOf(rotation);
    }
    const auto sampler = gltfSamplerOf(tracks, settings);
    if (!sampler)
        refuse(tooManyKeys(first).message);
    return *sampler;
}

} // namespace

QList<GltfTarget> gltfTargetsOf(const AnimationClip &clip, Writing &writing)
{
    const double length = keyTimeNear(clip.length());
    const std::vector<ChannelGroup> groups = groupsOf(clip, writing);
    // A glTF animation lasts until its last key, so one channel has to reach the length.
    bool reachesLength = std::ranges::any_of(groups, [length](const ChannelGroup &group) {
        return group.keyedRange(length).second == length;
    });

    QList<GltfTarget> targets;
    for (const ChannelGroup &group : groups) {
        const auto [start, end] = group.keyedRange(length);
        const SamplerSettings settings{.start = start,
                                       .end = std::exchange(reachesLength, true) ? end : length,
                                       .linearOnly = writing.options().linearOnly};
        const GltfSampler sampler = samplerOf(group, settings, clip.tolerance(), writing);
        targets.append(
            {group.sources.first(), &GltfPaths[size_t(pathRoleOf(group.role))], sampler});

        for (const Channel &channel : group.sources) {
            writing.noteUnrolling(channel, length);
            if (sampler.isApproximate || anyKey(channel, &KeyFrame::easing))
                writing.note("approximated curves that glTF cannot say by further keys, within "
                             "the tolerance",
                             channel);
            if (sampler.hasJumps)
                writing.note("approximated jumps by two keys that are one float apart", channel);
            writing.finished(channel);
        }
    }
    return targets;
}

} // namespace ClipKit::Internal
