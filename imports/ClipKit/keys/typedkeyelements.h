#pragma once

#include "ClipKit/keys/keyelement.h"

namespace ClipKit::Qml {

/// A key of all of a channel's components. Its subclasses only give the values a type.
class TypedKey : public ClipKit::Qml::KeyElement
{
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(double time READ time WRITE setTime NOTIFY timeChanged)
    Q_PROPERTY(double leftHandleTime READ leftHandleTime WRITE setLeftHandleTime RESET
                   resetLeftHandleTime NOTIFY leftHandleTimeChanged)
    Q_PROPERTY(double rightHandleTime READ rightHandleTime WRITE setRightHandleTime RESET
                   resetRightHandleTime NOTIFY rightHandleTimeChanged)

public:
    double time() const { return m_key.time; }
    void setTime(double seconds) { assign(m_key.time, seconds, &TypedKey::timeChanged); }
    TypedValue value() const { return {m_key.value}; }
    void setValue(const ChannelValue &value)
    {
        assign(m_key.value, value, &TypedKey::valueChanged);
    }

    double leftHandleTime() const { return m_key.leftHandleTime.value_or(m_key.time); }
    void setLeftHandleTime(double seconds)
    {
        assign(m_key.leftHandleTime, seconds, &TypedKey::leftHandleTimeChanged);
    }
    void resetLeftHandleTime()
    {
        assign(m_key.leftHandleTime, std::nullopt, &TypedKey::leftHandleTimeChanged);
    }
    TypedValue leftHandleValue() const { return {m_key.leftHandleValue.value_or(m_key.value)}; }
    void setLeftHandleValue(const ChannelValue &value)
    {
        assign(m_key.leftHandleValue, value, &TypedKey::leftHandleValueChanged);
    }
    void resetLeftHandleValue()
    {
        assign(m_key.leftHandleValue, std::nullopt, &TypedKey::leftHandleValueChanged);
    }

    double rightHandleTime() const { return m_key.rightHandleTime.value_or(m_key.time); }
    void setRightHandleTime(double seconds)
    {
        assign(m_key.rightHandleTime, seconds, &TypedKey::rightHandleTimeChanged);
    }
    void resetRightHandleTime()
    {
        assign(m_key.rightHandleTime, std::nullopt, &TypedKey::rightHandleTimeChanged);
    }
    TypedValue rightHandleValue() const { return {m_key.rightHandleValue.value_or(m_key.value)}; }
    void setRightHandleValue(const ChannelValue &value)
    {
        assign(m_key.rightHandleValue, value, &TypedKey::rightHandleValueChanged);
    }
    void resetRightHandleValue()
    {
        assign(m_key.rightHandleValue, std::nullopt, &TypedKey::rightHandleValueChanged);
    }

Q_SIGNALS:
    void timeChanged();
    void valueChanged();
    void leftHandleTimeChanged();
    void leftHandleValueChanged();
    void rightHandleTimeChanged();
    void rightHandleValueChanged();

protected:
    using KeyElement::KeyElement;
};

// moc reads no templates, so the typed properties are declared by a macro.
// clang-format off
#define CLIPKIT_TYPED_KEY_PROPERTIES(Value, Slope) \
    Q_PROPERTY(Value value READ value WRITE setValue NOTIFY valueChanged) \
    Q_PROPERTY(Value leftHandleValue READ leftHandleValue WRITE setLeftHandleValue RESET resetLeftHandleValue NOTIFY leftHandleValueChanged) \
    Q_PROPERTY(Value rightHandleValue READ rightHandleValue WRITE setRightHandleValue RESET resetRightHandleValue NOTIFY rightHandleValueChanged) \
    Q_PROPERTY(Slope inTangent READ inTangent WRITE setInTangent RESET resetInTangent NOTIFY inTangentChanged) \
    Q_PROPERTY(Slope outTangent READ outTangent WRITE setOutTangent RESET resetOutTangent NOTIFY outTangentChanged)
// clang-format on

class NumberKey : public ClipKit::Qml::TypedKey
{
    Q_OBJECT
    QML_NAMED_ELEMENT(NumberKeyFrame)
    CLIPKIT_TYPED_KEY_PROPERTIES(double, double)

public:
    explicit NumberKey(QObject *parent = nullptr) : TypedKey(0.0, parent) { }
};

class Vector2DKey : public ClipKit::Qml::TypedKey
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Vector2DKeyFrame)
    CLIPKIT_TYPED_KEY_PROPERTIES(QVector2D, QVector2D)

public:
    explicit Vector2DKey(QObject *parent = nullptr) : TypedKey(QVector2D(), parent) { }
};

class Vector3DKey : public ClipKit::Qml::TypedKey
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Vector3DKeyFrame)
    CLIPKIT_TYPED_KEY_PROPERTIES(QVector3D, QVector3D)

public:
    explicit Vector3DKey(QObject *parent = nullptr) : TypedKey(QVector3D(), parent) { }
};

class Vector4DKey : public ClipKit::Qml::TypedKey
{
    Q_OBJECT
    QML_NAMED_ELEMENT(Vector4DKeyFrame)
    CLIPKIT_TYPED_KEY_PROPERTIES(QVector4D, QVector4D)

public:
    explicit Vector4DKey(QObject *parent = nullptr) : TypedKey(QVector4D(), parent) { }
};

class QuaternionKey : public ClipKit::Qml::TypedKey
{
    Q_OBJECT
    QML_NAMED_ELEMENT(QuaternionKeyFrame)
    CLIPKIT_TYPED_KEY_PROPERTIES(QQuaternion, QQuaternion)
    Q_PROPERTY(QVector3D eulerAngles READ eulerAngles WRITE setEulerAngles NOTIFY valueChanged)

public:
    explicit QuaternionKey(QObject *parent = nullptr) : TypedKey(QQuaternion(), parent) { }

    /// In degrees, as QQuaternion::fromEulerAngles() takes them.
    QVector3D eulerAngles() const
    {
        return hasEulerAngles() ? m_eulerAngles : m_key.value.toQuaternion().toEulerAngles();
    }
    /// Whether the value is what its angles were set to, or still the default.
    bool hasEulerAngles() const
    {
        return QQuaternion::fromEulerAngles(m_eulerAngles) == m_key.value.toQuaternion();
    }
    void setEulerAngles(QVector3D degrees)
    {
        m_eulerAngles = degrees;
        setValue(QQuaternion::fromEulerAngles(degrees));
    }

private:
    QVector3D m_eulerAngles; // as written, so that they can be set one at a time
};

class ColorKey : public ClipKit::Qml::TypedKey
{
    Q_OBJECT
    QML_NAMED_ELEMENT(ColorKeyFrame)
    CLIPKIT_TYPED_KEY_PROPERTIES(QColor, QVector4D)

public:
    explicit ColorKey(QObject *parent = nullptr) : TypedKey(QColor(Qt::black), parent) { }
};

} // namespace ClipKit::Qml
