#include "clip/choices.h"

#include "clip/discretechannel.h"
#include "clip/replacing.h"

#include <QtCore/QUrl>

#include <algorithm>

namespace ClipKit {

QVariant Internal::plainChoice(const QVariant &value)
{
    if (value.typeId() == QMetaType::QUrl || value.typeId() == QMetaType::QByteArray)
        return value.toString();
    if (value.metaType().flags().testFlag(QMetaType::IsEnumeration))
        return value.toInt();
    bool isNumber = false;
    const double number = value.toDouble(&isNumber);
    if (!isNumber || value.typeId() == QMetaType::QString || value.typeId() == QMetaType::Bool)
        return value;
    return std::abs(number) <= INT_MAX && number == std::round(number) ? QVariant(int(number))
                                                                       : QVariant(number);
}

bool Internal::isChoice(const QVariant &plain)
{
    const int type = plain.typeId();
    return type == QMetaType::QString || type == QMetaType::Bool || type == QMetaType::Int
        || (type == QMetaType::Double && std::isfinite(plain.toDouble()));
}

qsizetype Internal::indexAmong(QVariantList &choices, const QVariant &value)
{
    const auto isSame = [&value](const QVariant &it) {
        return it.metaType() == value.metaType() && it == value;
    };
    const qsizetype index =
        std::find_if(choices.cbegin(), choices.cend(), isSame) - choices.cbegin();
    if (index == choices.size())
        choices.append(value);
    return index;
}

QList<KeyFrame> Internal::heldKeys(QList<KeyFrame> keys,
                                   const std::function<double(double)> &change)
{
    for (KeyFrame &key : keys)
        key = KeyFrame(key.time(), change(key.value()), Interpolation::Constant);
    return keys;
}

Channel Internal::renumbered(const Channel &channel,
                             const std::function<double(const QVariant &)> &numberOf,
                             const QVariantList &choices)
{
    const QVariantList &own = channel.choices();
    QList<QList<KeyFrame>> keys;
    for (const ChannelComponent &component : channel.components()) {
        keys.append(heldKeys(component.keyFrames(), [&](double index) {
            return numberOf(own[qsizetype(choiceIndex(index, size_t(own.size())))]);
        }));
    }
    Channel result = withKeys(channel, keys);
    result.setChoices(choices);
    return result;
}

void Internal::shareChoices(Channel &first, Channel &second)
{
    if (!first.isDiscrete() || !second.isDiscrete() || first.choices() == second.choices())
        return;
    QVariantList all = first.choices();
    second = renumbered(
        second, [&all](const QVariant &value) { return double(indexAmong(all, value)); }, all);
    first.setChoices(all);
}

DiscreteChannel &DiscreteChannel::key(double time, const QVariant &value)
{
    m_keys.append({time, double(Internal::indexAmong(m_choices, Internal::plainChoice(value)))});
    return *this;
}

Channel DiscreteChannel::build() const
{
    Channel channel(m_name, ChannelType::Number, {ChannelComponent({}, m_keys)});
    channel.setNode(m_node);
    channel.setChoices(m_choices);
    return channel;
}

} // namespace ClipKit
