#include "ClipKit/channels/thinchannel.h"

#include "clip/channeldata.h"
#include "clip/typedkeys.h"

namespace ClipKit::Qml {

Channel ThinChannel::createChannel() const
{
    QList<ChannelComponent> components;
    for (const auto &element : m_components.items()) {
        const qsizetype index = components.size();
        if (!element)
            return faultyChannel(deletedItem(QStringLiteral("component"), index));
        const QString label = QStringLiteral("component \"%1\", ").arg(element->name());

        QList<ChannelKey> keys;
        for (const KeyElement *key : element->keys()) {
            if (!key)
                return faultyChannel(label + deletedItem(QStringLiteral("key"), keys.size()), -1,
                                     index);
            keys.append(key->key());
        }
        const Channel alone = channelFromKeys({}, ChannelType::Number, keys);
        if (const auto &faults = Internal::ChannelData::of(alone).buildFaults; !faults.isEmpty())
            return faultyChannel(label + faults.first().message, faults.first().key, index);
        components.append(
            ChannelComponent(element->name(), alone.components().first().keyFrames()));
    }
    Channel channel({}, components);
    if (m_type >= Number && m_type <= List)
        channel.setType(ChannelType(m_type));
    return channel;
}

const QObject *ThinChannel::culprit(const Diagnostic &diagnostic) const
{
    // A diagnostic counts components in the type's order, which need not be the order written.
    Channel channel = createChannel();
    channel.setName(name());
    const QString wanted = channel.components().value(diagnostic.component).name();
    const ComponentElement *component = m_components.items().value(diagnostic.component);
    for (const auto &element : m_components.items()) {
        if (element && !wanted.isEmpty() && element->name() == wanted)
            component = element;
    }
    if (!component)
        return this;
    const QObject *key = keyAtFault(component->keys(), diagnostic);
    return key ? key : component;
}

} // namespace ClipKit::Qml
