#include "editor/edits/posekeys.h"

#include "editor/edits/falloff.h"
#include "editor/edits/shapekeys.h"
#include "editor/edits/turns.h"

#include <set>

namespace ClipKit::Internal::Editing {

namespace {

/// A rotation's curves share one track.
QList<CurveId> tracksIn(const Draft &draft, qsizetype channel)
{
    const QList<CurveId> ids = draft.curves.idsOf(channel);
    return draft.curves[ids[0]].track().isRotation() ? ids.first(1) : ids;
}

bool isStraightAt(const Track &track, double time)
{
    const qsizetype head = track.keyIndexAt(time);
    return head >= 0 && head + 1 < track.keyCount() && track.span(head).has(Segment::Shape::Linear);
}

/// Where keys are few, the falloff needs some at its ends, and on straight lines all the way.
QString addKeysToFallOffOn(Draft &draft, qsizetype channel, double time, Falloff falloff)
{
    const double length = std::max(draft.clip.length(), time);
    for (int frame = -falloff.frames; frame <= falloff.frames; ++frame) {
        if (frame == 0)
            continue;
        const double moment = std::clamp(time + frame / falloff.frameRate, 0.0, length);
        const double closeBy = 0.75 / falloff.frameRate;
        QList<CurveId> ids = tracksIn(draft, channel);
        ids.removeIf([&](CurveId id) {
            const Curve &curve = draft.curves[id];
            return curve.firstKeyFrom(moment - closeBy) < curve.firstKeyAfter(moment + closeBy)
                || (std::abs(frame) < falloff.frames && !isStraightAt(curve.track(), moment));
        });
        if (const QString fault = splitCurves(draft, ids, moment); !fault.isEmpty())
            return fault;
    }
    return {};
}

QString keyWithFalloff(Draft &draft, qsizetype channel, const WantedKey &key, Falloff falloff)
{
    if (const QString fault = addKeysToFallOffOn(draft, channel, key.time, falloff);
        !fault.isEmpty())
        return fault;
    for (const CurveId id : tracksIn(draft, channel)) {
        TrackKeys keys(draft.curves[id]);
        keys.ensureKey(key.time);
        draft.store(id, keys);
    }
    const CurveSet before = draft.curves;
    if (const QString fault = keyChannel(draft, key.address, key.time, key.value); !fault.isEmpty())
        return fault;
    for (const CurveId id : tracksIn(draft, channel)) {
        TrackKeys keys(draft.curves[id]);
        spreadChange(before[id].track(), keys, draft.selection.value(id),
                     falloff.frames / falloff.frameRate);
        draft.store(id, keys);
    }
    return {};
}

QString keyAsTyped(Draft &draft, qsizetype channel, const WantedKey &key, const Angles &angles)
{
    // First where it is, which gives the other keys' angles under their new indices.
    const ChannelValue present = draft.clip.channels()[channel].valueAt(key.time);
    QString fault = keyChannel(draft, key.address, key.time, present);
    const CurveSet before = draft.curves;
    fault += keyChannel(draft, key.address, key.time, key.value);
    return fault.isEmpty() ? spellOutTurns(draft, channel, before[{channel, 0}],
                                           {{draft.selection.first().first(), angles}})
                           : fault;
}

bool isChange(const Channel &channel, const WantedKey &key)
{
    const ChannelValue present = channel.valueAt(key.time);
    return present.type() == key.value.type() && present.size() == key.value.size()
        && distanceBetween(present.numbers(), key.value.numbers(),
                           channel.type() == ChannelType::Quaternion)
        > 1e-6;
}

QString setKey(Draft &draft, const WantedKey &key, Falloff falloff)
{
    if (key.valueBefore && channelAt(draft.clip, key.address) < 0) {
        if (const QString fault = keyChannel(draft, key.address, 0, *key.valueBefore);
            !fault.isEmpty())
            return fault;
    }
    const qsizetype channel = channelAt(draft.clip, key.address);
    if (channel >= 0 && falloff.frames > 0 && key.fallsOff && key.time >= 0
        && isChange(draft.clip.channels()[channel], key))
        return keyWithFalloff(draft, channel, key, falloff);
    if (channel < 0 || !key.angles)
        return keyChannel(draft, key.address, key.time, key.value);
    const bool showsAngles = draft.curves.showsAngles();
    const auto showAngles = [&draft](bool shows) {
        if (draft.curves.showsAngles() != shows) {
            draft.curves.reset(shows);
            draft.curves.update(draft.clip);
        }
    };
    showAngles(true);
    QString fault = keyAsTyped(draft, channel, key, *key.angles);
    showAngles(showsAngles);
    return fault;
}

void shapeLike(Draft &draft, const WantedKey &key)
{
    draft.selection.clear();
    for (const CurveId id : tracksIn(draft, channelAt(draft.clip, key.address)))
        draft.selectOnTrack(id, {TrackKeys(draft.curves[id]).indexAt(key.time)});
    applyInterpolation(draft, key.like->interpolation().value_or(Interpolation::Bezier));
    if (key.like->easing())
        applyEasing(draft, *key.like->easing());
    for (const TrackSelection &part : draft.selectedTracks()) {
        TrackKeys keys(draft.curves[part.curves[0]]);
        const qsizetype index = part.indices.first();
        const bool isRotation = keys.track().isRotation();
        const double sign = isRotation
                && Rotation::of(keys.track().keyValue(index)).dot(Rotation::of(key.value.numbers()))
                    < 0
            ? -1
            : 1;
        for (qsizetype i = 0; i < keys.lists.size(); ++i) {
            KeyFrame &own = keys.lists[i][index];
            own.setHandleMode(key.like->handleMode());
            for (const Side side : BothSides) {
                if (const auto &slopes = key.slopes[size_t(side)]; slopes && !isTaken(own, side))
                    setTangent(own, side,
                               sign * (*slopes)[isRotation ? i : part.curves[0].component],
                               side == Side::Left ? key.like->inWeight() : key.like->outWeight());
            }
        }
        draft.store(part.curves[0], keys);
    }
}

} // namespace

QString keyChannels(Draft &draft, const QList<WantedKey> &keys, Falloff falloff)
{
    // By time, since a later key can change an earlier one's index.
    QMap<CurveId, std::set<double>> selected;
    for (const WantedKey &key : keys) {
        if (const QString fault = setKey(draft, key, falloff); !fault.isEmpty())
            return fault;
        for (const auto &[id, indices] : std::as_const(draft.selection).asKeyValueRange()) {
            if (key.isSelected && draft.curves.contains(id))
                selected[id].insert(draft.curves[id].keyTime(indices.first()));
        }
    }
    // Afterwards, since an easing needs the next key, and a new key takes after the one before.
    for (const WantedKey &key : keys) {
        if (key.like)
            shapeLike(draft, key);
    }
    draft.selection.clear();
    for (const auto &[id, times] : std::as_const(selected).asKeyValueRange()) {
        for (const double time : times)
            draft.selection[id].append(draft.curves[id].track().keyIndexAt(time));
    }
    return {};
}

} // namespace ClipKit::Internal::Editing
