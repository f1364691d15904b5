#include "editor/edits/turns.h"

#include "curve/segment.h"
#include "editor/edits/movekeys.h"

#include <QtCore/QCoreApplication>

#include <algorithm>

namespace ClipKit::Internal::Editing {

namespace {

constexpr double LongestStep = 90; // degrees
constexpr double LongestTurn = 360'000;

double widestChange(const Angles &from, const Angles &to)
{
    return std::max(
        {std::abs(to[0] - from[0]), std::abs(to[1] - from[1]), std::abs(to[2] - from[2])});
}

bool isShortWay(const Angles &from, const Angles &to)
{
    return widestChange(from, to) < 179.9 && widestChange(anglesOf(rotationOf(to), from), to) < 0.1;
}

/// The keys that earlier turns have added next to those of `wanted`.
KeyIndices oldTurnsBeside(const Curve &curve, const KeyIndices &wanted)
{
    const auto isAdded = [&](qsizetype index) {
        return isOfTurn(curve.key(index)) && !wanted.contains(index);
    };
    KeyIndices old;
    for (const qsizetype index : wanted) {
        qsizetype first = index;
        qsizetype end = index + 1;
        while (first > 1 && isAdded(first - 1))
            --first;
        while (end + 1 < curve.keyCount() && isAdded(end))
            ++end;
        if (end - first > 1)
            old = united(old, indicesBetween(first, index) + indicesBetween(index + 1, end));
    }
    return old;
}

using Progress = std::function<double(double)>;

/// The easing that an earlier turn has drawn between these two keys, if it has.
Progress drawnEasing(const Curve &curve, qsizetype head, qsizetype tail)
{
    const Angles from = curve.keyAngles(head);
    const Angles to = curve.keyAngles(tail);
    if (tail == head + 1 || curve.key(head + 1).inWeight() != EasedTurnMark
        || widestChange(from, to) < 0.01)
        return {};
    size_t axis = 0;
    while (std::abs(to[axis] - from[axis]) < widestChange(from, to))
        ++axis;
    return [=, &curve](double share) {
        const double time = std::lerp(curve.keyTime(head), curve.keyTime(tail), share);
        const qsizetype next = std::clamp(curve.firstKeyAfter(time), head + 1, tail);
        const double angle =
            Segment::linear(curve.keyTime(next - 1), curve.keyTime(next),
                            curve.keyAngles(next - 1)[axis], curve.keyAngles(next)[axis])
                .valueAt(time);
        return (angle - from[axis]) / (to[axis] - from[axis]);
    };
}

/// Returns how many keys it has put after `head`.
qsizetype divide(TrackKeys &keys, qsizetype head, const Angles &from, const Angles &to,
                 Progress easing)
{
    const KeyFrame first = keys.lists[0][head];
    if (first.easing())
        easing = [&first](double share) { return Internal::easedProgress(*first.easing(), share); };
    if (!easing
        && first.interpolation().value_or(keys.track().interpolation) == Interpolation::Constant)
        return 0;
    const double start = keys.time(head);
    const double end = keys.time(head + 1);
    // An easing cannot span several keys, so it is drawn with short straight lines.
    const double needed = std::ceil(widestChange(from, to) / LongestStep - 1e-4);
    const int steps = int(easing ? std::max(60.0, 12 * needed) : std::max(2.0, needed));
    const auto interpolation = easing ? Interpolation::Linear : first.interpolation();
    for (QList<KeyFrame> &list : keys.lists) {
        list[head].resetRight();
        list[head].setInterpolation(interpolation);
        list[head + 1].resetLeft();
    }
    qsizetype index = head;
    for (int step = 1; step < steps; ++step) {
        const double share = double(step) / steps;
        const auto time = float(std::lerp(start, end, share));
        if (time <= keys.time(index) || time >= end)
            continue;
        const double progress = easing ? easing(share) : share;
        const Numbers value =
            rotationOf({std::lerp(from[0], to[0], progress), std::lerp(from[1], to[1], progress),
                        std::lerp(from[2], to[2], progress)})
                .alignedTo(Rotation::of(keys.track().keyValue(index)))
                .numbers();
        ++index;
        for (qsizetype i = 0; i < keys.lists.size(); ++i) {
            keys.lists[i].insert(index, KeyFrame(time, value[i]));
            keys.lists[i][index].setInterpolation(interpolation);
            keys.lists[i][index].setInWeight(easing ? EasedTurnMark : TurnMark);
        }
    }
    return index - head;
}

} // namespace

QString spellOutTurns(Draft &draft, qsizetype channel, const Curve &before,
                      const QMap<qsizetype, Angles> &wanted)
{
    TrackKeys keys(draft.curves[{channel, 0}]);
    const auto renumberAfter = [&](qsizetype head, qsizetype added) {
        for (const CurveId id : draft.curves.idsOf(channel)) {
            if (!draft.selection.contains(id))
                continue;
            for (qsizetype &index : draft.selection[id])
                index += index > head ? added : 0;
        }
    };
    for (QList<KeyFrame> &list : keys.lists) {
        for (const qsizetype index : wanted.keys())
            unmark(list[index]);
    }
    const KeyIndices old = oldTurnsBeside(before, wanted.keys());
    KeyIndices kept = indicesBetween(0, before.keyCount());
    for (qsizetype i = old.size() - 1; i >= 0; --i) {
        for (QList<KeyFrame> &list : keys.lists)
            list.remove(old[i]);
        kept.remove(old[i]);
        renumberAfter(old[i], -1);
    }

    const auto anglesAt = [&](qsizetype index) {
        return wanted.value(kept[index], before.keyAngles(kept[index]));
    };
    for (qsizetype head = kept.size() - 2; head >= 0; --head) {
        const Progress easing = drawnEasing(before, kept[head], kept[head + 1]);
        if ((!wanted.contains(kept[head]) && !wanted.contains(kept[head + 1]))
            || (!easing && isShortWay(anglesAt(head), anglesAt(head + 1))))
            continue;
        if (widestChange(anglesAt(head), anglesAt(head + 1)) > LongestTurn)
            return QCoreApplication::translate("ClipDocument",
                                               "At most 1000 turns fit between two keys.");
        renumberAfter(head, divide(keys, head, anglesAt(head), anglesAt(head + 1), easing));
    }
    if (keys.count() != before.keyCount() || !old.isEmpty()) {
        keys.alignSigns(0);
        draft.store({channel, 0}, keys);
    }
    draft.curves.update(draft.clip, {{channel, anglesAt(0)}});
    return {};
}

QString typeValue(Draft &draft, double value, double falloff)
{
    const Draft before = draft;
    applyMove(draft, {.value = [value](CurveId, double) { return value; }, .falloff = falloff});
    for (const TrackSelection &part : before.selectedTracks()) {
        const Curve &curve = before.curves[part.curves[0]];
        if (!curve.isAngle() || falloff > 0)
            continue;
        QMap<qsizetype, Angles> wanted;
        for (const qsizetype index : part.indices)
            wanted.insert(index, curve.keyAngles(index));
        for (const CurveId id : part.curves) {
            for (const qsizetype index : before.selection[id])
                wanted[index][size_t(id.component)] = value;
        }
        if (const QString fault = spellOutTurns(draft, part.curves[0].channel, curve, wanted);
            !fault.isEmpty())
            return fault;
    }
    return {};
}

} // namespace ClipKit::Internal::Editing
