#include "ClipKit/nesting/composition.h"

#include "clip/replacing.h"
#include "clip/validation.h"
#include "motion/timeline/handover.h"
#include "porting/quickobjects.h"

#include <map>
#include <set>

namespace ClipKit::Qml {
namespace {

using Internal::ChannelIdentity;

/// What a channel moves, as far as that is known before it is played.
using ChannelAddress = std::pair<const QObject *, ChannelIdentity>;

ChannelAddress addressOfChannel(const Channel &channel, const ChannelTarget &target)
{
    const QString node = target.node.value_or(channel.node());
    const QString &name = target.property.isEmpty() ? channel.name() : target.property;
    return {target.object,
            {node, Internal::portedChannelName(name), node.isEmpty() ? channel.jointIndex() : -1}};
}

/// For each channel of the result, the indices of its parts. Two plain channels stay two, unless a
/// nested clip moves the same thing.
QList<QList<qsizetype>> partsByChannel(const QList<Channel> &channels,
                                       const QList<ChannelTarget> &targets,
                                       const QList<std::optional<Internal::Entrance>> &entrances)
{
    std::map<ChannelAddress, qsizetype> nested;
    for (qsizetype i = 0; i < channels.size(); ++i) {
        if (entrances[i])
            nested.try_emplace(addressOfChannel(channels[i], targets[i]), -1);
    }
    QList<QList<qsizetype>> groups;
    for (qsizetype i = 0; i < channels.size(); ++i) {
        const auto found = nested.find(addressOfChannel(channels[i], targets[i]));
        if (found != nested.end() && found->second >= 0) {
            groups[found->second].append(i);
            continue;
        }
        if (found != nested.end())
            found->second = groups.size();
        groups.append(QList{i});
    }
    return groups;
}

bool isNested(const ChannelSource &source, const ClipContent &content)
{
    return !content.entrances.isEmpty() || !source.innerClips().isEmpty();
}

/// Puts each target's name before the nodes of its channels, where they could be confused.
void nameTargets(QList<Channel> &channels, QList<ChannelTarget> &targets, bool hasNestedClips)
{
    std::map<ChannelIdentity, const QObject *> owners;
    std::set<ChannelIdentity> clashes;
    bool hasSeveral = false;
    for (qsizetype i = 0; i < channels.size(); ++i) {
        const ChannelIdentity identity = Internal::identityOf(channels[i]);
        if (owners.try_emplace(identity, targets[i].object).first->second != targets[i].object)
            clashes.insert(identity);
        hasSeveral = hasSeveral || targets[i].object != targets.first().object;
    }
    if (!hasSeveral || (clashes.empty() && !hasNestedClips))
        return;

    QList<qsizetype> named;
    QObjectList objects;
    QSet<QString> taken;
    for (qsizetype i = 0; i < channels.size(); ++i) {
        const bool hasNodeOfItsOwn = !targets[i].node && !channels[i].node().isEmpty()
            && !clashes.contains(Internal::identityOf(channels[i]));
        if (!targets[i].object || hasNodeOfItsOwn) {
            taken.insert(channels[i].node());
        } else {
            named.append(i);
            objects.append(targets[i].object);
        }
    }
    const QHash<QObject *, QString> names = Internal::distinctNames(objects, taken);
    for (const qsizetype i : std::as_const(named)) {
        QString node = targets[i].node.value_or(channels[i].node());
        targets[i].node = node;
        if (node.isEmpty() && channels[i].jointIndex() >= 0)
            node = QStringLiteral("#%1").arg(channels[i].jointIndex());
        channels[i].setNode(Internal::nodeBelow(names.value(targets[i].object), node));
    }
}

} // namespace

void Composition::note(const ClipContent &content)
{
    for (qsizetype i = 0; i < content.channels.size(); ++i)
        m_entrances.append(content.entrances.isEmpty() ? std::nullopt
                                                       : std::optional(content.entrances[i]));
    if (m_rig.isNull())
        m_rig = content.rig;
    m_isLoading = m_isLoading || content.isLoading;
}

Diagnostics Composition::apply(AnimationClip &clip, QList<ChannelTarget> &targets,
                               QList<const ChannelSource *> &sources) const
{
    if (m_entrances.isEmpty())
        return {};
    const double length = clip.length();
    const auto join = [&](const QList<qsizetype> &group) -> Result<Channel> {
        if (group.size() == 1 && !m_entrances[group.first()])
            return clip.channels()[group.first()];
        QList<Internal::ChannelPart> parts;
        for (const qsizetype index : group) {
            const Channel &channel = clip.channels()[index];
            if (m_entrances[index]) {
                parts.append({channel, *m_entrances[index]});
                continue;
            }
            Diagnostics faults = channel.validate();
            for (Diagnostic &fault : faults)
                fault.channel = index;
            if (hasErrors(faults))
                return faults;
            const double start = channel.startTime();
            parts.append({channel, {start, 0, channel.valueAt(start)}});
        }
        const Result<Channel> joined = Internal::handedOver(parts, length, clip.tolerance());
        if (!joined)
            return Diagnostic{Diagnostic::Severity::Error, joined.errorString(), group.last()};
        return joined;
    };

    QList<Channel> channels;
    QList<ChannelTarget> newTargets;
    QList<const ChannelSource *> newSources;
    for (const QList<qsizetype> &group : partsByChannel(clip.channels(), targets, m_entrances)) {
        const Result<Channel> channel = join(group);
        if (!channel)
            return channel.diagnostics();
        // The name and the node go with the target, so both are the first part's.
        channels.append(*channel);
        if (group.size() > 1) {
            channels.last().setName(clip.channels()[group.first()].name());
            channels.last().setNode(clip.channels()[group.first()].node());
        }
        newTargets.append(targets[group.first()]);
        newSources.append(sources[group.first()]);
    }
    nameTargets(channels, newTargets,
                std::ranges::any_of(m_entrances, [](const auto &own) { return own.has_value(); }));
    clip = Internal::withChannels(clip, channels);
    clip.setRig(m_rig);
    targets = newTargets;
    sources = newSources;
    return {};
}

Internal::WrittenClip writtenOf(const AnimationClip &base, const ClipParts &parts,
                                const QList<Marker> &markers)
{
    QList<Channel> channels = base.channels();
    QList<ChannelTarget> targets(channels.size());
    QList<Marker> all = base.markers();
    Internal::WrittenClip written{base, QObjectList(channels.size())};
    for (const auto &[source, content] : parts) {
        if (isNested(*source, content))
            continue;
        channels += content.channels;
        targets += content.targets;
        targets.resize(channels.size());
        written.sources.resize(channels.size(), source);
        all += content.markers;
    }
    nameTargets(channels, targets, false);
    written.clip.setChannels(channels);
    written.clip.setMarkers(all + markers);
    return written;
}

void tune(const std::function<AnimationClip(const AnimationClip &)> &tuning, AnimationClip &base,
          ClipParts &parts, QList<Marker> &markers)
{
    const AnimationClip written = writtenOf(base, parts, markers).clip;
    const AnimationClip tuned = tuning(written);
    markers = tuned.markers();
    base.setMarkers({});
    base.setLength(tuned.explicitLength());
    if (parts.isEmpty()) {
        base.setChannels(tuned.channels());
        return;
    }
    std::map<ChannelIdentity, Channel> left;
    for (const Channel &channel : tuned.channels())
        left.emplace(Internal::identityOf(channel), channel);
    qsizetype next = 0;
    for (auto &[source, content] : parts) {
        if (isNested(*source, content))
            continue;
        const ClipContent given = std::exchange(content,
                                                {.channels = {},
                                                 .length = content.length,
                                                 .rig = content.rig,
                                                 .isLoading = content.isLoading});
        for (qsizetype i = 0; i < given.channels.size(); ++i) {
            if (const auto found = left.extract(Internal::identityOf(written.channels()[next++]))) {
                content.channels.emplace_back(found.mapped()).setNode(given.channels[i].node());
                content.targets.append(given.targets.value(i));
            }
        }
    }
    for (const auto &added : left)
        parts.append({nullptr, {{added.second}}});
}

} // namespace ClipKit::Qml
