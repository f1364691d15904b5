#include "lowering/curvelowering.h"

#include "curve/fit.h"
#include "curve/lines.h"
#include "lowering/solverlimits.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

LoweredKey plainKey(double time, double value, Interpolation interpolation)
{
    const QVector2D coords(static_cast<float>(time), static_cast<float>(value));
    return {coords, coords, coords, interpolation};
}

bool staysInUnitRange(const Segment &segment)
{
    const auto values = segment.asBezier().controlValues();
    return std::all_of(values.begin(), values.end(), [](double v) { return v >= 0 && v <= 1; });
}

bool staysOutOfUnitRange(const Segment &bezier)
{
    const auto [low, high] = std::ranges::minmax(bezier.controlValues());
    return high <= 0 || low >= 1;
}

} // namespace

CurveLowering::CurveLowering(Range range, qsizetype expectedKeyCount) : m_range(range)
{
    m_keys.reserve(expectedKeyCount + 2);
}

void CurveLowering::append(const Segment &segment, double tolerance)
{
    const bool clamped = m_range == Range::ZeroToOne;
    if (clamped && (segment.isFlat() || !staysInUnitRange(segment))) {
        writeAsLines(segment, tolerance);
        return;
    }
    if (writeIfSound(segment, tolerance))
        return;
    if (clamped || segment.isHermite()) {
        writeAsLines(segment, tolerance);
        return;
    }
    // Handles at thirds are the solver's best case.
    fit([&segment](double time) { return Numbers{segment.valueAt(time)}; }, segment.start,
        segment.end, {.tolerance = tolerance * 0.7},
        [&](const Span &piece) {
            if (!writeIfSound(piece.parts[0], tolerance * 0.3))
                writeAsLines(piece.parts[0], tolerance * 0.3);
        });
}

std::optional<CurveLowering::HandleTimes> CurveLowering::soundHandleTimes(const Segment &segment,
                                                                          double tolerance) const
{
    if (segment.shape != Segment::Shape::Bezier)
        return HandleTimes();
    // Qt 3D would follow a handle that is longer than its segment, but a clip shortens it.
    if (std::max(segment.outWeight, segment.inWeight) > 1 + 1e-7)
        return {};
    const TimeSlack slack =
        m_range == Range::PartOfQuaternion ? TimeSlack::None : TimeSlack::TwoFloatSteps;
    const HandleTimes nearest{float(segment.start + segment.outWeight * segment.duration()),
                              float(segment.end - segment.inWeight * segment.duration())};
    if (solverFollows(segment, nearest.out, nearest.in, tolerance, slack))
        return nearest;
    if (!segment.isHermite())
        return {};

    // Late in a clip the nearest floats are uneven enough to matter; evenly spaced ones are not.
    const double step = floatStep(segment.end);
    const double third = std::ceil(segment.duration() / (3 * step)) * step;
    const HandleTimes even{float(segment.start + third), float(segment.start + 2 * third)};
    return solverFollows(segment, even.out, even.in, tolerance, slack) ? std::optional(even)
                                                                       : std::nullopt;
}

bool CurveLowering::writeIfSound(const Segment &segment, double tolerance)
{
    const auto times = soundHandleTimes(segment, tolerance);
    if (times)
        write(segment, times->out, times->in);
    return times.has_value();
}

void CurveLowering::writeAsLines(const Segment &segment, double tolerance)
{
    if (segment.shape != Segment::Shape::Bezier) {
        writeClamped(segment);
    } else if (segment.isFlat() || (m_range == Range::ZeroToOne && staysOutOfUnitRange(segment))) {
        writeClamped(Segment::linear(segment.start, segment.end, segment.from, segment.to));
    } else {
        Segment line = Segment::constant(segment.start, segment.start, segment.from);
        followWithLines({{segment}}, tolerance, [&](double time, const Numbers &value) {
            line = Segment::linear(line.end, time, line.to, value[0]);
            writeClamped(line);
        });
    }
}

