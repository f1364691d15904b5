#include "curve/track.h"

#include "curve/autohandles.h"
#include "curve/rotation.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

struct ControlPoint
{
    double weight;
    double value;
};

/// `reach` is the signed time from the key to the other end of the segment.
ControlPoint controlOfHandle(const KeyFrame &key, QVector2D handle, double reach)
{
    const double weight = (double(handle.x()) - key.time()) / reach;
    if (weight > 1) // shortened along its own slope
        return {1, key.value() + (double(handle.y()) - key.value()) / weight};
    return {std::max(0.0, weight), handle.y()};
}

ControlPoint controlOfSlope(const KeyFrame &key, double slope, float weight, double reach)
{
    const double exact =
        weight == KeyFrame::DefaultWeight ? Segment::Third : std::min(weight, 1.0F);
    return {exact, key.value() + slope * exact * reach};
}

bool isStepTangent(std::optional<float> tangent)
{
    return tangent && std::isinf(*tangent);
}

/// Works out a key's automatic slopes the first time that a component asks.
class LazySlopes
{
public:
    LazySlopes(const Track &track, qsizetype index) : m_track(track), m_index(index) { }

    double in(qsizetype component)
    {
        const auto tangent = m_track.key(component, m_index).inTangent();
        return tangent ? *tangent : automatic().in[component];
    }

    double out(qsizetype component)
    {
        const auto tangent = m_track.key(component, m_index).outTangent();
        return tangent ? *tangent : automatic().out[component];
    }

private:
    const KeySlopes &automatic()
    {
        if (m_slopes.in.isEmpty())
            m_slopes = automaticSlopes(m_track, m_index);
        return m_slopes;
    }

    const Track &m_track;
    qsizetype m_index;
    KeySlopes m_slopes;
};

/// `sign` is -1 where a rotation heads for the negative of its next key.
Span resolveSpan(const Track &track, qsizetype index, double sign)
{
    LazySlopes headSlopes(track, index);
    LazySlopes tailSlopes(track, index + 1);
    Span span;
    for (qsizetype i = 0; i < track.width(); ++i) {
        const KeyFrame &head = track.key(i, index);
        const KeyFrame &tail = track.key(i, index + 1);
        Segment part = Segment::linear(head.time(), tail.time(), head.value(), sign * tail.value());
        const Interpolation interpolation = head.interpolation().value_or(track.interpolation);
        const bool steps = interpolation == Interpolation::Constant
            || (interpolation == Interpolation::Bezier
                && (isStepTangent(head.outTangent()) || isStepTangent(tail.inTangent())));

        if (part.duration() <= 0 || (steps && !head.easing())) {
            part = Segment::constant(part.start, part.end, part.from);
        } else if (head.easing()) {
            if (head.easing()->type() != QEasingCurve::Linear) {
                part.shape = Segment::Shape::Eased;
                part.ease = {head.easing(), part.from, part.to};
            }
        } else if (interpolation == Interpolation::Bezier) {
            const double reach = part.duration();
            const auto right = head.rightHandle();
            const auto left = tail.leftHandle();
            const ControlPoint out = right
                ? controlOfHandle(head, *right, reach)
                : controlOfSlope(head, headSlopes.out(i), head.outWeight(), reach);
            const ControlPoint in = left
                ? controlOfHandle(tail, *left, -reach)
                : controlOfSlope(tail, tailSlopes.in(i), tail.inWeight(), -reach);
            part.shape = Segment::Shape::Bezier;
            part.outWeight = out.weight;
            part.outValue = out.value;
            part.inWeight = in.weight;
            part.inValue = sign * in.value;
        }
        span.parts.append(part);
    }
    return span;
}

/// A Bezier that is explicit at both ends goes where its numbers say, even the long way round.
bool takesShortWay(const Track &track, qsizetype index)
{
    for (qsizetype i = 0; i < track.width(); ++i) {
        const KeyFrame &head = track.key(i, index);
        const bool bezier = !head.easing()
            && head.interpolation().value_or(track.interpolation) == Interpolation::Bezier;
        if (bezier && !head.isRightAutomatic() && !track.key(i, index + 1).isLeftAutomatic())
            return false;
    }
    return true;
}

Numbers valueWithinKeys(const Track &track, double time)
{
    const qsizetype index = std::max<qsizetype>(0, track.keyIndexAt(time));
    if (index + 1 < track.keyCount() && keyTimeNear(time) > track.keyTime(index))
        return track.span(index).valueAt(time);
    const Numbers value = track.keyValue(index);
    return track.isRotation() ? Rotation::of(value).normalized().numbers() : value;
}

/// Only a time within `rounding` of a key's counts as that key's.
Numbers exactValueWithinKeys(const Track &track, double time, double rounding)
{
    const auto &keys = track.components[0];
    const auto later = std::ranges::upper_bound(keys, time + rounding, {}, &KeyFrame::time);
    const qsizetype index = std::max<qsizetype>(0, later - keys.begin() - 1);
    if (later != keys.end() && time - rounding > track.keyTime(index))
        return track.span(index).valueAt(time);
    return valueWithinKeys(track, track.keyTime(index));
}

Numbers extended(const Track &track, Numbers value, const Numbers &slope, double seconds)
{
    if (!track.isRotation()) {
        value[0] += slope[0] * seconds;
        return value;
    }
    const Rotation at = Rotation::of(value);
    const Rotation spin = (at.conjugated() * Rotation::of(slope)).scaled(2 * seconds / at.dot(at));
    return (at.normalized() * Rotation::fromTurn(spin.x, spin.y, spin.z)).numbers();
}

