#pragma once

#include "ClipKit/channels/channelsource.h"
#include "ClipKit/keys/keyelement.h"

#include <QtQml/QQmlParserStatus>

namespace ClipKit::Qml {

/// What thin and typed channels share.
class ChannelElement : public ClipKit::Qml::ChannelSource, public QQmlParserStatus
{
    Q_OBJECT
    QML_ANONYMOUS
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PROPERTY(QString node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(int jointIndex READ jointIndex WRITE setJointIndex NOTIFY jointIndexChanged)
    Q_PROPERTY(ClipKit::Qml::KeyElement::Interpolation interpolation READ interpolation WRITE
                   setInterpolation NOTIFY interpolationChanged)
    Q_PROPERTY(Extrapolation preExtrapolation READ preExtrapolation WRITE setPreExtrapolation NOTIFY
                   preExtrapolationChanged)
    Q_PROPERTY(Extrapolation postExtrapolation READ postExtrapolation WRITE setPostExtrapolation
                   NOTIFY postExtrapolationChanged)
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(QString property READ propertyName WRITE setPropertyName NOTIFY propertyChanged)

public:
    enum Extrapolation { Hold, Extend, Repeat, RepeatOffset, PingPong };
    Q_ENUM(Extrapolation)

    using ChannelSource::ChannelSource;

    QString name() const { return m_name; }
    void setName(const QString &name) { assign(m_name, name, &ChannelElement::nameChanged); }
    QString node() const { return m_node; }
    void setNode(const QString &node) { assign(m_node, node, &ChannelElement::nodeChanged); }
    int jointIndex() const { return m_jointIndex; }
    void setJointIndex(int index)
    {
        assign(m_jointIndex, index, &ChannelElement::jointIndexChanged);
    }
    KeyElement::Interpolation interpolation() const { return m_interpolation; }
    void setInterpolation(KeyElement::Interpolation value)
    {
        assign(m_interpolation, value, &ChannelElement::interpolationChanged);
    }
    Extrapolation preExtrapolation() const { return m_before; }
    void setPreExtrapolation(Extrapolation mode)
    {
        assign(m_before, mode, &ChannelElement::preExtrapolationChanged);
    }
    Extrapolation postExtrapolation() const { return m_after; }
    void setPostExtrapolation(Extrapolation mode)
    {
        assign(m_after, mode, &ChannelElement::postExtrapolationChanged);
    }
    QObject *target() const { return m_target.object; }
    void setTarget(QObject *target);
    QString propertyName() const { return m_target.property; }
    void setPropertyName(const QString &name)
    {
        assign(m_target.property, name, &ChannelElement::propertyChanged);
    }

    Result<ClipContent> produce(const ClipSettings &settings) override;

    void classBegin() override { }
    void componentComplete() override;

Q_SIGNALS:
    void nameChanged();
    void nodeChanged();
    void jointIndexChanged();
    void interpolationChanged();
    void preExtrapolationChanged();
    void postExtrapolationChanged();
    void targetChanged();
    void propertyChanged();

protected:
    /// The type and the components; the rest is filled in afterwards.
    virtual Channel createChannel() const = 0;

    /// A channel whose validation gives this error.
    static Channel faultyChannel(const QString &cause, qsizetype key = -1,
                                 qsizetype component = -1);
    /// The key that a diagnostic is about, among these in the order written; or null.
    static const QObject *keyAtFault(const QList<const KeyElement *> &keys,
                                     const Diagnostic &diagnostic);

private:
    QString m_name;
    QString m_node;
    int m_jointIndex = -1;
    KeyElement::Interpolation m_interpolation = KeyElement::Bezier;
    Extrapolation m_before = Hold;
    Extrapolation m_after = Hold;
    ChannelTarget m_target;
    QMetaObject::Connection m_targetWatch;
    bool m_wasGivenTarget = false;
};

} // namespace ClipKit::Qml
