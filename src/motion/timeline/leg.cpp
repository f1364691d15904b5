#include "motion/timeline/leg.h"

#include "clip/tracks.h"
#include "curve/fit.h"
#include "curve/rotation.h"
#include "curve/walk.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

constexpr double ColorSteps = 255;

/// The angle to head for, so that the turn goes the way asked.
double angleOnRoute(double from, double to, Write::Route route)
{
    const double turn = to - from;
    const auto turnsOver = [](double degrees) {
        return 360 * std::ceil(std::max(0.0, degrees) / 360);
    };
    switch (route) {
    case Write::Route::Shortest:
        return to - turnsOver(turn - 180) + turnsOver(-180 - turn);
    case Write::Route::Clockwise:
        return to + turnsOver(-turn);
    case Write::Route::Counterclockwise:
        return to - turnsOver(turn);
    default:
        return to;
    }
}

Tween tweenOf(const Score &score, const Piece &piece)
{
    const Write &write = score.writes[piece.write];
    Tween tween{piece.from, write.to, &score.steps[write.step].easing,
                write.route == Write::Route::Nlerp, score.rules == Score::Rules::QtQuick};
    tween.to[0] = angleOnRoute(tween.from[0], tween.to[0], write.route);
    if (write.rounding == Write::Rounding::ColorByte) {
        tween.from[0] = std::round(tween.from[0] * ColorSteps) / ColorSteps;
        tween.to[0] = std::round(tween.to[0] * ColorSteps) / ColorSteps;
    }
    return tween;
}

double fractionOfLeg(const Piece &piece, Ticks time)
{
    return piece.legDuration > 0 ? double(time - piece.legStart) / double(piece.legDuration) : 1;
}

const std::vector<Span> &courseOf(const Score &score, const Piece &piece)
{
    return piece.course
        ->spans[piece.write - score.steps[score.writes[piece.write].step].firstWrite];
}

void spansOfTween(const Score &score, const Piece &piece, Ticks end, double tolerance,
                  const SpanSink &sink)
{
    const Tween tween = tweenOf(score, piece);
    const auto play = [&](double first, double last) {
        if (first < last)
            tween.spans(secondsOf(piece.legStart), secondsOf(piece.legStart + piece.legDuration),
                        first, last, tolerance, sink);
    };
    // Exactly halfway, OutInElastic has a value that lies off its curve. Qt Quick may tick there.
    const Ticks halfway = piece.legStart + piece.legDuration / 2;
    if (tween.easing->type() != QEasingCurve::OutInElastic || score.rules != Score::Rules::QtQuick
        || halfway % score.tick() != 0 || halfway < piece.start || halfway >= end) {
        play(secondsOf(piece.start), secondsOf(end));
        return;
    }
    const double middle = secondsOf(halfway);
    const double after = std::min(middle + std::max(4 * floatStep(middle), 1e-7), secondsOf(end));
    const Numbers value = tween.valueAt(0.5);
    play(secondsOf(piece.start), middle);
    sink(Span::constant(middle, after, value, value.size() > 1));
    play(after, secondsOf(end));
}

auto spanAround(const std::vector<Span> &spans, double time)
{
    return std::prev(std::upper_bound(spans.begin() + 1, spans.end(), time,
                                      [](double t, const Span &s) { return t < s.start(); }));
}

} // namespace

Numbers Tween::valueAt(double fraction) const
{
    double progress = easedProgress(*easing, fraction);
    if (from.size() == 1)
        return {from[0] + (to[0] - from[0]) * progress};
    if (clampsRotation)
        progress = std::clamp(progress, 0.0, 1.0);
    const Rotation head = Rotation::of(from);
    if (!nlerp)
        return head.slerpTo(Rotation::of(to), progress).numbers();
    Numbers mixed = Rotation::of(to).alignedTo(head).numbers();
    for (qsizetype i = 0; i < mixed.size(); ++i)
        mixed[i] = std::lerp(from[i], mixed[i], progress);
    return Rotation::of(mixed).normalized().numbers();
}