Numbers cycledValue(const Track &track, Extrapolation mode, double time)
{
    const double first = track.firstTime();
    const double last = track.lastTime();
    const double period = last - first;
    const double direction = time < first ? -1 : 1;
    const double distance = time < first ? first - time : time - last;

    // A time that is a whole number of periods away, but for rounding, shows the cycle's far end.
    const double rounding = std::min(2 * floatStep(time), period / 4);
    const double cycle = std::max(1.0, std::ceil((distance - rounding) / period));
    double into = distance - (cycle - 1) * period;
    if (into < 2 * rounding) // the next cycle catches up, so that none of its values is skipped
        into = 2 * (into - rounding);
    double local = std::clamp(direction > 0 ? first + into : last - into, first, last);
    if (mode == Extrapolation::PingPong && std::fmod(cycle, 2) == 1)
        local = first + last - local;

    // Early times are finer than the keys' own, so they must not be rounded to those.
    Numbers value = std::abs(time) < local ? exactValueWithinKeys(track, local, floatStep(time) / 2)
                                           : valueWithinKeys(track, local);
    if (mode != Extrapolation::RepeatOffset)
        return value;
    const Numbers head = track.keyValue(0);
    const Numbers tail = track.keyValue(track.keyCount() - 1);
    if (track.isRotation()) {
        const Rotation turn = Rotation::of(tail) * Rotation::of(head).conjugated();
        return (turn.power(direction * cycle) * Rotation::of(value)).numbers();
    }
    value[0] += direction * cycle * (tail[0] - head[0]);
    return value;
}

/// The slope at key `index` of the straight way, or the slerp, to its neighbour.
Numbers straightSlope(const Track &track, qsizetype index, qsizetype neighbour)
{
    Numbers slope = track.keyValue(index);
    const double duration = track.keyTime(neighbour) - track.keyTime(index);
    if (!track.isRotation())
        return {(track.keyValue(neighbour)[0] - slope[0]) / duration};
    const Rotation at = Rotation::of(slope);
    const Rotation other = Rotation::of(track.keyValue(neighbour)).alignedTo(at);
    Rotation axis = at.conjugated() * other;
    axis.w = 0;
    const double rate = axis.length() > 0 ? at.angleTo(other) / (2 * duration * axis.length()) : 0;
    return (at * axis.scaled(rate)).numbers();
}

} // namespace

Numbers Track::keyValue(qsizetype index) const
{
    Numbers value;
    for (const auto &keys : components)
        value.append(keys[size_t(index)].value());
    return value;
}

qsizetype Track::keyIndexAt(double time) const
{
    const auto &keys = components[0];
    const auto later =
        std::upper_bound(keys.begin(), keys.end(), float(time),
                         [](float t, const KeyFrame &key) { return t < key.time(); });
    return (later - keys.begin()) - 1;
}

Span Track::span(qsizetype index) const
{
    if (!isRotation())
        return resolveSpan(*this, index, 1);

    const bool opposed = Rotation::of(keyValue(index)).dot(Rotation::of(keyValue(index + 1))) < 0;
    Span span = resolveSpan(*this, index, opposed && takesShortWay(*this, index) ? -1 : 1);
    const bool unified = span.unifyShapes();
    const bool slerps = span.has(Segment::Shape::Linear) || span.has(Segment::Shape::Eased);
    span.blend = unified && slerps ? Span::Blend::Slerp : Span::Blend::Normalized;
    return span;
}

Numbers Track::valueAt(double time) const
{
    if (std::isnan(time))
        time = 0;
    const bool early = keyTimeNear(time) < firstTime();
    if (!early && keyTimeNear(time) <= lastTime())
        return valueWithinKeys(*this, time);

    const Extrapolation mode = std::isinf(time) ? Extrapolation::Hold : early ? before : after;
    if (isCyclic(mode) && lastTime() > firstTime())
        return cycledValue(*this, mode, time);
    if (mode != Extrapolation::Extend)
        return valueWithinKeys(*this, time);
    const qsizetype index = early ? 0 : keyCount() - 1;
    return extended(*this, keyValue(index), outerSlope(early ? End::First : End::Last),
                    time - keyTime(index));
}

bool Track::standsStill() const
{
    const Numbers value = keyValue(0);
    for (qsizetype i = 0; i + 1 < keyCount(); ++i) {
        if (keyValue(i + 1) != value || !span(i).isFlat())
            return false;
    }
    return valueAt(firstTime() - 1) == valueAt(firstTime())
        && valueAt(lastTime() + 1) == valueAt(lastTime());
}

Numbers Track::outerSlope(End end) const
{
    const bool first = end == End::First;
    const qsizetype index = first ? 0 : keyCount() - 1;
    const qsizetype neighbour = first ? 1 : index - 1;
    const bool hasChord = keyCount() > 1 && keyTime(neighbour) != keyTime(index);

    LazySlopes slopes(*this, index);
    Numbers result;
    for (qsizetype i = 0; i < width(); ++i) {
        const KeyFrame &outer = key(i, index);
        const Interpolation own =
            outer.easing() ? Interpolation::Linear : outer.interpolation().value_or(interpolation);
        double slope = 0;
        if (own == Interpolation::Linear && hasChord) {
            slope = straightSlope(*this, index, neighbour)[i];
        } else if (own == Interpolation::Bezier) {
            if (const auto handle = first ? outer.leftHandle() : outer.rightHandle())
                slope =
                    (double(handle->y()) - outer.value()) / (double(handle->x()) - outer.time());
            else
                slope = first ? slopes.in(i) : slopes.out(i);
        }
        result.append(std::isfinite(slope) ? slope : 0);
    }
    return result;
}

} // namespace ClipKit::Internal
