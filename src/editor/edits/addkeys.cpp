#include "editor/edits/addkeys.h"

#include "clip/keyalignment.h"
#include "clip/tracks.h"
#include "clip/typedkeys.h"
#include "curve/autohandles.h"
#include "curve/keywriter.h"
#include "editor/edits/movekeys.h"
#include "rig/channelmeaning.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

double timeInKeyedCycle(const Track &track, double time)
{
    const double period = track.lastTime() - track.firstTime();
    const Extrapolation mode = time < track.firstTime() ? track.before : track.after;
    if (period <= 0 || !isCyclic(mode) || (time >= track.firstTime() && time <= track.lastTime()))
        return time;
    const double cycle = std::floor((time - track.firstTime()) / period);
    const double into = time - track.firstTime() - cycle * period;
    const bool backwards = mode == Extrapolation::PingPong && std::fmod(cycle, 2) != 0;
    return backwards ? track.lastTime() - into : track.firstTime() + into;
}

void writeOutSlopes(KeyFrame &key, double in, double out)
{
    if (key.isLeftAutomatic())
        key.setInTangent(in);
    if (key.isRightAutomatic())
        key.setOutTangent(out);
}

/// Automatic slopes follow their neighbours, so those that new keys would turn are written out.
void keepAutomaticSlopes(const Track &before, qsizetype firstNew, TrackKeys &keys)
{
    const qsizetype added = keys.count() - before.keyCount();
    for (const qsizetype old : {qsizetype(0), firstNew - 1, firstNew, before.keyCount() - 1}) {
        if (old < 0 || old >= before.keyCount())
            continue;
        const qsizetype index = old < firstNew ? old : old + added;
        const KeySlopes wanted = automaticSlopes(before, old);
        const KeySlopes now = automaticSlopes(keys.track(), index);
        for (qsizetype i = 0; i < before.width(); ++i) {
            if (wanted.in[i] != now.in[i] || wanted.out[i] != now.out[i])
                writeOutSlopes(keys.lists[i][index], wanted.in[i], wanted.out[i]);
        }
    }
}

void splitSegment(const Track &before, qsizetype head, double time, double tolerance,
                  TrackKeys &keys)
{
    const Span span = before.span(head);
    KeyWriter writer(tolerance);
    writer.append(span.between(span.start(), time));
    writer.append(span.between(time, span.end()));
    // A fitted slerp is of unit length. An end key that is not stays, with a unit twin inside it.
    const auto needsTwin = [&](qsizetype index) {
        return span.isRotation() && span.has(Segment::Shape::Eased)
            && std::abs(Rotation::of(before.keyValue(index)).length() - 1) > 1e-6;
    };
    const qsizetype first = needsTwin(head) ? 0 : 1;
    const qsizetype count = writer.keys()[0].size() - first - (needsTwin(head + 1) ? 0 : 1);
    for (qsizetype i = 0; i < before.width(); ++i) {
        const QList<KeyFrame> &written = writer.keys()[i];
        QList<KeyFrame> &list = keys.lists[i];
        list[head].setInterpolation(written.first().interpolation());
        list[head].resetRight();
        if (const auto slope = written.first().outTangent())
            setTangent(list[head], Side::Right, *slope, written.first().outWeight());
        if (const auto slope = written.last().inTangent())
            setTangent(list[head + 1], Side::Left, *slope, written.last().inWeight());
        list.insert(head + 1, count, KeyFrame());
        std::copy_n(written.begin() + first, count, list.begin() + head + 1);
    }
}

