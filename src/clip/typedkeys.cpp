#include "clip/typedkeys.h"

#include "clip/channeldata.h"
#include "clip/componentnames.h"
#include "clip/precision.h"

#include <algorithm>

namespace ClipKit {
namespace {

using namespace Internal;

double numberFor(const ChannelValue &value, qsizetype component)
{
    return value[value.size() == 1 ? 0 : component];
}

QString faultOfTypedKey(const ChannelKey &key, qsizetype width)
{
    if (key.value.size() != width)
        return QStringLiteral("the value has %1 numbers where %2 are needed")
            .arg(key.value.size())
            .arg(width);
    for (const auto *field : {&key.leftHandleValue, &key.rightHandleValue, &key.inTangent,
                              &key.outTangent, &key.inWeight, &key.outWeight}) {
        if (*field && (*field)->size() != 1 && (*field)->size() != width)
            return QStringLiteral(
                       "a handle, tangent or weight has %1 numbers where 1 or %2 are needed")
                .arg((*field)->size())
                .arg(width);
    }
    if ((key.leftHandleTime || key.leftHandleValue) && (key.inTangent || key.inWeight))
        return QStringLiteral("it has both a left handle and an inTangent or inWeight; use one");
    if ((key.rightHandleTime || key.rightHandleValue) && (key.outTangent || key.outWeight))
        return QStringLiteral("it has both a right handle and an outTangent or outWeight; use one");
    return {};
}

/// The sorted key times, for placing handles that were given a value but no time.
class Neighbours
{
public:
    explicit Neighbours(const QList<ChannelKey> &keys) : m_keys(keys) { }

    double thirdTowards(double time, bool later)
    {
        if (m_times.isEmpty()) {
            for (const ChannelKey &key : m_keys) {
                if (!std::isnan(key.time))
                    m_times.append(key.time);
            }
            std::sort(m_times.begin(), m_times.end());
        }
        const auto [first, last] = std::equal_range(m_times.cbegin(), m_times.cend(), time);
        if (later)
            return time + (last == m_times.cend() ? 1 : *last - time) / 3;
        return time - (first == m_times.cbegin() ? 1 : time - *(first - 1)) / 3;
    }

private:
    const QList<ChannelKey> &m_keys;
    QList<double> m_times;
};

KeyFrame componentOf(const ChannelKey &typed, qsizetype component, Neighbours &neighbours)
{
    KeyFrame key(typed.time, typed.value[component]);
    key.setInterpolation(typed.interpolation);
    key.setHandleMode(typed.handleMode);
    const auto handle = [&](std::optional<double> time, const std::optional<ChannelValue> &value,
                            bool later) {
        return QVector2D(float(time ? *time : neighbours.thirdTowards(typed.time, later)),
                         value ? float(numberFor(*value, component)) : key.value());
    };
    if (typed.leftHandleTime || typed.leftHandleValue)
        key.setLeftHandle(handle(typed.leftHandleTime, typed.leftHandleValue, false));
    if (typed.rightHandleTime || typed.rightHandleValue)
        key.setRightHandle(handle(typed.rightHandleTime, typed.rightHandleValue, true));
    for (const auto &[field, set] : {std::pair{&typed.inTangent, &KeyFrame::setInTangent},
                                     {&typed.outTangent, &KeyFrame::setOutTangent},
                                     {&typed.inWeight, &KeyFrame::setInWeight},
                                     {&typed.outWeight, &KeyFrame::setOutWeight}}) {
        if (*field)
            (key.*set)(numberFor(**field, component));
    }
    if (typed.easing)
        key.setEasing(*typed.easing);
    return key;
}

} // namespace

Channel channelFromKeys(const QString &name, ChannelType type, const QList<ChannelKey> &keys)
{
    const bool sizedByKeys = type == ChannelType::List && !keys.isEmpty();
    const qsizetype width = sizedByKeys ? keys.first().value.size() : componentCount(type);
    QList<QList<KeyFrame>> components(width);
    for (QList<KeyFrame> &list : components)
        list.reserve(keys.size());

    Diagnostics faults;
    Neighbours neighbours(keys);
    for (qsizetype i = 0; i < keys.size(); ++i) {
        if (const QString fault = faultOfTypedKey(keys[i], width);
            !fault.isNull() && faults.isEmpty()) {
            faults.append(
                {Diagnostic::Severity::Error,
                 QStringLiteral("key %1 (at %2 s): %3").arg(i).arg(keys[i].time).arg(fault), -1, -1,
                 i});
        }
        for (qsizetype component = 0; component < width; ++component)
            components[component].append(componentOf(keys[i], component, neighbours));
    }
    Channel channel(name, type, namedComponents(type, components));
    ChannelData::of(channel).buildFaults = faults;
    return channel;
}

Channel channelFromArrays(const QString &name, ChannelType type, const QList<double> &times,
                          const QList<double> &numbers)
{
    const bool sizedByKeys = type == ChannelType::List && !times.isEmpty();
    const qsizetype width =
        std::max<qsizetype>(1, sizedByKeys ? numbers.size() / times.size() : componentCount(type));
    if (numbers.size() != times.size() * width) {
        Channel channel(name, type, {});
        const QString given = numbers.size() % width == 0
            ? QStringLiteral("%1 values").arg(numbers.size() / width)
            : QStringLiteral("%1 numbers, where each value takes %2")
                  .arg(numbers.size())
                  .arg(width);
        ChannelData::of(channel).buildFaults = {Diagnostic::error(
            QStringLiteral("it has %1 times but %2").arg(times.size()).arg(given))};
        return channel;
    }
    QList<QList<double>> exact(width);
    for (qsizetype i = 0; i < numbers.size(); ++i)
        exact[i % width].append(numbers[i]);
    Channel channel(name, type, namedComponents(type, QList<QList<KeyFrame>>(width)));
    if (!times.isEmpty())
        setPlainKeys(channel, {times.begin(), times.end()}, {numbers.begin(), numbers.end()});
    for (const auto &loss : {roundingLossOfTimes(times), roundingLossOf(exact, {})}) {
        if (loss) {
            ChannelData::of(channel).buildFaults.append(
                {Diagnostic::Severity::Warning,
                 QStringLiteral("key %1: ").arg(loss->key) + loss->cause, -1, -1, loss->key});
        }
    }
    return channel;
}

} // namespace ClipKit
