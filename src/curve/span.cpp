#include "curve/span.h"

#include "curve/rotation.h"

#include <QtCore/QEasingCurve>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

template<typename Read>
Numbers fromEachPart(const Span &span, Read read)
{
    Numbers numbers;
    for (const Segment &part : span.parts)
        numbers.append(std::invoke(read, part));
    return numbers;
}

template<typename Change>
Span withEachPart(Span span, Change change)
{
    for (Segment &part : span.parts)
        part = change(part);
    return span;
}

bool sameEasing(const Segment::Ease &a, const Segment::Ease &b)
{
    return a.firstProgress == b.firstProgress && a.lastProgress == b.lastProgress
        && (a.curve == b.curve || *a.curve == *b.curve);
}

} // namespace

Span Span::constant(double start, double end, const Numbers &value, bool rotation)
{
    Span span;
    span.blend = rotation ? Blend::Normalized : Blend::Separate;
    for (const double number : value)
        span.parts.append(Segment::constant(start, end, number));
    return span;
}

Span Span::linear(double start, double end, const Numbers &from, const Numbers &to, bool rotation)
{
    Span span;
    span.blend = rotation ? Blend::Slerp : Blend::Separate;
    for (qsizetype i = 0; i < from.size(); ++i)
        span.parts.append(Segment::linear(start, end, from[i], to[i]));
    return span;
}

bool Span::has(Segment::Shape shape) const
{
    return std::any_of(parts.begin(), parts.end(),
                       [shape](const Segment &part) { return part.shape == shape; });
}

bool Span::isFlat() const
{
    return std::all_of(parts.begin(), parts.end(), std::mem_fn(&Segment::isFlat));
}

Numbers Span::from() const
{
    return fromEachPart(*this, &Segment::from);
}

Numbers Span::to() const
{
    return fromEachPart(*this, &Segment::to);
}

Numbers Span::valueAt(double time) const
{
    if (blend != Blend::Slerp) {
        const Numbers value =
            fromEachPart(*this, [time](const Segment &s) { return s.valueAt(time); });
        return isRotation() ? Rotation::of(value).normalized().numbers() : value;
    }
    if (parts[0].shape == Segment::Shape::Linear) {
        const double progress = Segment::linear(start(), end(), 0, 1).valueAt(time);
        return Rotation::of(from()).slerpTo(Rotation::of(to()), progress).numbers();
    }
    const auto first = fromEachPart(*this, [](const Segment &s) { return s.ease.from; });
    const auto last = fromEachPart(*this, [](const Segment &s) { return s.ease.to; });
    return Rotation::of(first)
        .slerpTo(Rotation::of(last), parts[0].easedProgressAt(time))
        .numbers();
}

Span Span::between(double first, double last) const
{
    if (blend == Blend::Slerp && last <= first)
        return constant(first, first, valueAt(first), true);
    Span part = withEachPart(*this, [=](const Segment &s) { return s.between(first, last); });
    if (blend == Blend::Slerp) {
        const Numbers head = first == start() ? from() : valueAt(first);
        const Numbers tail = last == end() ? to() : valueAt(last);
        for (qsizetype i = 0; i < parts.size(); ++i) {
            part.parts[i].from = head[i];
            part.parts[i].to = tail[i];
        }
    }
    return part;
}

Span Span::reversed() const
{
    return withEachPart(*this, [](const Segment &s) { return s.reversed(); });
}

Span Span::negated() const
{
    return withEachPart(*this, [](const Segment &s) { return s.mapped(-1, 0); });
}

Span Span::retimed(double first, double last) const
{
    return withEachPart(*this, [=](Segment s) {
        s.start = first;
        s.end = last;
        return s;
    });
}

bool Span::unifyShapes()
{
    using Shape = Segment::Shape;
    const auto moving =
        std::find_if(parts.cbegin(), parts.cend(), [](const Segment &s) { return !s.isFlat(); });
    const Segment lead = moving == parts.cend() ? parts[0] : *moving;
    const bool agree = std::all_of(parts.cbegin(), parts.cend(), [&lead](const Segment &s) {
        return s.isFlat()
            || (s.shape == lead.shape
                && (s.shape != Shape::Eased || sameEasing(s.ease, lead.ease)));
    });
    const auto movesEased = [](const Segment &s) { return s.shape == Shape::Eased && !s.isFlat(); };
    if (!agree && std::any_of(parts.cbegin(), parts.cend(), movesEased))
        return false;

    for (Segment &part : parts) {
        if (!agree || lead.shape == Shape::Bezier) {
            part = part.asBezier();
        } else if (part.isFlat()) {
            // In a slerp that was cut, `from` is no longer where the easing starts.
            const double value = part.shape == Shape::Eased ? part.ease.from : part.from;
            part.shape = lead.shape;
            part.ease = lead.ease;
            part.ease.from = value;
            part.ease.to = value;
        }
    }
    return true;
}

double distanceBetween(const Numbers &a, const Numbers &b, bool rotation)
{
    if (rotation)
        return Rotation::of(a).angleTo(Rotation::of(b));
    double distance = 0;
    for (qsizetype i = 0; i < a.size(); ++i)
        distance = std::max(distance, std::abs(a[i] - b[i]));
    return distance;
}

} // namespace ClipKit::Internal
