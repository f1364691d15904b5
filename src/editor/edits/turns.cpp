#include "editor/edits/turns.h"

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

TurnKeys::key_type placeOf(const Draft &draft, const Curve &curve, double time)
{
    return {draft.clip.name(), identityOf(curve.channel()), float(time)};
}

/// The keys that earlier turns have added next to those of `wanted`, which are now the user's.
KeyIndices oldTurnsBeside(const Draft &draft, const Curve &curve, const KeyIndices &wanted)
{
    for (const qsizetype index : wanted)
        draft.turnKeys->erase(placeOf(draft, curve, curve.keyTime(index)));
    const auto isOfTurn = [&](qsizetype index) {
        const auto found = draft.turnKeys->find(placeOf(draft, curve, curve.keyTime(index)));
        return found != draft.turnKeys->end()
            && found->second.angleTo(Rotation::of(curve.track().keyValue(index))) < 1e-6;
    };
    KeyIndices old;
    for (const qsizetype index : wanted) {
        qsizetype first = index;
        qsizetype end = index + 1;
        while (first > 1 && isOfTurn(first - 1))
            --first;
        while (end + 1 < curve.keyCount() && isOfTurn(end))
            ++end;
        if (end - first > 1)
            old = united(old, indicesBetween(first, index) + indicesBetween(index + 1, end));
    }
    return old;
}

/// Returns how many keys it has put after `head`.
qsizetype divide(TrackKeys &keys, qsizetype head, const Angles &from, const Angles &to)
{
    const KeyFrame first = keys.lists[0][head];
    const QEasingCurve *easing = first.easing();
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
        const double progress = easing ? easing->valueForProgress(share) : share;
        const Numbers value =
            rotationOf({std::lerp(from[0], to[0], progress), std::lerp(from[1], to[1], progress),
                        std::lerp(from[2], to[2], progress)})
                .alignedTo(Rotation::of(keys.track().keyValue(index)))
                .numbers();
        ++index;
        for (qsizetype i = 0; i < keys.lists.size(); ++i) {
            keys.lists[i].insert(index, KeyFrame(time, value[i]));
            keys.lists[i][index].setInterpolation(interpolation);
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
    const KeyIndices old = oldTurnsBeside(draft, before, wanted.keys());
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
        if ((!wanted.contains(kept[head]) && !wanted.contains(kept[head + 1]))
            || isShortWay(anglesAt(head), anglesAt(head + 1)))
            continue;
        if (widestChange(anglesAt(head), anglesAt(head + 1)) > LongestTurn)
            return QCoreApplication::translate("ClipDocument",
                                               "At most 1000 turns fit between two keys.");
        // An easing lives on only in its keys, so those stay.
        const bool isEased = keys.lists[0][head].easing();
        const qsizetype added = divide(keys, head, anglesAt(head), anglesAt(head + 1));
        for (qsizetype index = head + 1; !isEased && index <= head + added; ++index) {
            (*draft.turnKeys)[placeOf(draft, before, keys.time(index))] =
                Rotation::of(keys.track().keyValue(index));
        }
        renumberAfter(head, added);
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
