#include "curve/segment.h"

#include <QtCore/QEasingCurve>
#include <QtCore/QList>
#include <QtCore/QPointF>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

double fractionAt(const Segment &segment, double time)
{
    if (time >= segment.end)
        return 1;
    return time <= segment.start ? 0 : (time - segment.start) / segment.duration();
}

/// Newton's method inside a shrinking bracket, because time may stand still at a point.
double parameterOf(const Segment &segment, double fraction)
{
    if (segment.isHermite() || fraction <= 0 || fraction >= 1)
        return fraction;
    const auto times = segment.controlTimes();
    double low = 0;
    double high = 1;
    double u = fraction;
    for (int i = 0; i < 64; ++i) {
        const double miss = bezierAt(times, u) - fraction;
        if (std::abs(miss) <= 4e-16 * fraction)
            break;
        (miss < 0 ? low : high) = u;
        const double next = u - miss / bezierSlopeAt(times, u);
        u = next > low && next < high ? next : (low + high) / 2;
    }
    return u;
}

/// The control points of the part of a Bezier between two parameters.
std::array<double, 4> partOfBezier(const std::array<double, 4> &points, double a, double b)
{
    const double first = bezierAt(points, a);
    const double last = bezierAt(points, b);
    const double reach = (b - a) / 3;
    return {first, first + reach * bezierSlopeAt(points, a),
            last - reach * bezierSlopeAt(points, b), last};
}

/// Nothing for a piece that goes back in time.
std::optional<double> splineAt(const QList<QPointF> &points, double progress)
{
    qsizetype first = 0;
    while (first + 5 < points.size() && points[first + 2].x() < progress)
        first += 3;
    if (first + 2 >= points.size())
        return {};
    const QPointF head = points.value(first - 1);
    const auto piece = Segment::ofSpline(head, points[first], points[first + 1], points[first + 2]);
    return piece ? std::optional(piece->valueAt(progress)) : std::nullopt;
}

} // namespace

double easedProgress(const QEasingCurve &easing, double progress)
{
    constexpr double RoughestSolution = 0.1;

    const double own = easing.valueForProgress(progress);
    if (easing.type() < QEasingCurve::BezierSpline)
        return own;
    const double exact = splineAt(easing.toCubicSpline(), progress).value_or(own);
    return std::abs(own - exact) <= RoughestSolution ? own : exact;
}

std::optional<Segment> Segment::ofSpline(QPointF head, QPointF out, QPointF in, QPointF tail)
{
    const double width = tail.x() - head.x();
    const double outWeight = (out.x() - head.x()) / width;
    const double inWeight = (tail.x() - in.x()) / width;
    if (!(width > 0 && outWeight >= 0 && outWeight <= 1 && inWeight >= 0 && inWeight <= 1))
        return {};
    return Segment{Shape::Bezier, head.x(), tail.x(), head.y(), tail.y(),
                   outWeight,     out.y(),  inWeight, in.y()};
}

Segment Segment::constant(double start, double end, double value)
{
    return {Shape::Constant, start, end, value, value};
}

Segment Segment::linear(double start, double end, double from, double to)
{
    return {Shape::Linear, start, end, from, to};
}

bool Segment::isFlat() const
{
    if (shape == Shape::Eased)
        return ease.from == ease.to;
    return from == to && (shape != Shape::Bezier || (outValue == from && inValue == from));
}

double Segment::easedProgressAt(double time) const
{
    const double progress =
        std::lerp(ease.firstProgress, ease.lastProgress, fractionAt(*this, time));
    // Some easings miss their ends, but at a key's own time the value is the key's.
    return progress <= 0 || progress >= 1 ? progress : easedProgress(*ease.curve, progress);
}

double Segment::parameterAt(double time) const
{
    return parameterOf(*this, fractionAt(*this, time));
}

double Segment::valueAt(double time) const
{
    switch (shape) {
    case Shape::Constant:
        break;
    case Shape::Linear:
        return std::lerp(from, to, fractionAt(*this, time));
    case Shape::Bezier:
        return isFlat() ? from : bezierAt(controlValues(), parameterAt(time));
    case Shape::Eased:
        return std::lerp(ease.from, ease.to, easedProgressAt(time));
    }
    return from;
}

Segment Segment::between(double first, double last) const
{
    if (first == start && last == end)
        return *this;
    if (last <= first)
        return constant(first, first, valueAt(first));

    Segment part = *this;
    part.start = first;
    part.end = last;
    part.from = valueAt(first);
    part.to = valueAt(last);
    const double a = fractionAt(*this, first);
    const double b = fractionAt(*this, last);
    if (shape == Shape::Eased) {
        part.ease.firstProgress = std::lerp(ease.firstProgress, ease.lastProgress, a);
        part.ease.lastProgress = std::lerp(ease.firstProgress, ease.lastProgress, b);
    } else if (shape == Shape::Bezier && !isFlat() && b > a) {
        const double ua = parameterOf(*this, a);
        const double ub = parameterOf(*this, b);
        const auto values = partOfBezier(controlValues(), ua, ub);
        part.outValue = values[1];
        part.inValue = values[2];
        if (!isHermite()) {
            const auto times = partOfBezier(controlTimes(), ua, ub);
            part.outWeight = std::max(0.0, (times[1] - times[0]) / (b - a));
            part.inWeight = std::max(0.0, (times[3] - times[2]) / (b - a));
        }
    }
    return part;
}

Segment Segment::reversed() const
{
    Segment back = *this;
    std::swap(back.from, back.to);
    std::swap(back.outWeight, back.inWeight);
    std::swap(back.outValue, back.inValue);
    if (shape == Shape::Eased)
        std::swap(back.ease.firstProgress, back.ease.lastProgress);
    return back;
}

Segment Segment::mapped(double factor, double offset) const
{
    Segment result = *this;
    for (double *value : {&result.from, &result.to, &result.outValue, &result.inValue,
                          &result.ease.from, &result.ease.to})
        *value = *value * factor + offset;
    return result;
}

Segment Segment::asBezier() const
{
    if (shape == Shape::Bezier)
        return *this;
    Q_ASSERT(shape != Shape::Eased || isFlat());
    return {Shape::Bezier,
            start,
            end,
            from,
            to,
            Third,
            std::lerp(from, to, Third),
            Third,
            std::lerp(to, from, Third)};
}

} // namespace ClipKit::Internal
