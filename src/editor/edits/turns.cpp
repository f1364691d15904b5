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

int stepsOfTurn(const Angles &from, const Angles &to)
{
    return int(std::max(2.0, std::ceil(widestChange(from, to) / LongestStep - 1e-4)));
}

/// The keys to one side of `index` that lie just where divide() puts them, and so say nothing of
/// their own.
KeyIndices fillersBeside(const Curve &curve, qsizetype index, int direction,
                         const QMap<qsizetype, Angles> &wanted)
{
    const auto isMidway = [&](qsizetype key) {
        const auto bend = [key](auto read) {
            return std::abs(read(key - 1) + read(key + 1) - 2 * read(key));
        };
        bool even = bend([&](qsizetype i) { return curve.keyTime(i); })
            <= 4 * floatStep(curve.keyTime(key + 1));
        for (size_t axis = 0; axis < 3; ++axis)
            even = even && bend([&](qsizetype i) { return curve.keyAngles(i)[axis]; }) < 0.1;
        return even;
    };
    KeyIndices fillers;
    qsizetype end = index + direction;
    for (; end > 0 && end + 1 < curve.keyCount() && !wanted.contains(end) && isMidway(end);
         end += direction)
        fillers.append(end);
    if (fillers.isEmpty() || isShortWay(curve.keyAngles(index), curve.keyAngles(end))
        || fillers.size() + 1 != stepsOfTurn(curve.keyAngles(index), curve.keyAngles(end)))
        return {};
    std::ranges::sort(fillers);
    return fillers;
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
    const int steps = easing ? std::max(60, 12 * stepsOfTurn(from, to)) : stepsOfTurn(from, to);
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
    KeyIndices fillers;
    for (const qsizetype index : wanted.keys()) {
        for (const int direction : {-1, 1})
            fillers = united(fillers, fillersBeside(before, index, direction, wanted));
    }
    KeyIndices kept = indicesBetween(0, before.keyCount());
    for (auto filler = fillers.crbegin(); filler != fillers.crend(); ++filler) {
        for (QList<KeyFrame> &list : keys.lists)
            list.remove(*filler);
        kept.remove(*filler);
        renumberAfter(*filler, -1);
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
        renumberAfter(head, divide(keys, head, anglesAt(head), anglesAt(head + 1)));
    }
    if (keys.count() != before.keyCount() || !fillers.isEmpty()) {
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
