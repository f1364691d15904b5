#include "formats/qml/qmlvalues.h"

#include "formats/text/enumnames.h"

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

bool isNearly(const ChannelValue &a, const ChannelValue &b)
{
    return std::ranges::equal(a.numbers(), b.numbers(),
                              [](double x, double y) { return std::abs(x - y) <= 1.5e-7; });
}

/// Whole or half degrees, if the rotation was written so.
std::optional<QVector3D> roundEulerAngles(const ChannelValue &rotation)
{
    QVector3D angles = rotation.toQuaternion().toEulerAngles();
    for (int i = 0; i < 3; ++i)
        angles[i] = std::round(2 * angles[i]) / 2;
    return isNearly(QQuaternion::fromEulerAngles(angles), rotation) ? std::optional(angles)
                                                                    : std::nullopt;
}

void appendShape(QByteArrayList &bindings, std::optional<Interpolation> interpolation,
                 HandleMode mode, const QEasingCurve *easing)
{
    if (interpolation)
        bindings.append("interpolation: KeyFrame." + nameOf(*interpolation));
    if (mode != HandleMode::AutoClamped)
        bindings.append("handleMode: KeyFrame." + nameOf(mode));
    if (!easing)
        return;
    if (easing->type() >= QEasingCurve::BezierSpline) {
        // A TCB spline is evaluated as these same Beziers.
        bindings.append("easing.type: Easing.BezierSpline");
        bindings.append("easing.bezierCurve: " + splineText(*easing));
        return;
    }
    bindings.append("easing.type: Easing." + nameOf(easing->type()));
    for (const EasingParameter &parameter : EasingParameters) {
        if (parameter.isSetIn(*easing) && std::isfinite((easing->*parameter.get)()))
            bindings.append(QByteArray("easing.") + parameter.name + ": "
                            + numberText((easing->*parameter.get)()));
    }
}

} // namespace

QByteArray qmlNumbers(const ChannelValue &value)
{
    QByteArrayList numbers;
    for (const double number : value.numbers())
        numbers.append(numberText(float(number)));
    return numbers.join(", ");
}

QByteArray qmlValue(const ChannelValue &value)
{
    switch (value.type()) {
    case ChannelType::Number:
        return qmlNumbers(value);
    case ChannelType::List:
        return '[' + qmlNumbers(value) + ']';
    case ChannelType::Color:
        if (const QColor named = QColor::fromRgba(value.toColor().rgba()); isNearly(named, value))
            return stringLiteral(
                named.name(named.alpha() < 255 ? QColor::HexArgb : QColor::HexRgb));
        return "Qt.rgba(" + qmlNumbers(value) + ')';
    default:
        return "Qt." + typeName(value.type()).toLatin1() + '(' + qmlNumbers(value) + ')';
    }
}

QByteArrayList qmlBindings(const ChannelKey &key)
{
    QByteArrayList bindings{"time: " + numberText(float(key.time))};
    const ChannelType type = key.value.type();
    const auto angles =
        type == ChannelType::Quaternion ? roundEulerAngles(key.value) : std::nullopt;
    bindings.append(angles ? "eulerAngles: " + qmlValue(*angles) : "value: " + qmlValue(key.value));
    appendShape(bindings, key.interpolation, key.handleMode, key.easing ? &*key.easing : nullptr);

    const auto appendSide = [&](const QByteArray &side, const QByteArray &direction,
                                std::optional<double> time, const auto &handle, const auto &slope,
                                const auto &weight) {
        if (time)
            bindings.append(side + "HandleTime: " + numberText(float(*time)));
        if (handle && *handle != key.value)
            bindings.append(side + "HandleValue: " + qmlValue(*handle));
        if (slope) {
            const ChannelType slopeType = type == ChannelType::Color ? ChannelType::Vector4D : type;
            bindings.append(direction + "Tangent: " + qmlValue({slopeType, slope->numbers()}));
        }
        if (weight) {
            const auto weightType = weight->size() == 1 ? ChannelType::Number : ChannelType::List;
            bindings.append(direction + "Weight: " + qmlValue({weightType, weight->numbers()}));
        }
    };
    appendSide("left", "in", key.leftHandleTime, key.leftHandleValue, key.inTangent, key.inWeight);
    appendSide("right", "out", key.rightHandleTime, key.rightHandleValue, key.outTangent,
               key.outWeight);
    return bindings;
}

QByteArrayList qmlBindings(const KeyFrame &key)
{
    QByteArrayList bindings{"coords: " + qmlValue(key.coords())};
    appendShape(bindings, key.interpolation(), key.handleMode(), key.easing());
    for (const bool left : {true, false}) {
        const QByteArray direction = left ? "in" : "out";
        if (const auto handle = left ? key.leftHandle() : key.rightHandle())
            bindings.append((left ? "leftHandle: " : "rightHandle: ") + qmlValue(*handle));
        if (const auto slope = left ? key.inTangent() : key.outTangent())
            bindings.append(direction + "Tangent: " + numberText(*slope));
        if (const float weight = left ? key.inWeight() : key.outWeight();
            weight != KeyFrame::DefaultWeight)
            bindings.append(direction + "Weight: " + numberText(weight));
    }
    return bindings;
}

} // namespace ClipKit::Internal
