#pragma once

#include "formats/text/text.h"

#include <QtCore/QMetaEnum>
#include <QtCore/QPointF>

#include <array>

namespace ClipKit::Internal {

template<typename Enum>
QByteArray nameOf(Enum value)
{
    return QMetaEnum::fromType<Enum>().valueToKey(int(value));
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
