#pragma once

#include "formats/text/text.h"

#include <QtCore/QMetaEnum>
#include <QtCore/QPointF>

#include <array>

namespace ClipKit::Internal {

// As QML spells them, in the order of the enums. Files depend on these.
inline constexpr std::array InterpolationNames{"Bezier", "Linear", "Constant"};
inline constexpr std::array HandleModeNames{"AutoClamped", "Auto", "Vector"};
inline constexpr std::array ExtrapolationNames{"Hold", "Extend", "Repeat", "RepeatOffset",
                                               "PingPong"};
inline constexpr std::array ChannelTypeNames{"Number",     "Vector2D", "Vector3D", "Vector4D",
                                             "Quaternion", "Color",    "List"};

inline QByteArray nameOf(Interpolation value)
{
    return InterpolationNames.at(size_t(value));
}
inline QByteArray nameOf(HandleMode value)
{
    return HandleModeNames.at(size_t(value));
}
inline QByteArray nameOf(Extrapolation value)
{
    return ExtrapolationNames.at(size_t(value));
}
inline QByteArray nameOf(ChannelType value)
{
    return ChannelTypeNames.at(size_t(value));
}
inline QByteArray nameOf(QEasingCurve::Type value)
{
    return QMetaEnum::fromType<QEasingCurve::Type>().valueToKey(value);
}

/// A number that shapes some easings.
struct EasingParameter
{
    const char *name;
    qreal (QEasingCurve::*get)() const;
    void (QEasingCurve::*set)(qreal);

    bool isSetIn(const QEasingCurve &easing) const
    {
        return (easing.*get)() != (QEasingCurve().*get)();
    }
};

inline constexpr std::array EasingParameters{
    EasingParameter{"amplitude", &QEasingCurve::amplitude, &QEasingCurve::setAmplitude},
    EasingParameter{"period", &QEasingCurve::period, &QEasingCurve::setPeriod},
    EasingParameter{"overshoot", &QEasingCurve::overshoot, &QEasingCurve::setOvershoot}};

/// A spline easing's points as a list of numbers, in JSON or QML. Empty for other easings.
inline QByteArray splineText(const QEasingCurve &easing)
{
    QByteArray text;
    for (const QPointF point : easing.toCubicSpline())
        text +=
            (text.isEmpty() ? "[" : ", ") + numberText(point.x()) + ", " + numberText(point.y());
    return text.isEmpty() ? text : text + ']';
}

} // namespace ClipKit::Internal
