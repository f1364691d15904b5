#pragma once

#include "ClipKit/channels/channelsource.h"

namespace ClipKit::Qml {

/// The channels of Qt 3D's KeyframeAnimations.
class KeyframeChannels : public ClipKit::Qml::ChannelSource
{
    Q_OBJECT
    QML_ELEMENT
    Q_CLASSINFO("DefaultProperty", "source")
    Q_PROPERTY(QObject *source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(
        QString animationName READ animationName WRITE setAnimationName NOTIFY animationNameChanged)
    Q_PROPERTY(QStringList animationNames READ animationNames NOTIFY animationNamesChanged)

public:
    using ChannelSource::ChannelSource;

    QObject *source() const { return m_source; }
    void setSource(QObject *source);
    QString animationName() const { return m_animationName; }
    void setAnimationName(const QString &name)
    {
        assign(m_animationName, name, &KeyframeChannels::animationNameChanged);
    }
    QStringList animationNames() const { return m_animationNames; }

    /// Has the clip read them again. Qt 3D does not say when their keys change.
    Q_INVOKABLE void refresh() { edited(); }

    Result<ClipContent> produce(const ClipSettings &settings) override;

Q_SIGNALS:
    void sourceChanged();
    void animationNameChanged();
    void animationNamesChanged();

private Q_SLOTS:
    void _q_sourceEdited() { edited(); }

private:
    QPointer<QObject> m_source;
    QString m_animationName;
    QStringList m_animationNames;
};

} // namespace ClipKit::Qml
