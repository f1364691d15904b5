#include "clip/channelvalue.h"

#include <QtCore/QDebug>
#include <QtCore/QPointF>
#include <QtCore/QSizeF>
#include <QtCore/QVariant>

#include <algorithm>
#include <array>

namespace ClipKit {
namespace {

std::optional<double> numberIn(const QVariant &variant)
{
    bool ok = false;
    const double number = variant.toDouble(&ok);
    return ok && variant.typeId() != QMetaType::QString ? std::optional(number) : std::nullopt;
}

} // namespace

qsizetype componentCount(ChannelType type)
{
    return std::array{1, 2, 3, 4, 4, 4, 0}[size_t(type)];
}

QString typeName(ChannelType type)
{
    constexpr std::array Names{"number",     "vector2d", "vector3d", "vector4d",
                               "quaternion", "color",    "list"};
    return QLatin1String(Names[size_t(type)]);
}

ChannelValue::ChannelValue(double number) : ChannelValue(ChannelType::Number, {number}) { }

ChannelValue::ChannelValue(QVector2D vector)
    : ChannelValue(ChannelType::Vector2D, {vector.x(), vector.y()})
{
}

ChannelValue::ChannelValue(QVector3D vector)
    : ChannelValue(ChannelType::Vector3D, {vector.x(), vector.y(), vector.z()})
{
}

ChannelValue::ChannelValue(QVector4D vector)
    : ChannelValue(ChannelType::Vector4D, {vector.x(), vector.y(), vector.z(), vector.w()})
{
}

ChannelValue::ChannelValue(const QQuaternion &rotation)
    : ChannelValue(ChannelType::Quaternion,
                   {rotation.scalar(), rotation.x(), rotation.y(), rotation.z()})
{
}

ChannelValue::ChannelValue(const QColor &color)
    : ChannelValue(ChannelType::Color,
                   {color.redF(), color.greenF(), color.blueF(), color.alphaF()})
{
    if (!color.isValid())
        std::fill(m_numbers.begin(), m_numbers.end(), qQNaN());
}

ChannelValue::ChannelValue(const QList<double> &list) : m_numbers(list.begin(), list.end()) { }

std::optional<ChannelValue> ChannelValue::fromVariant(const QVariant &variant)
{
    switch (variant.typeId()) {
    case QMetaType::QVector2D:
        return variant.value<QVector2D>();
    case QMetaType::QVector3D:
        return variant.value<QVector3D>();
    case QMetaType::QVector4D:
        return variant.value<QVector4D>();
    case QMetaType::QQuaternion:
        return variant.value<QQuaternion>();
    case QMetaType::QPoint:
    case QMetaType::QPointF:
        return ChannelValue(ChannelType::Vector2D,
                            {variant.toPointF().x(), variant.toPointF().y()});
    case QMetaType::QSize:
    case QMetaType::QSizeF:
        return ChannelValue(ChannelType::Vector2D,
                            {variant.toSizeF().width(), variant.toSizeF().height()});
    case QMetaType::QString:
    case QMetaType::QColor: {
        const auto color = variant.value<QColor>();
        return color.isValid() ? std::optional<ChannelValue>(color) : std::nullopt;
    }
    default:
        break;
    }
    if (const auto number = numberIn(variant))
        return *number;
    if (!variant.canConvert<QVariantList>())
        return {};
    ChannelValue::Numbers numbers;
    for (const QVariant &item : variant.value<QVariantList>()) {
        const auto number = numberIn(item);
        if (!number)
            return {};
        numbers.append(*number);
    }
    return ChannelValue(ChannelType::List, numbers);
}

std::optional<ChannelValue> ChannelValue::fromVariant(const QVariant &variant, ChannelType type)
{
    auto value = fromVariant(variant);
    if (!value || value->type() == type)
        return value;
    if (value->type() != ChannelType::List)
        return {};
    if (type == ChannelType::Color && value->size() == 3)
        value->m_numbers.append(1);
    value->m_type = type;
    return value->size() == componentCount(type) ? value : std::nullopt;
}

QVector4D ChannelValue::toVector4D() const
{
    const auto &self = *this;
    return {float(self[0]), float(self[1]), float(self[2]), float(self[3])};
}

QQuaternion ChannelValue::toQuaternion() const
{
    const QVector4D numbers = toVector4D();
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

QColor ChannelValue::toColor() const
{
    const auto clamped = [this](qsizetype i) {
        return float(std::clamp(m_numbers.value(i, 1), 0.0, 1.0));
    };
    return QColor::fromRgbF(clamped(0), clamped(1), clamped(2), clamped(3));
}

QVariant ChannelValue::toVariant() const
{
    switch (m_type) {
    case ChannelType::Number:
        return toNumber();
    case ChannelType::Vector2D:
        return toVector2D();
    case ChannelType::Vector3D:
        return toVector3D();
    case ChannelType::Vector4D:
        return toVector4D();
    case ChannelType::Quaternion:
        return toQuaternion();
    case ChannelType::Color:
        return toColor();
    case ChannelType::List:
        break;
    }
    return QVariantList(m_numbers.begin(), m_numbers.end());
}

QDebug operator<<(QDebug debug, const ChannelValue &value)
{
    const QDebugStateSaver saver(debug);
    debug.nospace().noquote() << typeName(value.type()) << '(';
    for (qsizetype i = 0; i < value.size(); ++i)
        debug << (i > 0 ? ", " : "") << value[i];
    return debug << ')';
}

} // namespace ClipKit
