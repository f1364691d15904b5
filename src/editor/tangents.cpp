#include "editor/tangents.h"

#include "curve/rotation.h"

namespace ClipKit::Internal::Editing {
namespace {

template<typename Move>
void moveSides(KeyFrame &key, Move moveHandle, double slopeFactor)
{
    if (const auto handle = key.leftHandle())
        key.setLeftHandle(moveHandle(*handle));
    if (const auto handle = key.rightHandle())
        key.setRightHandle(moveHandle(*handle));
    if (const auto slope = key.inTangent())
        key.setInTangent(*slope * slopeFactor);
    if (const auto slope = key.outTangent())
        key.setOutTangent(*slope * slopeFactor);
}

} // namespace

std::optional<Tangents> tangentsOf(const Track &track, qsizetype index, Side side)
{
    const qsizetype head = side == Side::Left ? index - 1 : index;
    if (head < 0 || head + 1 >= track.keyCount())
        return {};
    Span span = track.span(head);
    if (!span.has(Segment::Shape::Bezier) || span.has(Segment::Shape::Eased))
        return {};
    if (side == Side::Left)
        span = span.reversed();
    if (track.isRotation()
        && Rotation::of(span.from()).dot(Rotation::of(track.keyValue(index))) < 0)
        span = span.negated();

    Tangents tangents;
    tangents.reach = (span.end() - span.start()) * (side == Side::Left ? -1 : 1);
    for (const Segment &part : span.parts) {
        const Segment bezier = part.asBezier();
        const double weight = std::max(bezier.outWeight, 1e-6); // a vertical handle has no slope
        tangents.weights.append(weight);
        tangents.slopes.append((bezier.outValue - bezier.from) / (weight * tangents.reach));
    }
    return tangents;
}

bool isAutomatic(const KeyFrame &key, Side side)
{
    return side == Side::Left ? key.isLeftAutomatic() : key.isRightAutomatic();
}

bool isTaken(const KeyFrame &key, Side side)
{
    if (side == Side::Left)
        return std::isinf(key.inTangent().value_or(0));
    return key.easing() || std::isinf(key.outTangent().value_or(0));
}

void setTangent(KeyFrame &key, Side side, double slope, std::optional<double> weight)
{
    if (side == Side::Left) {
        key.setInTangent(slope);
        key.setInWeight(weight.value_or(key.inWeight()));
    } else {
        key.setOutTangent(slope);
        key.setOutWeight(weight.value_or(key.outWeight()));
    }
}

void shiftValue(KeyFrame &key, double value, double gain)
{
    const double from = key.value();
    const double to = float(value);
    // A step's infinite slope must not be multiplied by 0.
    moveSides(
        key, [=](QVector2D at) { return QVector2D(at.x(), float(to + (at.y() - from) * gain)); },
        gain == 0 ? 1e-300 : gain);
    key.setValue(value);
}

void shiftTime(KeyFrame &key, double time, double stretch)
{
    const double from = key.time();
    const double to = keyTimeNear(time);
    moveSides(
        key, [=](QVector2D at) { return QVector2D(float(to + (at.x() - from) * stretch), at.y()); },
        1 / stretch);
    key.setTime(time);
}

void negate(KeyFrame &key)
{
    moveSides(key, [](QVector2D at) { return QVector2D(at.x(), -at.y()); }, -1);
    key.setValue(-key.value());
}

} // namespace ClipKit::Internal::Editing