void CurveLowering::writeClamped(const Segment &line)
{
    if (m_range != Range::ZeroToOne || staysInUnitRange(line)) {
        write(line);
        return;
    }
    const double rise = line.to - line.from;
    const auto timeOf = [&](double value) {
        const double fraction = rise == 0 ? 0 : std::clamp((value - line.from) / rise, 0.0, 1.0);
        return keyTimeNear(std::lerp(line.start, line.end, fraction));
    };
    const double enters = std::min(timeOf(0), timeOf(1));
    double leaves = std::max(timeOf(0), timeOf(1));
    const double from = std::clamp(line.from, 0.0, 1.0);
    const double to = std::clamp(line.to, 0.0, 1.0);
    // However soon it leaves, its first value is the one that shows before the keys.
    if (leaves == line.start && from != to)
        leaves = std::min(line.end, double(std::nextafter(float(leaves), float(line.end))));
    const auto hold = [this](double start, double end, double value) {
        if (m_endsInStep && m_keys[m_keys.size() - 2].coords.y() == value)
            m_keys.last() = plainKey(end, value, Interpolation::Constant);
        else
            write(Segment::constant(start, end, value));
    };
    if (enters > line.start)
        hold(line.start, enters, from);
    if (leaves > enters)
        write(Segment::linear(enters, leaves, from, to));
    hold(leaves, line.end, to);
}

void CurveLowering::write(const Segment &segment, float outTime, float inTime)
{
    if (m_endsInStep)
        m_keys.last() = plainKey(segment.start, segment.from, Interpolation::Constant);
    else if (m_keys.isEmpty() || m_keys.last().coords.y() != float(segment.from))
        m_keys.append(plainKey(segment.start, segment.from, Interpolation::Constant));
    if (segment.duration() == 0)
        return;

    m_endsInStep = segment.shape == Segment::Shape::Constant;
    LoweredKey tail = plainKey(segment.end, segment.to,
                               m_endsInStep ? Interpolation::Constant : Interpolation::Linear);
    if (segment.shape == Segment::Shape::Bezier) {
        tail.interpolation = Interpolation::Bezier;
        tail.leftHandle = {inTime, float(segment.inValue)};
        m_keys.last().rightHandle = {outTime, float(segment.outValue)};
    }
    m_keys.last().interpolation = tail.interpolation;
    m_keys.append(tail);
}

QList<LoweredKey> CurveLowering::finish(std::span<const KeyFrame> source,
                                        Interpolation channelInterpolation)
{
    restoreUnusedFields(source, channelInterpolation);
    if (m_range == Range::ZeroToOne)
        keepBelowOne();

    // At the last time Qt 3D evaluates the last segment, so a step or jump there needs one more.
    if (m_keys.size() > 1) {
        const LoweredKey &previous = m_keys[m_keys.size() - 2];
        const QVector2D last = m_keys.last().coords;
        const bool steps =
            previous.interpolation == Interpolation::Constant && previous.coords.y() != last.y();
        if (steps || previous.coords.x() == last.x())
            holdUntil(m_keys, last.x());
    }
    return std::move(m_keys);
}

void CurveLowering::restoreUnusedFields(std::span<const KeyFrame> source,
                                        Interpolation channelInterpolation)
{
    auto original = source.begin();
    for (qsizetype i = 0; i < m_keys.size(); ++i) {
        LoweredKey &key = m_keys[i];
        while (original != source.end() && original->time() < key.coords.x())
            ++original;
        if (original == source.end() || original->coords() != key.coords)
            continue;
        const bool last = i + 1 == m_keys.size();
        if (last && !original->easing())
            key.interpolation = original->interpolation().value_or(channelInterpolation);
        if (last || key.interpolation != Interpolation::Bezier)
            key.rightHandle = original->rightHandle().value_or(key.rightHandle);
        if (i == 0 || m_keys[i - 1].interpolation != Interpolation::Bezier)
            key.leftHandle = original->leftHandle().value_or(key.leftHandle);
    }
}

/// A Bezier can round to just over 1, and QColor then keeps all its components as half floats.
void CurveLowering::keepBelowOne()
{
    const auto isBezier = [](const LoweredKey &key) {
        return key.interpolation == Interpolation::Bezier;
    };
    if (std::none_of(m_keys.cbegin(), m_keys.cend() - 1, isBezier))
        return;
    constexpr float Ceiling = 1 - 5e-7F;
    for (LoweredKey &key : m_keys) {
        for (QVector2D *point : {&key.coords, &key.leftHandle, &key.rightHandle})
            point->setY(std::min(point->y(), Ceiling));
    }
}

void holdUntil(QList<LoweredKey> &keys, float time)
{
    keys.last().interpolation = Interpolation::Constant;
    keys.append(plainKey(time, keys.last().coords.y(), Interpolation::Constant));
}

} // namespace ClipKit::Internal
