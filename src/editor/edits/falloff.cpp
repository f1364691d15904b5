#include "editor/edits/falloff.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {

void visitNeighbours(const Track &before, const KeyIndices &changed, double reach,
                     const std::function<void(qsizetype, const Shares &)> &visit)
{
    if (reach <= 0 || changed.isEmpty())
        return;
    const qsizetype last = before.keyIndexAt(before.keyTime(changed.last()) + reach);
    for (qsizetype index = before.keyIndexAt(before.keyTime(changed.first()) - reach) + 1;
         index <= last; ++index) {
        const auto next = std::ranges::lower_bound(changed, index);
        if (next != changed.end() && *next == index)
            continue;
        // The nearest changed key on each side has a say.
        const std::array<qsizetype, 2> sources{next == changed.begin() ? -1 : *(next - 1),
                                               next == changed.end() ? -1 : *next};
        const auto weightOf = [&](qsizetype source) {
            const double way =
                source < 0 ? 1 : std::abs(before.keyTime(source) - before.keyTime(index)) / reach;
            return falloffWeight(way);
        };
        const double total = weightOf(sources[0]) + weightOf(sources[1]);
        Shares shares;
        for (const qsizetype source : sources) {
            if (weightOf(source) > 0)
                shares.append({source, weightOf(source) / std::max(1.0, total)});
        }
        if (!shares.isEmpty())
            visit(index, shares);
    }
}

void spreadChange(const Track &before, TrackKeys &keys, const KeyIndices &changed, double reach)
{
    const auto rotationIn = [](const Track &track, qsizetype index) {
        return Rotation::of(track.keyValue(index));
    };
    visitNeighbours(before, changed, reach, [&](qsizetype index, const Shares &shares) {
        Rotation turn;
        double rise = 0;
        for (const auto &[source, share] : shares) {
            if (before.isRotation()) {
                const Rotation change =
                    rotationIn(keys.track(), source) * rotationIn(before, source).conjugated();
                turn = change.alignedTo({}).power(share) * turn;
            } else {
                rise += share * (keys.lists[0][source].value() - before.key(0, source).value());
            }
        }
        if (before.isRotation())
            keys.turn(before, index, turn * rotationIn(before, index));
        else
            shiftValue(keys.lists[0][index], before.key(0, index).value() + rise);
    });
}

} // namespace ClipKit::Internal::Editing
