#pragma once

#include "ClipKit/channels/channelelement.h"
#include "clip/discretechannel.h"

namespace ClipKit::Qml {

/// The QML face of DiscreteChannel.
class DiscreteChannelElement : public ClipKit::Qml::ChannelElement
{
    Q_OBJECT
    QML_NAMED_ELEMENT(DiscreteChannel)
    Q_PROPERTY(QList<double> times READ times WRITE setTimes NOTIFY timesChanged)
    Q_PROPERTY(QVariantList values READ values WRITE setValues NOTIFY valuesChanged)

public:
    using ChannelElement::ChannelElement;

    QList<double> times() const { return m_times; }
    void setTimes(const QList<double> &times)
    {
        assign(m_times, times, &DiscreteChannelElement::timesChanged);
    }
    QVariantList values() const { return m_values; }
    void setValues(const QVariantList &values)
    {
        assign(m_values, values, &DiscreteChannelElement::valuesChanged);
    }

Q_SIGNALS:
    void timesChanged();
    void valuesChanged();

private:
    Channel createChannel() const override
    {
        if (m_times.size() != m_values.size()) {
            return faultyChannel(QStringLiteral("it has %1 times and %2 values")
                                     .arg(m_times.size())
                                     .arg(m_values.size()));
        }
        DiscreteChannel channel{QString()};
        for (qsizetype i = 0; i < m_times.size(); ++i)
            channel.key(m_times[i], m_values[i]);
        return channel;
    }

    QList<double> m_times;
    QVariantList m_values;
};

} // namespace ClipKit::Qml