/// Before the first key or after the last, the curve is a straight line or a steady turn.
void addOuterKey(const Track &before, double time, TrackKeys &keys)
{
    const bool early = time < before.firstTime();
    const bool extends = (early ? before.before : before.after) == Extrapolation::Extend;
    const double slope =
        extends ? before.outerSlope(early ? Track::End::First : Track::End::Last)[0] : 0;
    const bool spins = before.isRotation() && extends;
    const Interpolation straight = spins ? Interpolation::Linear : Interpolation::Bezier;
    const Numbers value = before.valueAt(time);
    for (qsizetype i = 0; i < before.width(); ++i) {
        QList<KeyFrame> &list = keys.lists[i];
        KeyFrame &inner = early ? list.first() : list.last();
        KeyFrame outer(time, value[i], straight);
        if (!early) {
            inner.setInterpolation(straight);
            inner.resetRight();
        }
        if (!spins) {
            setTangent(inner, early ? Side::Left : Side::Right, slope);
            outer.setInTangent(slope);
            outer.setOutTangent(slope);
        }
        list.insert(early ? 0 : list.size(), outer);
    }
}

/// A curve that extends along its end chord needs one more key to say so once that chord is cut.
void keepExtensions(const Track &before, TrackKeys &keys)
{
    const auto turned = [&](Track::End end, Extrapolation mode) {
        const Numbers wanted = before.outerSlope(end);
        const Numbers now = keys.track().outerSlope(end);
        return mode == Extrapolation::Extend
            && !std::ranges::equal(wanted, now, [](double a, double b) {
                   return std::abs(a - b) <= 1e-5 * std::abs(a);
               });
    };
    if (!turned(Track::End::First, before.before) && !turned(Track::End::Last, before.after))
        return;
    // The end keys are about to be ends no longer, which would change their automatic slopes.
    for (const qsizetype index : {qsizetype(0), keys.count() - 1}) {
        const KeySlopes slopes = automaticSlopes(keys.track(), index);
        for (qsizetype i = 0; i < before.width(); ++i)
            writeOutSlopes(keys.lists[i][index], slopes.in[i], slopes.out[i]);
    }
    keepEndBehaviour({before}, keys.lists);
}

/// Exporters write a bone that stands still as steps, which says nothing of how it should move.
void smoothIfStill(Draft &draft, qsizetype index)
{
    Channel channel = draft.clip.channels()[index];
    if (channel.interpolation() == Interpolation::Constant && meaningOf(channel)
        && std::ranges::all_of(tracksOf(channel), &Track::standsStill)) {
        channel.setInterpolation(Interpolation::Bezier);
        draft.setChannel(index, channel);
    }
}

void splitTrack(TrackKeys &keys, double time, double tolerance)
{
    const qsizetype head = keys.track().keyIndexAt(time);
    keys.alignSigns(std::max<qsizetype>(0, head));
    const TrackKeys original = keys;
    const Track before = original.track();
    const bool within = head >= 0 && head + 1 < keys.count();
    if (within)
        splitSegment(before, head, time, tolerance, keys);
    else
        addOuterKey(before, time, keys);
    keepAutomaticSlopes(before, head + 1, keys);
    if (within)
        keepExtensions(before, keys);
}

} // namespace

qsizetype channelAt(const AnimationClip &clip, const ChannelAddress &address)
{
    const auto found = std::ranges::find_if(clip.channels(), [&address](const Channel &other) {
        return other.name() == address.name && other.node() == address.node
            && (!address.node.isEmpty() || address.jointIndex < 0
                || other.jointIndex() == address.jointIndex);
    });
    return found == clip.channels().end() ? -1 : found - clip.channels().begin();
}

void placeKey(Draft &draft, CurveId id, double time, double value)
{
    smoothIfStill(draft, id.channel);
    TrackKeys keys(draft.curves[id]);
    draft.selection = {{id, {keys.ensureKey(time)}}};
    draft.store(id, keys);
    applyMove(draft, {.value = [value](CurveId, double) { return value; }});
}

