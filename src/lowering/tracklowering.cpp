#include "lowering/tracklowering.h"

#include "curve/bake.h"
#include "curve/rotation.h"
#include "curve/walk.h"

#include <algorithm>
#include <vector>

namespace ClipKit::Internal {
namespace {

// How the tolerance is shared out: baking easings, then either undoing a slerp or suiting the
// solver.
constexpr double BakingShare = 0.5;
constexpr double SlerpShare = 0.2;
constexpr double SolverShare = 0.25;

/// Late in a clip the solver misplays a short cubic, which then costs far more lines than these.
constexpr int MostChords = 6;

/// Qt 3D takes rotations for equal when their dot product rounds to 1.
constexpr double SeeminglyEqual = 1 - 5e-7;

/// The length of a span's quaternion before it is normalised, at its shortest but at most 1.
double shortestLength(const Span &span)
{
    double shortest = 1;
    constexpr int Steps = 16;
    for (int i = 0; i <= Steps && span.has(Segment::Shape::Bezier); ++i) {
        Numbers value;
        for (const Segment &part : span.parts)
            value.append(part.valueAt(std::lerp(part.start, part.end, double(i) / Steps)));
        shortest = std::min(shortest, Rotation::of(value).length());
    }
    return shortest;
}

enum class Slerps : quint8 { Keep, Bake };

LoweredKeys lowerTrack(const Track &track, double length, double tolerance,
                       CurveLowering::Range range, Slerps slerps)
{
    // Qt 3D holds the end values by itself, so holds need no keys.
    const bool holdsFirstValue =
        track.before == Extrapolation::Hold && track.keyIndexAt(track.firstTime()) == 0;
    const double start = holdsFirstValue ? std::min(track.firstTime(), length) : 0;
    const double end =
        track.after == Extrapolation::Hold ? std::min(track.lastTime(), length) : length;

    std::vector<CurveLowering> curves;
    curves.reserve(size_t(track.width()));
    for (qsizetype i = 0; i < track.width(); ++i)
        curves.emplace_back(track.isRotation() ? CurveLowering::Range::PartOfQuaternion : range,
                            track.keyCount());
    const SpanSink write = [&](const Span &span) {
        const double share =
            span.isRotation() ? SolverShare * shortestLength(span) / 4 : SlerpShare + SolverShare;
        for (qsizetype i = 0; i < track.width(); ++i)
            curves[size_t(i)].append(span.parts[i], tolerance * share);
    };
    const SpanSink writeRotation = [&](const Span &span) {
        // Normalising a short quaternion magnifies every error, and one that has to be rewritten
        // anyway may as well be of unit length.
        const double shortest = shortestLength(span);
        const auto isSound = [&](const Segment &part) {
            return curves[0].isSound(part, tolerance * SolverShare * shortest / 4);
        };
        if (shortest < 0.3 || !std::all_of(span.parts.begin(), span.parts.end(), isSound))
            bakeComponents(span, tolerance * SlerpShare, write);
        else if (slerps == Slerps::Keep)
            write(withUnitEnds(span)); // Qt 3D's slerp weighs the keys as they are
        else
            bakeSlerp(span, tolerance * SlerpShare, write, MostChords);
    };
    if (!walk(track, start, end, {.tolerance = tolerance * BakingShare},
              track.isRotation() ? writeRotation : write))
        return {};

    LoweredKeys keys;
    for (qsizetype i = 0; i < track.width(); ++i)
        keys.append(curves[size_t(i)].finish(track.components[i], track.interpolation));
    return keys;
}

Rotation rotationAt(const LoweredKeys &keys, qsizetype index,
                    QVector2D LoweredKey::*point = &LoweredKey::coords)
{
    Numbers numbers;
    for (const QList<LoweredKey> &component : keys)
        numbers.append((component[index].*point).y());
    return Rotation::of(numbers).normalized();
}

bool slerpsCorrectly(const LoweredKeys &keys, double tolerance)
{
    const QList<LoweredKey> &lead = keys.first();
    for (const QList<LoweredKey> &component : keys) {
        const auto inStep = [](const LoweredKey &a, const LoweredKey &b) {
            return a.coords.x() == b.coords.x() && a.interpolation == b.interpolation;
        };
        if (!std::equal(lead.begin(), lead.end(), component.begin(), component.end(), inStep))
            return false;
    }
    for (qsizetype i = 0; i + 1 < lead.size(); ++i) {
        if (lead[i].interpolation == Interpolation::Constant
            || lead[i].coords.x() == lead[i + 1].coords.x())
            continue;
        const Rotation head = rotationAt(keys, i);
        const Rotation tail = rotationAt(keys, i + 1);
        double motion = head.angleTo(tail);
        if (lead[i].interpolation == Interpolation::Bezier) {
            motion = std::max({motion, head.angleTo(rotationAt(keys, i, &LoweredKey::rightHandle)),
                               head.angleTo(rotationAt(keys, i + 1, &LoweredKey::leftHandle))});
        } else if (head.dot(tail) < 1e-5) {
            return false; // rounding would pick the way round
        }
        if (std::abs(head.dot(tail)) > SeeminglyEqual && motion > tolerance)
            return false;
    }
    return true;
}

} // namespace

LoweredKeys lowerSeparately(const Track &track, double length, double tolerance,
                            CurveLowering::Range range)
{
    return lowerTrack(track, length, tolerance, range, Slerps::Bake);
}

LoweredKeys lowerForSlerp(const Track &track, double length, double tolerance)
{
    LoweredKeys keys =
        lowerTrack(track, length, tolerance, CurveLowering::Range::Any, Slerps::Keep);
    if (keys.isEmpty() || !slerpsCorrectly(keys, tolerance * SlerpShare))
        return {};

    // After its last key Qt 3D looks at the first two, and returns the first if they seem equal.
    const bool endsEarly = keys.first().size() > 1 && keys.first().last().coords.x() < length;
    if (endsEarly && std::abs(rotationAt(keys, 0).dot(rotationAt(keys, 1))) > SeeminglyEqual) {
        for (QList<LoweredKey> &component : keys)
            holdUntil(component, float(length));
    }
    return keys;
}

} // namespace ClipKit::Internal
