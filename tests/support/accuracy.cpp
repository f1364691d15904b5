#include "support/accuracy.h"

#include <QtCore/QtMath>

#include <algorithm>

using namespace ClipKit;

namespace Testing {
namespace {

QList<double> timesWithinSegments(const Channel &channel, int perSegment)
{
    QList<double> times;
    for (const ChannelComponent &component : channel.components()) {
        const auto &keys = component.keyFrames();
        for (qsizetype i = 0; i < keys.size(); ++i) {
            const double next = keys[std::min(i + 1, keys.size() - 1)].time();
            for (int step = 0; step < perSegment; ++step)
                times.append(std::lerp(double(keys[i].time()), next, double(step) / perSegment));
        }
    }
    return times;
}

/// Where two cycles meet, or a repeated one jumps, a curve has limits that valueAt() gives at no
/// time.
bool isAtSeam(const Channel &channel, double time, double slack)
{
    return std::ranges::any_of(channel.components(), [&](const ChannelComponent &component) {
        const double first = component.keyFrames().first().time();
        const double period = component.keyFrames().last().time() - first;
        const auto mode =
            time < first + period / 2 ? channel.preExtrapolation() : channel.postExtrapolation();
        if (mode == Extrapolation::Hold || mode == Extrapolation::Extend)
            return false;
        const auto isAt = [&](double offset) {
            return std::abs(std::remainder(time - first - offset, period)) <= slack;
        };
        const auto &keys = component.keyFrames();
        for (qsizetype i = 1; i < keys.size() && (time < first || time > first + period); ++i) {
            const double offset = keys[i].time() - first;
            if (keys[i].time() == keys[i - 1].time()
                && (isAt(offset) || (mode == Extrapolation::PingPong && isAt(-offset))))
                return true;
        }
        return isAt(0);
    });
}

} // namespace

double distance(const ChannelValue &a, const ChannelValue &b)
{
    if (a.size() != b.size() || a.size() == 0)
        return qInf();
    double largest = 0;
    double dot = 0;
    double aSquared = 0;
    double bSquared = 0;
    for (qsizetype i = 0; i < a.size(); ++i) {
        if (std::isnan(a[i] - b[i]))
            return qInf();
        largest = std::max(largest, std::abs(a[i] - b[i]));
        dot += a[i] * b[i];
        aSquared += a[i] * a[i];
        bSquared += b[i] * b[i];
    }
    if (a.type() != ChannelType::Quaternion)
        return largest;
    double chordSquared = 0;
    for (qsizetype i = 0; i < 4; ++i)
        chordSquared += std::pow(
            a[i] / std::sqrt(aSquared) - std::copysign(1, dot) * b[i] / std::sqrt(bSquared), 2);
    return std::isnan(chordSquared) ? qInf()
                                    : qRadiansToDegrees(4 * std::asin(std::sqrt(chordSquared) / 2));
}

Accuracy::Accuracy(const Channel &exact, double clipLength, Tolerance tolerance)
    : m_exact(exact),
      m_length(clipLength),
      m_timeSlack(4 * (std::nextafter(float(clipLength), INFINITY) - float(clipLength))),
      m_allowed(tolerance.angle)
{
    if (exact.type() == ChannelType::Quaternion)
        return;
    ChannelValue::Numbers low = exact.valueAt(0).numbers();
    ChannelValue::Numbers high = low;
    double range = 0;
    double magnitude = 0;
    for (const double time :
         timesWithinSegments(exact, 16) + QList{clipLength, -1e-9 * std::max(clipLength, 1e-3)}) {
        const ChannelValue value = exact.valueAt(time);
        for (qsizetype i = 0; i < value.size(); ++i) {
            low[i] = std::min(low[i], value[i]);
            high[i] = std::max(high[i], value[i]);
            range = std::max(range, high[i] - low[i]);
            magnitude = std::max(magnitude, std::abs(value[i]));
        }
    }
    m_allowed = std::max({tolerance.value * range, 1e-6 * magnitude, 1e-30});
    if (exact.type() == ChannelType::Color)
        m_allowed += 0.5 / 65535; // all that a QColor holds
}

double Accuracy::errorOf(const ChannelValue &value, double time) const
{
    const ChannelValue exact = m_exact.valueAt(time);
    double error = distance(exact, value);
    if (error <= m_allowed || std::isinf(error))
        return error / m_allowed;

    // Each component may be early or late on its own, and may be anywhere between two instants.
    ChannelValue::Numbers low = exact.numbers();
    ChannelValue::Numbers high = low;
    const bool rotation = exact.type() == ChannelType::Quaternion;
    const auto signTowards = [rotation](const ChannelValue &a, const ChannelValue &b) {
        return rotation && QQuaternion::dotProduct(a.toQuaternion(), b.toQuaternion()) < 0 ? -1.0
                                                                                           : 1.0;
    };
    QList<double> instants;
    for (int step = -32; step <= 32; ++step) {
        const double instant = time + m_timeSlack * step / 32;
        instants.append(instant);
        // Some easings have a value at one exact time that they have nowhere near it.
        if (std::abs(float(instant) - time) <= m_timeSlack)
            instants.append(float(instant));
    }
    if (std::abs(time) <= m_timeSlack) // where floats are too dense for the above
        instants.append(0);
    for (const double instant : std::as_const(instants)) {
        const ChannelValue near = m_exact.valueAt(instant);
        error = std::min(error, distance(near, value));
        const double sign = signTowards(near, exact);
        for (qsizetype i = 0; i < near.size(); ++i) {
            low[i] = std::min(low[i], sign * near[i]);
            high[i] = std::max(high[i], sign * near[i]);
        }
    }
    ChannelValue::Numbers nearest;
    const double sign = signTowards(value, exact);
    for (qsizetype i = 0; i < value.size(); ++i)
        nearest.append(std::clamp(sign * value[i], low[i], high[i]));
    return std::min(error, distance({exact.type(), nearest}, value)) / m_allowed;
}

double Accuracy::worstErrorOf(const Channel &other, int sampleCount) const
{
    QList<double> times = timesWithinSegments(m_exact, 7) + timesWithinSegments(other, 3);
    for (int i = 0; i <= sampleCount; ++i)
        times.append(m_length * i / sampleCount);
    double worst = 0;
    for (const double time : std::as_const(times)) {
        if (time <= m_length && !isAtSeam(m_exact, time, m_timeSlack))
            worst = std::max(worst, errorOf(other.valueAt(time), time));
    }
    return worst;
}

} // namespace Testing
