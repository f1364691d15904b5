#include "curve/autohandles.h"

#include "curve/rotation.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// The slope of the line from key `index` to key `other`, or nothing across a jump.
/// It is carried over to key `seenFrom`, which differs from `index` only round a seam.
std::optional<Numbers> chord(const Track &track, qsizetype index, qsizetype other,
                             qsizetype seenFrom)
{
    if (other < 0 || other >= track.keyCount() || track.keyTime(other) == track.keyTime(index))
        return {};
    Numbers here = track.keyValue(index);
    Numbers there = track.keyValue(other);
    if (track.isRotation()) {
        const Rotation own = Rotation::of(here);
        Rotation neighbour = Rotation::of(there).alignedTo(own);
        if (seenFrom != index) {
            here = track.keyValue(seenFrom);
            neighbour = Rotation::of(here) * own.normalized().conjugated() * neighbour.normalized();
        }
        there = neighbour.numbers();
    }
    const double duration = track.keyTime(other) - track.keyTime(index);
    for (qsizetype i = 0; i < there.size(); ++i)
        there[i] = (there[i] - here[i]) / duration;
    return there;
}

bool wrapsRound(Extrapolation mode)
{
    return mode == Extrapolation::Repeat || mode == Extrapolation::RepeatOffset;
}

double smoothSlope(HandleMode mode, double before, double after)
{
    const double mean = (before + after) / 2;
    if (mode == HandleMode::Auto)
        return mean;
    if (before * after <= 0)
        return 0;
    const double limit = 3 * std::min(std::abs(before), std::abs(after));
    return std::clamp(mean, -limit, limit);
}

} // namespace

KeySlopes automaticSlopes(const Track &track, qsizetype index)
{
    const qsizetype last = track.keyCount() - 1;
    const auto toPrevious = chord(track, index, index - 1, index);
    const auto toNext = chord(track, index, index + 1, index);

    auto before = toPrevious;
    auto after = toNext;
    const bool wraps = wrapsRound(track.before) || wrapsRound(track.after);
    if (index == 0 && track.before == Extrapolation::Extend)
        before = toNext;
    else if (index == 0 && wraps)
        before = chord(track, last, last - 1, index);
    if (index == last && track.after == Extrapolation::Extend)
        after = toPrevious;
    else if (index == last && wraps)
        after = chord(track, 0, 1, index);

    KeySlopes slopes;
    for (qsizetype i = 0; i < track.width(); ++i) {
        const HandleMode mode = track.key(i, index).handleMode();
        if (mode == HandleMode::Vector) {
            const auto &in = toPrevious ? toPrevious : toNext;
            const auto &out = toNext ? toNext : toPrevious;
            slopes.in.append(in ? (*in)[i] : 0);
            slopes.out.append(out ? (*out)[i] : 0);
        } else {
            const double slope = before && after ? smoothSlope(mode, (*before)[i], (*after)[i]) : 0;
            slopes.in.append(slope);
            slopes.out.append(slope);
        }
    }
    return slopes;
}

} // namespace ClipKit::Internal
