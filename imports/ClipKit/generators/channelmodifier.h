#pragma once

#include "ClipKit/clip/clipmodifier.h"

namespace ClipKit::Qml {

/// A modifier that can be told which channel to work on.
class ChannelModifier : public ClipKit::Qml::ClipModifier
{
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(QString channel READ channel WRITE setChannel NOTIFY channelChanged)
    Q_PROPERTY(QString node READ node WRITE setNode NOTIFY nodeChanged)

public:
    using ClipModifier::ClipModifier;

    QString channel() const { return m_channel; }
    void setChannel(const QString &value)
    {
        assign(m_channel, value, &ChannelModifier::channelChanged);
    }
    QString node() const { return m_node; }
    void setNode(const QString &value) { assign(m_node, value, &ChannelModifier::nodeChanged); }

Q_SIGNALS:
    void channelChanged();
    void nodeChanged();

private:
    QString m_channel;
    QString m_node;
};

} // namespace ClipKit::Qml