QString keyChannel(Draft &draft, const ChannelAddress &address, double time,
                   const ChannelValue &value)
{
    Channel fresh = channelFromKeys(address.name, value.type(), {{time, value}});
    fresh.setNode(address.node);
    fresh.setJointIndex(address.jointIndex);
    if (const Diagnostics faults = fresh.validate(); hasErrors(faults))
        return errorString(faults);

    if (channelAt(draft.clip, address) < 0)
        draft.setChannels(draft.clip.channels() + QList{fresh});
    const qsizetype index = channelAt(draft.clip, address);
    smoothIfStill(draft, index);
    const Channel channel = draft.clip.channels()[index];
    if (channel.type() != value.type() || channel.components().size() != value.size()) {
        return QStringLiteral("%1 takes a %2 of %3 numbers, not a %4 of %5")
            .arg(describe(channel), typeName(channel.type()),
                 QString::number(channel.components().size()), typeName(value.type()),
                 QString::number(value.size()));
    }

    draft.selection.clear();
    const bool rotation = channel.type() == ChannelType::Quaternion;
    for (qsizetype component = 0; component < (rotation ? 1 : value.size()); ++component) {
        const CurveId id{index, component};
        TrackKeys keys(draft.curves[id]);
        const qsizetype key = keys.ensureKey(time);
        if (rotation) {
            const TrackKeys before = keys;
            const Rotation present = Rotation::of(before.track().keyValue(key));
            keys.turn(before.track(), key, Rotation::of(value.numbers()).alignedTo(present));
        } else {
            shiftValue(keys.lists[0][key], value[component]);
        }
        draft.store(id, keys);
        draft.selectOnTrack(id, {key});
    }
    return {};
}

QString splitCurves(Draft &draft, const QList<CurveId> &ids, double time)
{
    draft.selection.clear();
    for (const CurveId id : ids) {
        smoothIfStill(draft, id.channel);
        TrackKeys keys(draft.curves[id]);
        const double moment = keyTimeNear(timeInKeyedCycle(keys.track(), time));
        if (keys.indexAt(moment) < 0) {
            const Track &track = draft.curves[id].track();
            const bool outside = moment < track.firstTime() || moment > track.lastTime();
            if (outside && (isCyclic(track.before) || isCyclic(track.after))
                && !track.standsStill()) {
                return QStringLiteral(
                           "%1 repeats, and a key outside its others would change the cycle")
                    .arg(describe(draft.curves[id].channel()));
            }
            splitTrack(keys, moment,
                       absoluteTolerance(draft.curves[id].channel(), draft.clip.tolerance()));
            draft.store(id, keys);
        }
        draft.selection.insert(id, {keys.indexAt(moment)});
    }
    return {};
}

QString removeSelectedKeys(Draft &draft)
{
    QMap<qsizetype, qsizetype> emptiedComponents;
    QString refusal;
    bool removedAny = false;
    for (TrackSelection &part : draft.selectedTracks()) {
        const CurveId id = part.curves[0];
        TrackKeys keys(draft.curves[id]);
        if (part.indices.size() == keys.count()) {
            emptiedComponents[id.channel] += keys.lists.size();
            part.indices.removeFirst();
            refusal = QStringLiteral("%1: each curve needs a key; to remove the channel, delete "
                                     "the keys of all its curves")
                          .arg(describe(draft.curves[id].channel()));
        }
        for (QList<KeyFrame> &list : keys.lists) {
            QList<KeyFrame> kept;
            for (const qsizetype index :
                 without({{id, indicesBetween(0, list.size())}}, {{id, part.indices}}).value(id))
                kept.append(list.at(index));
            if (kept.last().easing())
                kept.last().resetRight();
            list = kept;
        }
        removedAny = removedAny || !part.indices.isEmpty();
        draft.store(id, keys);
    }

    QList<Channel> channels;
    for (qsizetype i = 0; i < draft.clip.channels().size(); ++i) {
        const Channel &channel = draft.clip.channels()[i];
        if (emptiedComponents.value(i) < channel.components().size())
            channels.append(channel);
        else
            removedAny = true;
    }
    draft.selection.clear();
    draft.setChannels(channels);
    return removedAny ? QString() : refusal;
}

} // namespace ClipKit::Internal::Editing
