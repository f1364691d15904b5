#pragma once

#include "ClipKit/channels/channelelement.h"
#include "ClipKit/elementlist.h"
#include "ClipKit/keys/typedkeyelements.h"

namespace ClipKit::Qml {

/// A channel of typed keys, or of two arrays. Its subclasses only name the type.
class TypedChannel : public ClipKit::Qml::ChannelElement
{
    Q_OBJECT
    QML_ANONYMOUS
    Q_CLASSINFO("DefaultProperty", "keyFrames")
    Q_PROPERTY(
        QQmlListProperty<ClipKit::Qml::TypedKey> keyFrames READ keyFrames NOTIFY keyFramesChanged)
    Q_PROPERTY(QList<double> times READ times WRITE setTimes NOTIFY timesChanged)
    Q_PROPERTY(QVariantList values READ values WRITE setValues NOTIFY valuesChanged)

public:
    QQmlListProperty<TypedKey> keyFrames() { return m_keys.property(); }
    QList<double> times() const { return m_times; }
    void setTimes(const QList<double> &times)
    {
        assign(m_times, times, &TypedChannel::timesChanged);
    }
    /// A value for each time, or all their numbers in one flat array.
    QVariantList values() const { return m_values; }
    void setValues(const QVariantList &values)
    {
        assign(m_values, values, &TypedChannel::valuesChanged);
    }

    const QObject *culprit(const Diagnostic &diagnostic) const override;

Q_SIGNALS:
    void keyFramesChanged();
    void timesChanged();
    void valuesChanged();

protected:
    TypedChannel(ChannelType type, QObject *parent) : ChannelElement(parent), m_type(type) { }

    Channel createChannel() const override;
    const QList<QPointer<TypedKey>> &keyElements() const { return m_keys.items(); }

private:
    Channel channelOfArrays() const;

    ChannelType m_type;
    ElementList<TypedKey> m_keys{this, &TypedChannel::keyFramesChanged};
    QList<double> m_times;
    QVariantList m_values;
};

class NumberChannelElement : public ClipKit::Qml::TypedChannel
{
    Q_OBJECT
    QML_NAMED_ELEMENT(NumberChannel)

public:
    explicit NumberChannelElement(QObject *parent = nullptr)
        : TypedChannel(ChannelType::Number, parent)
    {
    }
};

class Vector2DChannelElement : public ClipKit::Qml::TypedChannel
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Vector2DChannel)

public:
    explicit Vector2DChannelElement(QObject *parent = nullptr)
        : TypedChannel(ChannelType::Vector2D, parent)
    {
    }
};

class Vector3DChannelElement : public ClipKit::Qml::TypedChannel
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Vector3DChannel)

public:
    explicit Vector3DChannelElement(QObject *parent = nullptr)
        : TypedChannel(ChannelType::Vector3D, parent)
    {
    }
};

class Vector4DChannelElement : public ClipKit::Qml::TypedChannel
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Vector4DChannel)

public:
    explicit Vector4DChannelElement(QObject *parent = nullptr)
        : TypedChannel(ChannelType::Vector4D, parent)
    {
    }
};

class QuaternionChannelElement : public ClipKit::Qml::TypedChannel
{
    Q_OBJECT
    QML_NAMED_ELEMENT(QuaternionChannel)

public:
    explicit QuaternionChannelElement(QObject *parent = nullptr)
        : TypedChannel(ChannelType::Quaternion, parent)
    {
    }

    /// Also warns of Euler angles that ask for more than the half turn that two keys can make.
    Result<ClipContent> produce(const ClipSettings &settings) override;
};

class ColorChannelElement : public ClipKit::Qml::TypedChannel
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ColorChannel)

public:
    explicit ColorChannelElement(QObject *parent = nullptr)
        : TypedChannel(ChannelType::Color, parent)
    {
    }
};

} // namespace ClipKit::Qml
