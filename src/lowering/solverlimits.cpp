#include "lowering/solverlimits.h"

#include "curve/numbers.h"

#include <algorithm>
#include <optional>

namespace ClipKit::Internal {
namespace {

constexpr double Rounding = 1.0 / (1 << 24);
// Qt 3D takes a leading coefficient below this many seconds for zero,
constexpr double DroppedCoefficient = 1e-3;
// a discriminant below this for zero,
constexpr double DroppedDiscriminant = 1e-6;
// and the first root that is no further than this outside 0..1 for the right one.
constexpr double RootMargin = 0.01;

/// Seconds into the segment as a polynomial of the Bezier parameter.
struct TimeCurve
{
    double cubic;
    double square;
    double linear;

    double at(double u) const { return ((cubic * u + square) * u + linear) * u; }
    double slopeAt(double u) const { return (3 * cubic * u + 2 * square) * u + linear; }

    double lowestSlope(double first, double last) const
    {
        const double turning = cubic > 0 ? std::clamp(-square / (3 * cubic), first, last) : first;
        return std::min({slopeAt(first), slopeAt(turning), slopeAt(last)});
    }
};

/// The polynomial that Qt 3D ends up solving: in floats, and without its small terms.
/// Nothing if it solves none, or if another compiler's rounding could tip the choice.
std::optional<TimeCurve> solvedCurve(float start, float out, float in, float end)
{
    TimeCurve curve{end - start + 3 * (out - in), 3 * (start - 2 * out + in), 3 * (out - start)};
    const double doubt = 1e-3 * DroppedCoefficient + 4 * Rounding * (end - start);
    for (double *coefficient : {&curve.cubic, &curve.square, &curve.linear}) {
        if (std::abs(*coefficient) > DroppedCoefficient + doubt)
            return curve;
        if (std::abs(*coefficient) > DroppedCoefficient - doubt)
            return {};
        *coefficient = 0;
    }
    return {};
}

/// How far Cardano's formula, as Qt 3D works it, can be from the root.
double cubicRootError(const TimeCurve &curve, double duration)
{
    const double shift = curve.square / (3 * curve.cubic);
    const double p = curve.linear / (3 * curve.cubic) - shift * shift;
    const double qAtStart = shift * shift * shift - shift * curve.linear / (2 * curve.cubic);
    const double qAtEnd = qAtStart - duration / (2 * curve.cubic);
    const double leastQ =
        qAtStart * qAtEnd <= 0 ? 0 : std::min(std::abs(qAtStart), std::abs(qAtEnd));
    const double mostQ = std::max(std::abs(qAtStart), std::abs(qAtEnd));
    const double pCubed = p * p * p;

    // The root is rounded to a float before the shift is taken off, and snapped to the ends.
    double error = 2 * Rounding * (std::abs(shift) + 1) + 1e-6;
    if (std::abs(pCubed) < 1e-12 * mostQ * mostQ)
        error += 1e-5 * std::cbrt(mostQ);

    const double band = 2 * DroppedDiscriminant;
    if (leastQ * leastQ + pCubed < band && mostQ * mostQ + pCubed > -band) {
        // Somewhere it assumes a double root. That is close only if q is far from zero there.
        if (pCubed > -100 * band)
            return 1;
        error += DroppedDiscriminant / std::pow(-p, 2.5);
    }
    return error;
}

double rootError(const TimeCurve &curve, double duration, double lowestSlope)
{
    if (curve.cubic != 0)
        return cubicRootError(curve, duration);
    if (curve.square == 0)
        return 0;
    // The quadratic formula in floats subtracts two nearly equal numbers.
    const double terms = curve.linear * curve.linear + 4 * std::abs(curve.square) * duration;
    return Rounding * (terms / lowestSlope + 4 * duration) / std::abs(curve.square);
}

} // namespace

bool solverFollows(const Segment &segment, float outTime, float inTime, double tolerance,
                   TimeSlack slack)
{
    const auto curve = solvedCurve(float(segment.start), outTime, inTime, float(segment.end));
    if (!curve)
        return false;

    // Exactly one root must fall within the margin, at every moment of the segment.
    const double duration = segment.duration();
    if (curve->lowestSlope(-1.1 * RootMargin, 1 + 1.1 * RootMargin) <= 1e-4 * duration
        || curve->at(1 + 0.9 * RootMargin) < duration)
        return false;
    const double lowestSlope = curve->lowestSlope(0, 1);
    const double missedRoot = rootError(*curve, duration, lowestSlope);
    if (missedRoot > 0.05 * RootMargin)
        return false;

    double timeError = 0;
    double steepest = 0;
    constexpr int Steps = 8;
    for (int i = 0; i <= Steps; ++i) {
        const double u = double(i) / Steps;
        timeError = std::max(
            timeError, std::abs(curve->at(u) - duration * bezierAt(segment.controlTimes(), u)));
        steepest = std::max(steepest, std::abs(bezierSlopeAt(segment.controlValues(), u)));
    }
    if (slack == TimeSlack::TwoFloatSteps && timeError <= 2.01 * floatStep(segment.end))
        timeError = 0;
    if (curve->square != 0 || curve->cubic != 0)
        timeError = 1.1 * timeError + 8 * Rounding * duration;
    return 1.1 * steepest * (timeError / lowestSlope + missedRoot) <= tolerance;
}

} // namespace ClipKit::Internal
