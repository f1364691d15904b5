#include "editor/edits/copykeys.h"

#include "clip/componentnames.h"
#include "clip/tracks.h"
#include "editor/edits/addkeys.h"
#include "rig/channelmeaning.h"

#include <ClipKit/TypedKeys>

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

QString trackName(const Curve &curve, CurveId id)
{
    return curve.channel().name() + u'/'
        + QString::number(curve.track().isRotation() ? 0 : id.component);
}

std::optional<CurveId> pasteTarget(const Draft &draft, const AnimationClip &copied,
                                   const Channel &source, CurveId current)
{
    const auto fits = [&](CurveId id) {
        return draft.curves[id].track().width() == source.components().size();
    };
    const auto namesakeOn = [&](const QString &node, int joint) -> std::optional<CurveId> {
        for (const CurveId id : draft.curves.ids()) {
            const Curve &curve = draft.curves[id];
            if (curve.channel().node() == node
                && (!node.isEmpty() || curve.channel().jointIndex() == joint)
                && trackName(curve, id) == source.name() && fits(id))
                return id;
        }
        return {};
    };
    if (draft.curves.contains(current)) {
        if (copied.channels().size() == 1 && fits(current))
            return current;
        const bool fromOneNode = std::ranges::all_of(copied.channels(), [&](const Channel &other) {
            return other.node() == source.node() && other.jointIndex() == source.jointIndex();
        });
        const Channel &active = draft.curves[current].channel();
        if (const auto id = namesakeOn(active.node(), active.jointIndex()); id && fromOneNode)
            return id;
    }
    return namesakeOn(source.node(), source.jointIndex());
}

/// Where a bone stands while no channel moves it.
std::optional<ChannelValue> restValueOf(const Channel &channel, const Rig &rig)
{
    const int node = rig.indexOf(channel.node());
    const auto meaning = meaningOf(channel);
    if (node < 0 || !meaning)
        return {};
    const Placement &rest = rig.nodes()[node].rest;
    if (channel.type() == ChannelType::Quaternion)
        return rest.rotation;
    if (channel.type() == ChannelType::Vector3D
        && meaning->role == ChannelMeaning::Role::Translation)
        return rest.translation;
    if (channel.type() == ChannelType::Vector3D && meaning->role == ChannelMeaning::Role::Scale)
        return rest.scale;
    return {};
}

void addChannelFor(Draft &draft, const Channel &keys, const AnimationClip &blanks, double time)
{
    const ChannelAddress address{keys.name().section(u'/', 0, -2), keys.node(), keys.jointIndex()};
    const Channel blank = blanks.channels().value(channelAt(blanks, address));
    if (blank.components().isEmpty() || channelAt(draft.clip, address) >= 0)
        return;
    const Selection pasted = draft.selection;
    if (const auto rest = restValueOf(blank, draft.clip.rig()))
        keyChannel(draft, address, 0, *rest);
    keyChannel(draft, address, time, blank.valueAt(0));
    draft.selection = pasted;
}

KeyIndices mergeKeys(TrackKeys &keys, const Track &source, double delay)
{
    const Interpolation usual = keys.track().interpolation;
    QList<QList<KeyFrame>> merged(keys.lists.size());
    KeyIndices pasted;
    qsizetype next = 0;
    const auto keepNext = [&] {
        for (qsizetype i = 0; i < merged.size(); ++i)
            merged[i].append(keys.lists.at(i).at(next));
    };
    for (qsizetype index = 0; index < source.keyCount(); ++index) {
        const double time = std::max(0.0, source.keyTime(index) + delay);
        for (; next < keys.count(); ++next) {
            if (isSameMoment(keys.time(next), time))
                continue;
            if (keys.time(next) > time)
                break;
            keepNext();
        }
        pasted.append(merged[0].size());
        for (qsizetype i = 0; i < merged.size(); ++i) {
            KeyFrame key = source.key(i, index);
            shiftTime(key, time);
            if (!key.interpolation() && source.interpolation != usual)
                key.setInterpolation(source.interpolation);
            merged[i].append(key);
        }
    }
    for (; next < keys.count(); ++next)
        keepNext();
    keys.lists = merged;
    return pasted;
}

} // namespace

QList<AnimationClip> copiedKeys(const Draft &draft)
{
    AnimationClip copied;
    AnimationClip blanks;
    const double start = draft.curves.timesOf(draft.selection).low;
    qsizetype previous = -1;
    for (const TrackSelection &part : draft.selectedTracks()) {
        const Curve &curve = draft.curves[part.curves[0]];
        QList<QList<KeyFrame>> lists(curve.track().width());
        for (qsizetype i = 0; i < lists.size(); ++i) {
            for (const qsizetype index : part.indices)
                lists[i].append(curve.track().key(i, index));
        }
        const ChannelType type =
            curve.track().isRotation() ? ChannelType::Quaternion : ChannelType::Number;
        Channel channel(trackName(curve, part.curves[0]), type, namedComponents(type, lists));
        channel.setNode(curve.channel().node());
        channel.setJointIndex(curve.channel().jointIndex());
        channel.setInterpolation(curve.channel().interpolation());
        copied.appendChannel(channel);
        if (std::exchange(previous, part.curves[0].channel) == part.curves[0].channel)
            continue;
        const Channel &whole = curve.channel();
        Channel blank = channelFromKeys(whole.name(), whole.type(), {{0, whole.valueAt(start)}});
        blank.setNode(whole.node());
        blank.setJointIndex(whole.jointIndex());
        blanks.appendChannel(blank);
    }
    return {copied, blanks};
}

QString pasteKeys(Draft &draft, const QList<AnimationClip> &clips, double time, CurveId current)
{
    const AnimationClip &copied = clips[0];
    Interval times;
    for (const Channel &source : copied.channels())
        times.include(source.startTime());
    draft.selection.clear();
    for (const Channel &source : copied.channels()) {
        const Tracks tracks = tracksOf(source);
        if (!pasteTarget(draft, copied, source, current))
            addChannelFor(draft, source, clips[1], time);
        const auto target = pasteTarget(draft, copied, source, current);
        if (!target || tracks.size() != 1) {
            Channel named = source;
            named.setName(source.name().section(u'/', 0, -2));
            return QStringLiteral("cannot paste: in this clip, %1 is of another type")
                .arg(describe(named));
        }
        TrackKeys keys(draft.curves[*target]);
        const KeyIndices pasted = mergeKeys(keys, tracks[0], time - times.low);
        draft.store(*target, keys);
        draft.selectOnTrack(*target, pasted);
    }
    return {};
}

} // namespace ClipKit::Internal::Editing
