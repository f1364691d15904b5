#include "curve/bake.h"

#include "curve/fit.h"
#include "curve/lines.h"
#include "curve/rotation.h"

#include <QtCore/QEasingCurve>
#include <QtCore/QList>
#include <QtCore/QPointF>

#include <algorithm>
#include <vector>

namespace ClipKit::Internal {
namespace {

/// A spline easing is made of Beziers already. Qt solves them only roughly, and its values are
/// the meaning, so they are used as they stand only where the two agree. Empty otherwise.
std::vector<Span> splineAsSpans(const Span &span, double tolerance)
{
    const Segment &eased = span.parts[0];
    if (span.parts.size() != 1 || !eased.isWholeEasing())
        return {};
    const QList<QPointF> points = eased.ease.curve->toCubicSpline();
    const auto timeOf = [&](QPointF p) {
        return keyTimeNear(std::lerp(eased.start, eased.end, p.x()));
    };

    std::vector<Span> spans;
    QPointF head;
    for (qsizetype i = 0; i + 2 < points.size(); i += 3) {
        const QPointF tail = points[i + 2];
        const auto piece = Segment::ofSpline(head, points[i], points[i + 1], tail);
        if (!piece || timeOf(head) >= timeOf(tail))
            return {};
        Segment part = *piece;
        part.start = timeOf(head);
        part.end = timeOf(tail);
        for (double *value : {&part.from, &part.outValue, &part.inValue, &part.to})
            *value = std::lerp(eased.from, eased.to, *value);
        constexpr int SampleCount = 128;
        for (int sample = 0; sample <= SampleCount; ++sample) {
            const double time = std::lerp(part.start, part.end, double(sample) / SampleCount);
            if (std::abs(part.valueAt(time) - eased.valueAt(time)) > 0.8 * tolerance)
                return {};
        }
        spans.push_back({{part}});
        head = tail;
    }
    return spans;
}

/// The gap between samples that misses no bounce, swing or spline piece.
double easingResolution(const Span &span)
{
    double samples = 32;
    for (const Segment &part : span.parts) {
        if (part.shape != Segment::Shape::Eased)
            continue;
        const QEasingCurve &curve = *part.ease.curve;
        const double share = std::abs(part.ease.lastProgress - part.ease.firstProgress);
        const bool isSpline = curve.type() >= QEasingCurve::BezierSpline;
        samples = std::max(samples, isSpline ? 512 : 16 * swingsOf(curve) * share);
    }
    return (span.end() - span.start()) / samples;
}

/// Several times what the span's easings need at the finest tolerance.
qsizetype mostSpansOf(const Span &span)
{
    double features = 0;
    for (const Segment &part : span.parts) {
        if (part.shape == Segment::Shape::Eased)
            features +=
                swingsOf(*part.ease.curve) + double(part.ease.curve->toCubicSpline().size());
    }
    return 2000 + qsizetype(100 * features);
}

std::vector<Span> fittedSpans(const Span &span, double tolerance)
{
    // Just past each inner time, because OutInElastic has a value at its middle that it has
    // nowhere near it, and keys for that would be a glitch.
    const auto valueAt = [&span](double time) {
        return span.valueAt(time > span.start() ? time + 1e-9 * (span.end() - span.start()) : time);
    };
    // No key is finer than a float. A rotation's tolerance is an angle, whatever its length.
    for (const Segment &part : span.parts) {
        for (const double value : {part.from, part.to, part.ease.from, part.ease.to})
            tolerance = std::max(tolerance, floatStep(span.isRotation() ? 1 : value) / 2);
    }
    FitSettings settings{.tolerance = tolerance,
                         .rotation = span.isRotation(),
                         .resolution = easingResolution(span),
                         .maximumSpans = mostSpansOf(span)};
    // More spans than that follow noise, float by float: that of Qt's spline solver, or the
    // rounding of a huge swing. The tolerance grows until it is above the noise.
    for (double growth = 2;; growth *= growth) {
        std::vector<Span> spans;
        const auto keep = [&spans](const Span &piece) { spans.push_back(piece); };
        if (fit(valueAt, span.start(), span.end(), settings, keep) != FitStatus::TooManySpans)
            return spans;
        settings.tolerance *= growth;
    }
}

/// The cubic that has the ends of this chord, and there the velocities of their slerp.
Span arcThrough(Span chord)
{
    const double half = Rotation::of(chord.from()).angleTo(Rotation::of(chord.to())) / 2;
    const double reach = (half > 0 ? half / std::sin(half) : 1) / 3;
    for (Segment &part : chord.parts) {
        part = part.asBezier();
        part.outValue = part.from + reach * (part.to - part.from * std::cos(half));
        part.inValue = part.to + reach * (part.from - part.to * std::cos(half));
    }
    return chord;
}

} // namespace

double swingsOf(const QEasingCurve &easing)
{
    const bool elastic =
        easing.type() >= QEasingCurve::InElastic && easing.type() <= QEasingCurve::OutInElastic;
    const double period = easing.period() < 0 ? QEasingCurve().period() : easing.period();
    return elastic ? 1 / std::abs(period) : 0;
}

void bakeEasing(const Span &span, double tolerance, const SpanSink &sink)
{
    if (!span.has(Segment::Shape::Eased)) {
        sink(span);
        return;
    }
    std::vector<Span> spans = splineAsSpans(span, tolerance);
    if (spans.empty())
        spans = fittedSpans(span, tolerance);
    std::for_each(spans.begin(), spans.end(), std::cref(sink));
}

Span withUnitEnds(const Span &span)
{
    if (span.blend != Span::Blend::Slerp)
        return span;
    // Keys that are as near as floats can be stay as they are.
    const auto unit = [](const Numbers &numbers) {
        const Rotation rotation = Rotation::of(numbers);
        return std::abs(rotation.dot(rotation) - 1) < 2e-6 ? rotation : rotation.normalized();
    };
    const Rotation from = unit(span.from());
    return Span::linear(span.start(), span.end(), from.numbers(),
                        unit(span.to()).alignedTo(from).numbers(), true);
}

void bakeSlerp(const Span &span, double tolerance, const SpanSink &sink, int mostChords)
{
    if (span.blend != Span::Blend::Slerp) {
        sink(span);
        return;
    }
    const Span slerp = withUnitEnds(span);
    const double chord = widestChord(tolerance);
    const bool isStraight =
        Rotation::of(slerp.from()).angleTo(Rotation::of(slerp.to())) <= mostChords * chord;
    // A cubic that has the slerp's velocities strays by a⁵/54,000 over an angle a.
    const double widest = isStraight ? chord : std::min(std::pow(25'000 * tolerance, 0.2), 1.0);
    Span piece = slerp;
    piece.blend = Span::Blend::Normalized;
    const auto passOn = [&](double time, const Numbers &value) {
        for (qsizetype i = 0; i < 4; ++i) {
            piece.parts[i].end = time;
            piece.parts[i].to = value[i];
        }
        sink(isStraight ? piece : arcThrough(piece));
        for (Segment &part : piece.parts) {
            part.start = time;
            part.from = part.to;
        }
    };
    followWithLines(slerp, tolerance, std::cref(passOn), widest);
}

void bakeComponents(const Span &span, double tolerance, const SpanSink &sink)
{
    const auto passOn = [&sink](Span piece) {
        piece.blend = Span::Blend::Normalized;
        sink(piece);
    };
    // An error e in each of four components turns a unit quaternion by at most 4e.
    fit([&span](double time) { return span.valueAt(time); }, span.start(), span.end(),
        {.tolerance = tolerance / 4}, passOn);
}

} // namespace ClipKit::Internal