void Tween::spans(double start, double end, double first, double last, double tolerance,
                  const SpanSink &sink) const
{
    const bool rotation = from.size() > 1;
    const QEasingCurve::Type type = easing->type();
    const bool missesEnds = std::abs(easing->valueForProgress(0)) > 1e-6
        || std::abs(easing->valueForProgress(1) - 1) > 1e-6;
    const bool mayOvershoot = type > QEasingCurve::OutInCirc;
    if (missesEnds || nlerp || (rotation && clampsRotation && mayOvershoot)) {
        fit([&](double time) { return valueAt((time - start) / (end - start)); }, first, last,
            {.tolerance = tolerance, .rotation = rotation, .resolution = (end - start) / 256},
            sink);
        return;
    }

    const Numbers tail = rotation ? Rotation::of(to).alignedTo(Rotation::of(from)).numbers() : to;
    Span span = Span::linear(start, end, from, tail, rotation);
    if (type != QEasingCurve::Linear) {
        for (Segment &part : span.parts) {
            part.shape = Segment::Shape::Eased;
            part.ease = {easing, part.from, part.to};
        }
    }
    sink(first == start && last == end ? span : span.between(first, last));
}

Numbers curveValueAt(const Score &score, const Piece &piece, Ticks time)
{
    if (piece.write < 0)
        return piece.from;
    if (piece.course)
        return valueOnSpans(courseOf(score, piece), secondsOf(time - piece.legStart));
    return tweenOf(score, piece).valueAt(fractionOfLeg(piece, time));
}

Numbers writtenValueAt(const Score &score, const Piece &piece, Ticks time)
{
    const Write &write = score.writes[piece.write];
    const QEasingCurve &easing = score.steps[write.step].easing;
    const double progress = easedProgress(easing, fractionOfLeg(piece, time));
    Numbers value = !piece.course && progress == 1 ? write.to : curveValueAt(score, piece, time);
    if (write.rounding == Write::Rounding::Nearest) {
        value[0] = std::round(value[0]);
    } else if (write.rounding == Write::Rounding::Truncated) {
        value[0] = std::trunc(value[0]);
    } else if (write.rounding == Write::Rounding::ColorByte && progress != 1) {
        const double head = std::round(piece.from[0] * ColorSteps);
        const double tail = std::round(write.to[0] * ColorSteps);
        value[0] = std::clamp(std::trunc(head + (tail - head) * progress) / ColorSteps, 0.0, 1.0);
    }
    return value;
}

void spansOfPiece(const Score &score, const Piece &piece, Ticks end, double tolerance,
                  const SpanSink &sink)
{
    const double first = secondsOf(piece.start);
    const double last = secondsOf(end);
    if (piece.write < 0 || first == last) {
        const Numbers value = curveValueAt(score, piece, piece.start);
        sink(Span::constant(first, last, value, value.size() > 1));
    } else if (piece.course) {
        cutSpans(courseOf(score, piece), secondsOf(piece.start - piece.legStart),
                 secondsOf(end - piece.legStart), [&](const Span &span) {
                     // By way of ticks, so that neighbours meet at the same float.
                     sink(span.retimed(secondsOf(piece.legStart + ticksOf(span.start())),
                                       secondsOf(piece.legStart + ticksOf(span.end()))));
                 });
    } else {
        spansOfTween(score, piece, end, tolerance, sink);
    }
}

std::vector<std::vector<Span>> spansOfChannel(const Channel &channel, double start, double end,
                                              double tolerance)
{
    std::vector<std::vector<Span>> cells;
    for (const Track &track : tracksOf(channel)) {
        std::vector<Span> &spans = cells.emplace_back();
        if (!walk(track, start, end, {.tolerance = tolerance, .keepEasings = true},
                  [&spans](const Span &span) { spans.push_back(span); }))
            return {};
    }
    return cells;
}

Numbers valueOnSpans(const std::vector<Span> &spans, double time)
{
    const Span &span = *spanAround(spans, time);
    return time >= span.end() ? span.to() : span.valueAt(std::max(time, span.start()));
}

void cutSpans(const std::vector<Span> &spans, double first, double last, const SpanSink &sink)
{
    const bool rotation = spans.front().isRotation();
    if (first < spans.front().start())
        sink(Span::constant(first, std::min(last, spans.front().start()), spans.front().from(),
                            rotation));
    for (auto span = spanAround(spans, first); span != spans.end() && span->start() < last;
         ++span) {
        const double head = std::max(first, span->start());
        const double tail = std::min(last, span->end());
        if (head < tail)
            sink(head == span->start() && tail == span->end() ? *span : span->between(head, tail));
    }
    if (last > spans.back().end())
        sink(
            Span::constant(std::max(first, spans.back().end()), last, spans.back().to(), rotation));
}

} // namespace ClipKit::Internal
