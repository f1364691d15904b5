#include "ClipKit/channels/typedchannels.h"

#include "clip/tracks.h"
#include "clip/typedkeys.h"

#include <algorithm>

namespace ClipKit::Qml {

namespace {

/// Angles that only wrap round, such as 170 and -170, do mean the short way.
bool asksForLongWay(QVector3D from, QVector3D to)
{
    for (int axis = 0; axis < 3; ++axis) {
        const float turn = std::abs(to[axis] - from[axis]);
        const bool wraps = std::max(std::abs(from[axis]), std::abs(to[axis])) <= 180 && turn < 360;
        if (turn > 180 && !wraps)
            return true;
    }
    return false;
}

} // namespace

Channel TypedChannel::createChannel() const
{
    if (!m_times.isEmpty() || !m_values.isEmpty())
        return channelOfArrays();

    QList<ChannelKey> keys;
    keys.reserve(m_keys.items().size());
    for (const auto &element : m_keys.items()) {
        if (!element)
            return faultyChannel(deletedItem(QStringLiteral("key"), keys.size()));
        keys.append(element->key());
        if (const ChannelType given = keys.last().value.type(); given != m_type) {
            return faultyChannel(QStringLiteral("key %1: it is a %2 key in a %3 channel")
                                     .arg(keys.size() - 1)
                                     .arg(typeName(given), typeName(m_type)),
                                 keys.size() - 1);
        }
    }
    return channelFromKeys({}, m_type, keys);
}

Channel TypedChannel::channelOfArrays() const
{
    if (!m_keys.items().isEmpty())
        return faultyChannel(
            QStringLiteral("it has both keyFrames and times or values; use one or the other"));

    const auto isNumber = [](const QVariant &v) {
        return v.typeId() == QMetaType::Double || v.typeId() == QMetaType::Int;
    };
    const bool flat = std::all_of(m_values.begin(), m_values.end(), isNumber);
    QList<double> numbers;
    numbers.reserve(m_times.size() * componentCount(m_type));
    for (qsizetype i = 0; i < m_values.size(); ++i) {
        if (flat) {
            numbers.append(m_values[i].toDouble());
        } else if (const auto value = ChannelValue::fromVariant(m_values[i], m_type)) {
            std::copy(value->numbers().begin(), value->numbers().end(),
                      std::back_inserter(numbers));
        } else {
            return faultyChannel(QStringLiteral("key %1: its entry in values is not a %2")
                                     .arg(i)
                                     .arg(typeName(m_type)),
                                 i);
        }
    }
    if (flat && m_type != ChannelType::Number
        && numbers.size() != m_times.size() * componentCount(m_type)) {
        return faultyChannel(QStringLiteral("it has %1 times, so values needs %1 of type %2 or %3 "
                                            "plain numbers, but it has %4 numbers")
                                 .arg(m_times.size())
                                 .arg(typeName(m_type))
                                 .arg(m_times.size() * componentCount(m_type))
                                 .arg(numbers.size()));
    }
    return channelFromArrays({}, m_type, m_times, numbers);
}

const QObject *TypedChannel::culprit(const Diagnostic &diagnostic) const
{
    const QObject *key = keyAtFault({m_keys.items().begin(), m_keys.items().end()}, diagnostic);
    return key ? key : this;
}

Result<ClipContent> QuaternionChannelElement::produce(const ClipSettings &settings)
{
    const ClipContent content = *TypedChannel::produce(settings);
    const Channel &channel = content.channels.first();
    for (qsizetype i = 1; i < keyElements().size(); ++i) {
        const auto *head = qobject_cast<const QuaternionKey *>(keyElements()[i - 1]);
        const auto *tail = qobject_cast<const QuaternionKey *>(keyElements()[i]);
        if (!head || !tail || !head->hasEulerAngles() || !tail->hasEulerAngles()
            || !asksForLongWay(head->eulerAngles(), tail->eulerAngles()))
            continue;
        const bool steps =
            head->key().interpolation.value_or(channel.interpolation()) == Interpolation::Constant;
        if (steps || head->time() >= tail->time())
            continue;
        Diagnostic warning = Diagnostic::warning(
            Internal::describe(channel)
            + QStringLiteral(", key %1: its eulerAngles are more than 180 degrees from those of "
                             "the key before, but a rotation takes the short way; add keys in "
                             "between, or animate an angle with a NumberChannel")
                  .arg(i));
        warning.key = i;
        return {content, {warning}};
    }
    return content;
}

} // namespace ClipKit::Qml
