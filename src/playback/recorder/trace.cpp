#include "playback/recorder/trace.h"

#include "clip/typedkeys.h"
#include "curve/rotation.h"

#include <algorithm>
#include <numbers>

namespace ClipKit::Internal {
namespace {

/// The rest of the tolerance is left for floats.
constexpr double DroppingShare = 0.8;
/// Well short of the half turn at which a slerp goes the other way.
constexpr double WidestTurn = std::numbers::pi / 2;

} // namespace

QString Trace::faultOf(double time, const ChannelValue &value) const
{
    if (!std::isfinite(time))
        return QStringLiteral("its time is not finite");
    if (!fitInKeys(value.numbers()))
        return QStringLiteral("its value is not finite");
    if (value.size() == 0)
        return QStringLiteral("its value is not a number, vector, quaternion, colour or list");
    if (value.type() == ChannelType::Quaternion && Rotation::of(value.numbers()).length() == 0)
        return QStringLiteral("its quaternion is zero");
    if (m_keys.empty())
        return {};
    if (value.type() != m_type || value.size() != m_keys.back().value.size()) {
        return QStringLiteral("it is a %1 of %2 numbers, but the earlier ones are a %3 of %4")
            .arg(typeName(value.type()), QString::number(value.size()), typeName(m_type),
                 QString::number(m_keys.back().value.size()));
    }
    if (time < m_keys.back().time)
        return QStringLiteral("it goes back in time, from %1 s")
            .arg(m_keys.back().time, 0, 'g', 15);
    return {};
}

Numbers Trace::offsetFrom(const Key &key, const Numbers &value) const
{
    Numbers offset = value;
    if (m_type != ChannelType::Quaternion) {
        for (qsizetype i = 0; i < offset.size(); ++i)
            offset[i] -= key.value[i];
        return offset;
    }
    const auto [x, y, z] =
        (Rotation::of(key.value).conjugated() * Rotation::of(value)).alignedTo({}).toTurn();
    return {x, y, z};
}

void Trace::append(double time, const ChannelValue &value, Tolerance tolerance)
{
    const bool isRotation = m_type == ChannelType::Quaternion;
    const Key key{
        time, isRotation ? Rotation::of(value.numbers()).normalized().numbers() : value.numbers()};
    for (qsizetype i = 0; i < value.size(); ++i)
        m_extent.include(i, key.value[i]);

    if (m_keys.size() > 1) {
        const Key &anchor = m_keys[m_keys.size() - 2];
        const Key &last = m_keys.back();
        const double allowed = DroppingShare * m_extent.absolute(m_type, tolerance)
            / (isRotation ? std::numbers::sqrt3 : 1);
        const Numbers passed = offsetFrom(anchor, last.value);
        const Numbers reached = offsetFrom(anchor, key.value);
        // A jump is two keys at one time, and a third there replaces the second.
        bool replaces = last.time == anchor.time ? time == last.time : time > last.time;
        m_slopes.resize(size_t(reached.size()), {-qInf(), qInf()});
        for (qsizetype i = 0; replaces && last.time > anchor.time && i < reached.size(); ++i) {
            auto &[low, high] = m_slopes[size_t(i)];
            low = std::max(low, (passed[i] - allowed) / (last.time - anchor.time));
            high = std::min(high, (passed[i] + allowed) / (last.time - anchor.time));
            const double slope = reached[i] / (time - anchor.time);
            replaces =
                slope >= low && slope <= high && !(isRotation && std::abs(reached[i]) > WidestTurn);
        }
        if (replaces)
            m_keys.pop_back();
        else
            m_slopes.clear();
    }
    m_keys.push_back(key);
}

void Trace::forgetBefore(double time)
{
    while (m_keys.size() > 2 && m_keys[1].time <= time)
        m_keys.pop_front();
}

Numbers Trace::between(const Key &head, const Key &tail, double time) const
{
    const double fraction = (time - head.time) / (tail.time - head.time);
    if (m_type == ChannelType::Quaternion)
        return Rotation::of(head.value).slerpTo(Rotation::of(tail.value), fraction).numbers();
    Numbers value = head.value;
    for (qsizetype i = 0; i < value.size(); ++i)
        value[i] = std::lerp(value[i], tail.value[i], fraction);
    return value;
}

std::pair<Channel, double> Trace::excerpt(double origin, double first, double last,
                                          size_t more) const
{
    const auto after = [this](double time) {
        return size_t(std::ranges::upper_bound(m_keys, time, {}, &Key::time) - m_keys.begin());
    };
    const size_t end = std::min(after(last) + 1 + more, m_keys.size());
    QList<double> times;
    QList<double> numbers;
    for (size_t i = std::max<size_t>(after(first), 1) - 1; i < end; ++i) {
        const Key &key = m_keys[i];
        const auto time = double(float(std::max(key.time - origin, 0.0)));
        // Samples that a float cannot tell apart become one jump.
        if (times.size() > 1 && times[times.size() - 2] == time) {
            times.removeLast();
            numbers.resize(numbers.size() - key.value.size());
        }
        times.append(time);
        const bool isCut = key.time < origin && i + 1 < end;
        for (const double number : isCut ? between(key, m_keys[i + 1], origin) : key.value)
            numbers.append(number);
    }
    Channel channel = channelFromArrays(m_name, m_type, times, numbers);
    channel.setInterpolation(Interpolation::Linear);
    return {channel, end == m_keys.size() ? qInf() : m_keys[end - 1].time};
}

} // namespace ClipKit::Internal
