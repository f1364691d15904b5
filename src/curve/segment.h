#pragma once

#include <ClipKit/Global>

#include <array>
#include <optional>

QT_FORWARD_DECLARE_CLASS(QEasingCurve)
QT_FORWARD_DECLARE_CLASS(QPointF)

namespace ClipKit::Internal {

/// One number over one stretch of time, with defaults and automatic handles already worked out.
struct CLIPKIT_CORE_EXPORT Segment
{
    enum class Shape : quint8 { Constant, Linear, Bezier, Eased };
    static constexpr double Third = 1.0 / 3;

    /// A window on an easing between two keys, so that cutting and reversing stay exact.
    struct Ease
    {
        const QEasingCurve *curve = nullptr; // owned by the key
        double from = 0;
        double to = 0;
        double firstProgress = 0;
        double lastProgress = 1;
    };

    Shape shape = Shape::Constant;
    double start = 0;
    double end = 0;
    double from = 0;
    double to = 0; // as approached from the left, so equal to `from` on a constant segment

    // A Bezier's inner control points: reach as a fraction of the duration, and absolute value.
    double outWeight = Third;
    double outValue = 0;
    double inWeight = Third;
    double inValue = 0;

    Ease ease = {};

    static Segment constant(double start, double end, double value);
    static Segment linear(double start, double end, double from, double to);
    /// One piece of a spline easing, unless it or a handle goes back in time.
    static std::optional<Segment> ofSpline(QPointF head, QPointF out, QPointF in, QPointF tail);

    double duration() const { return end - start; }
    bool isFlat() const;
    /// Time is linear in the parameter, so the value is a cubic polynomial of time.
    bool isHermite() const { return outWeight == Third && inWeight == Third; }
    bool isWholeEasing() const { return ease.firstProgress == 0 && ease.lastProgress == 1; }

    /// Times outside the segment give its ends.
    double valueAt(double time) const;
    /// Where a Bezier is along its control points, from 0 to 1.
    double parameterAt(double time) const;
    /// How far from `ease.from` to `ease.to` an eased segment is.
    double easedProgressAt(double time) const;

    /// A Bezier's control values, and its control times as fractions of the duration.
    std::array<double, 4> controlValues() const { return {from, outValue, inValue, to}; }
    std::array<double, 4> controlTimes() const { return {0, outWeight, 1 - inWeight, 1}; }

    /// The same curve over a shorter stretch. A Bezier's weights may come out above 1.
    Segment between(double first, double last) const;
    /// Played backwards over the same stretch.
    Segment reversed() const;
    /// With every value v replaced by `v * factor + offset`.
    Segment mapped(double factor, double offset) const;
    /// The same curve as a Bezier. An eased segment has to be flat.
    Segment asBezier() const;
};

/// What Qt gives, but for where its spline solver takes the wrong root and leaves the curve.
CLIPKIT_CORE_EXPORT double easedProgress(const QEasingCurve &easing, double progress);

/// The cubic with these Bezier control points, at parameter `u`.
inline double bezierAt(const std::array<double, 4> &p, double u)
{
    const double v = 1 - u;
    return v * v * (v * p[0] + 3 * u * p[1]) + u * u * (3 * v * p[2] + u * p[3]);
}

inline double bezierSlopeAt(const std::array<double, 4> &p, double u)
{
    const double v = 1 - u;
    return 3 * (v * v * (p[1] - p[0]) + 2 * u * v * (p[2] - p[1]) + u * u * (p[3] - p[2]));
}

} // namespace ClipKit::Internal
