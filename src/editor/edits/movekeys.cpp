#include "editor/edits/movekeys.h"

#include "editor/edits/falloff.h"

#include <QtCore/QHash>

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

struct Placement
{
    float time;
    qsizetype source;
    bool selected;

    auto operator<=>(const Placement &) const = default;
};

double movedTime(const KeyMove &move, double time)
{
    time = std::max(0.0, move.pivot + (time - move.pivot) * move.stretch + move.delay);
    return move.frameRate > 0 ? std::round(time * move.frameRate) / move.frameRate : time;
}

void moveAngles(const Draft &draft, const TrackSelection &part, const KeyMove &move,
                TrackKeys &keys)
{
    const Curve &curve = draft.curves[part.curves[0]];
    const auto exactAngles = [&curve](qsizetype index) {
        return anglesOf(Rotation::of(curve.track().keyValue(index)), curve.keyAngles(index));
    };
    const auto turnBy = [&](qsizetype index, const Angles &change) {
        if (change == Angles())
            return;
        Angles angles = exactAngles(index);
        const double sign =
            rotationOf(angles).dot(Rotation::of(curve.track().keyValue(index))) < 0 ? -1 : 1;
        std::ranges::transform(angles, change, angles.begin(), std::plus());
        keys.turn(curve.track(), index, rotationOf(angles).scaled(sign));
    };
    QHash<qsizetype, Angles> changes;
    for (const qsizetype index : part.indices) {
        const Angles before = exactAngles(index);
        Angles change{};
        for (const CurveId id : part.curves) {
            const auto axis = size_t(id.component);
            if (std::ranges::binary_search(draft.selection[id], index))
                change[axis] = move.value(id, before[axis]) - before[axis];
        }
        turnBy(index, change);
        if (move.falloff > 0)
            changes.insert(index, change);
    }
    visitNeighbours(curve.track(), part.indices, move.falloff,
                    [&](qsizetype index, const Shares &shares) {
                        Angles change{};
                        for (const auto &[source, share] : shares) {
                            for (size_t axis = 0; axis < change.size(); ++axis)
                                change[axis] += share * changes[source][axis];
                        }
                        turnBy(index, change);
                    });
}

void moveValues(const Draft &draft, const TrackSelection &part, const KeyMove &move,
                TrackKeys &keys)
{
    for (const CurveId id : part.curves) {
        const Curve &curve = draft.curves[id];
        for (const qsizetype index : draft.selection[id])
            shiftValue(keys.lists[curve.part()][index], move.value(id, curve.keyValue(index)),
                       move.gain);
    }
    spreadChange(draft.curves[part.curves[0]].track(), keys, part.indices, move.falloff);
}

/// Where selected keys run together the latest wins, but the two keys of a jump both stay.
std::vector<Placement> destinations(const Curve &curve, const KeyIndices &indices,
                                    const KeyMove &move)
{
    std::vector<Placement> moved;
    for (const qsizetype index : indices) {
        const auto time = float(movedTime(move, curve.keyTime(index)));
        while (!moved.empty() && moved.back().time == time
               && curve.keyTime(moved.back().source) != curve.keyTime(index))
            moved.pop_back();
        moved.push_back({time, index, true});
    }
    return moved;
}

/// The unselected keys from `first` up to `end` that nothing lands on.
std::vector<Placement> bystanders(const Curve &curve, qsizetype first, qsizetype end,
                                  const KeyIndices &selected, const std::vector<Placement> &moved)
{
    std::vector<Placement> staying;
    auto skipped = selected.begin();
    auto arrival = moved.begin();
    for (qsizetype index = first; index < end; ++index) {
        if (skipped != selected.end() && *skipped == index) {
            ++skipped;
            continue;
        }
        const double time = curve.keyTime(index);
        while (arrival != moved.end() && arrival->time < time && !isSameMoment(arrival->time, time))
            ++arrival;
        const bool replaced = arrival != moved.end() && isSameMoment(arrival->time, time)
            && arrival->time != curve.keyTime(arrival->source);
        if (!replaced)
            staying.push_back({float(time), index, false});
    }
    return staying;
}

/// Rewrites only the stretch that the keys leave or enter, and renumbers the selection.
void moveTimes(Draft &draft, const TrackSelection &part, const KeyMove &move, TrackKeys &keys)
{
    const Curve &curve = draft.curves[part.curves[0]];
    const auto moved = destinations(curve, part.indices, move);
    const qsizetype first =
        std::min(part.indices.first(), curve.firstKeyFrom(moved.front().time * (1 - 1e-6)));
    const qsizetype end =
        std::max(part.indices.last() + 1, curve.firstKeyAfter(moved.back().time * (1 + 1e-6)));
    std::vector<Placement> order;
    std::ranges::merge(moved, bystanders(curve, first, end, part.indices, moved),
                       std::back_inserter(order));

    for (QList<KeyFrame> &list : keys.lists) {
        QList<KeyFrame> rewritten;
        rewritten.reserve(qsizetype(order.size()));
        for (const Placement &placement : order) {
            rewritten.append(list.at(placement.source));
            if (placement.selected)
                shiftTime(rewritten.last(), placement.time, move.stretch);
        }
        std::copy(rewritten.cbegin(), rewritten.cend(), list.begin() + first);
        list.remove(first + rewritten.size(), end - first - rewritten.size());
    }

    for (const CurveId id : part.curves) {
        const KeyIndices old = draft.selection.take(id);
        KeyIndices renumbered;
        for (size_t i = 0; i < order.size(); ++i) {
            if (order[i].selected && std::ranges::binary_search(old, order[i].source))
                renumbered.append(first + qsizetype(i));
        }
        if (!renumbered.isEmpty())
            draft.selection.insert(id, renumbered);
    }
}

} // namespace

void applyMove(Draft &draft, KeyMove move)
{
    if (draft.selection.isEmpty())
        return;
    const double earliest = draft.curves.timesOf(draft.selection).low;
    if (move.stretch != 1 && earliest < move.pivot && move.pivot > 0)
        move.stretch = std::min(move.stretch, move.pivot / (move.pivot - earliest));
    move.delay = std::max(move.delay, -(move.pivot + (earliest - move.pivot) * move.stretch));
    if (move.stretch == 1)
        move.pivot = 0;

    for (const TrackSelection &part : draft.selectedTracks()) {
        TrackKeys keys(draft.curves[part.curves[0]]);
        if (move.value && draft.curves[part.curves[0]].isAngle())
            moveAngles(draft, part, move, keys);
        else if (move.value)
            moveValues(draft, part, move, keys);
        if (move.delay != 0 || move.stretch != 1 || move.frameRate > 0)
            moveTimes(draft, part, move, keys);
        draft.store(part.curves[0], keys);
    }
}

} // namespace ClipKit::Internal::Editing
