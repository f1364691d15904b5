#include "curve/keywriter.h"

#include "curve/bake.h"
#include "curve/rotation.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

// A vertical handle has no finite slope. This reach is less than a float step of any segment.
constexpr double SmallestWeight = 1e-8;

Interpolation interpolationOf(Segment::Shape shape)
{
    if (shape == Segment::Shape::Constant)
        return Interpolation::Constant;
    return shape == Segment::Shape::Bezier ? Interpolation::Bezier : Interpolation::Linear;
}

double writableWeight(double weight)
{
    return std::clamp(weight, SmallestWeight, 1.0);
}

} // namespace

void KeyWriter::append(const Span &span)
{
    Span placed = span.retimed(keyTimeNear(span.start()), keyTimeNear(span.end()));
    if (placed.start() == placed.end()) {
        write(Span::constant(placed.end(), placed.end(), placed.to(), placed.isRotation()));
        return;
    }
    const bool unified = placed.unifyShapes();
    const bool eased = placed.has(Segment::Shape::Eased);
    if (!unified || (eased && !placed.parts[0].isWholeEasing()))
        bakeEasing(placed, m_tolerance, sink());
    else
        appendWithinWeights(placed, 0);
}

/// Cutting a Bezier can leave a handle longer than its segment, which a key would shorten.
/// Split where time runs slowest, neither half has one.
void KeyWriter::appendWithinWeights(const Span &span, int depth)
{
    for (const Segment &part : span.parts) {
        if (part.shape != Segment::Shape::Bezier
            || std::max(part.outWeight, part.inWeight) <= 1 + 1e-7 || depth > 8)
            continue;
        const double middle = 1 - part.outWeight - part.inWeight;
        const double slowest =
            (part.outWeight - middle) / (part.outWeight - 2 * middle + part.inWeight);
        // Time may stand still there, so the split is made first and its time rounded after.
        const double exact =
            std::lerp(part.start, part.end, bezierAt(part.controlTimes(), slowest));
        const double time = keyTimeNear(exact);
        if (time > part.start && time < part.end) {
            appendWithinWeights(span.between(part.start, exact).retimed(part.start, time),
                                depth + 1);
            appendWithinWeights(span.between(exact, part.end).retimed(time, part.end), depth + 1);
            return;
        }
    }
    write(span);
}

void KeyWriter::write(const Span &span)
{
    const qsizetype width = span.parts.size();
    bool meets = !m_keys.isEmpty();
    double sign = 1;
    if (meets) {
        Numbers reached;
        for (const QList<KeyFrame> &keys : std::as_const(m_keys))
            reached.append(keys.last().value());
        if (span.isRotation() && Rotation::of(reached).dot(Rotation::of(span.from())) < 0)
            sign = -1;
        for (qsizetype i = 0; i < width; ++i)
            meets = meets && reached[i] == float(sign * span.parts[i].from);
    }

    m_keys.resize(width);
    for (qsizetype i = 0; i < width; ++i) {
        const Segment part = span.parts[i].mapped(sign, 0);
        QList<KeyFrame> &keys = m_keys[i];
        if (m_endsInStep)
            keys.last().setValue(part.from);
        else if (!meets)
            keys.append(KeyFrame(part.start, part.from, Interpolation::Linear));
        if (part.duration() == 0)
            continue;

        KeyFrame &head = keys.last();
        KeyFrame tail(part.end, part.to, interpolationOf(part.shape));
        head.setInterpolation(tail.interpolation());
        if (part.shape == Segment::Shape::Eased) {
            head.setEasing(*part.ease.curve);
        } else if (part.shape == Segment::Shape::Bezier) {
            const double outWeight = writableWeight(part.outWeight);
            const double inWeight = writableWeight(part.inWeight);
            head.setOutTangent((part.outValue - part.from) / (outWeight * part.duration()));
            head.setOutWeight(outWeight);
            tail.setInTangent((part.to - part.inValue) / (inWeight * part.duration()));
            tail.setInWeight(inWeight);
        }
        keys.append(tail);
    }
    // An instant that adds no key leaves the last one to the span that ended on it.
    if (span.start() < span.end() || !meets)
        m_endsInStep = span.parts[0].shape == Segment::Shape::Constant;
}

} // namespace ClipKit::Internal
