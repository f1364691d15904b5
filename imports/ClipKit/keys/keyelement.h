#pragma once

#include "ClipKit/element.h"
#include "clip/channelkey.h"

#include <QtCore/QVariant>

namespace ClipKit::Qml {

/// Lets one getter serve a property of any channel type.
struct TypedValue
{
    ChannelValue value;

    operator double() const { return value.toNumber(); }
    operator QVector2D() const { return value.toVector2D(); }
    operator QVector3D() const { return value.toVector3D(); }
    operator QVector4D() const { return value.toVector4D(); }
    operator QQuaternion() const { return value.toQuaternion(); }
    operator QColor() const { return value.toColor(); }
};

/// What thin and typed keys share. Assigning `undefined` unsets a property.
class KeyElement : public ClipKit::Qml::Element
{
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(Interpolation interpolation READ interpolation WRITE setInterpolation RESET
                   resetInterpolation NOTIFY interpolationChanged)
    Q_PROPERTY(HandleMode handleMode READ handleMode WRITE setHandleMode NOTIFY handleModeChanged)
    Q_PROPERTY(
        QEasingCurve easing READ easing WRITE setEasing RESET resetEasing NOTIFY easingChanged)
    Q_PROPERTY(QVariant inWeight READ inWeight WRITE setInWeight NOTIFY inWeightChanged)
    Q_PROPERTY(QVariant outWeight READ outWeight WRITE setOutWeight NOTIFY outWeightChanged)

public:
    enum Interpolation { Bezier, Linear, Constant };
    Q_ENUM(Interpolation)
    enum HandleMode { AutoClamped, Auto, Vector };
    Q_ENUM(HandleMode)

    virtual ChannelKey key() const { return m_key; }

    /// Any number can be assigned to an enum from JavaScript; one out of range means the first.
    static ClipKit::Interpolation checked(Interpolation value);

    Interpolation interpolation() const
    {
        return Interpolation(m_key.interpolation.value_or(ClipKit::Interpolation::Bezier));
    }
    void setInterpolation(Interpolation value)
    {
        assign(m_key.interpolation, checked(value), &KeyElement::interpolationChanged);
    }
    void resetInterpolation()
    {
        assign(m_key.interpolation, std::nullopt, &KeyElement::interpolationChanged);
    }

    HandleMode handleMode() const { return HandleMode(m_key.handleMode); }
    void setHandleMode(HandleMode mode);

    QEasingCurve easing() const { return m_key.easing.value_or(QEasingCurve()); }
    void setEasing(const QEasingCurve &curve)
    {
        assign(m_key.easing, curve, &KeyElement::easingChanged);
    }
    void resetEasing() { assign(m_key.easing, std::nullopt, &KeyElement::easingChanged); }

    /// A number, or one for each component.
    QVariant inWeight() const;
    void setInWeight(const QVariant &weight);
    QVariant outWeight() const;
    void setOutWeight(const QVariant &weight);

    TypedValue inTangent() const { return {m_key.inTangent.value_or(0.0)}; }
    void setInTangent(const ChannelValue &slope)
    {
        assign(m_key.inTangent, slope, &KeyElement::inTangentChanged);
    }
    void resetInTangent() { assign(m_key.inTangent, std::nullopt, &KeyElement::inTangentChanged); }
    TypedValue outTangent() const { return {m_key.outTangent.value_or(0.0)}; }
    void setOutTangent(const ChannelValue &slope)
    {
        assign(m_key.outTangent, slope, &KeyElement::outTangentChanged);
    }
    void resetOutTangent()
    {
        assign(m_key.outTangent, std::nullopt, &KeyElement::outTangentChanged);
    }

Q_SIGNALS:
    void interpolationChanged();
    void handleModeChanged();
    void easingChanged();
    void inWeightChanged();
    void outWeightChanged();
    void inTangentChanged();
    void outTangentChanged();

protected:
    KeyElement(const ChannelValue &value, QObject *parent) : Element(parent), m_key{0, value} { }

    ChannelKey m_key;
};

} // namespace ClipKit::Qml
