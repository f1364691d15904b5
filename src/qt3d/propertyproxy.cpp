#include "qt3d/propertyproxy.h"

#include <array>

namespace ClipKit::Internal {

bool isWritableByQt3D(const TargetProperty &property)
{
    using Storage = PropertySlot::Storage;
    constexpr std::array Native{Storage::Float,    Storage::Vector2D,   Storage::Vector3D,
                                Storage::Vector4D, Storage::Quaternion, Storage::Color};
    const Storage storage =
        property.slot.storage() == Storage::Double ? Storage::Float : property.slot.storage();
    return property.conversion == TargetProperty::Conversion::None && property.slot.field() < 0
        && property.type != ChannelType::List && storage == Native[size_t(property.type)];
}

PropertyProxy::PropertyProxy(TargetProperty target, qsizetype componentCount, bool awaitsAlpha)
    : m_target(std::move(target)), m_componentCount(componentCount), m_awaitsAlpha(awaitsAlpha)
{
}

void PropertyProxy::setNumber(float number) const
{
    m_target.write(std::array{number});
}

void PropertyProxy::setVector2D(QVector2D vector) const
{
    m_target.write(std::array{vector.x(), vector.y()});
}

void PropertyProxy::setVector3D(QVector3D vector) const
{
    m_target.write(std::array{vector.x(), vector.y(), vector.z()});
}

void PropertyProxy::setVector4D(QVector4D vector) const
{
    m_target.write(std::array{vector.x(), vector.y(), vector.z(), vector.w()});
}

void PropertyProxy::setQuaternion(const QQuaternion &rotation) const
{
    m_target.write(std::array{rotation.scalar(), rotation.x(), rotation.y(), rotation.z()});
}

void PropertyProxy::setColor(const QColor &color)
{
    m_color = color;
    if (!m_awaitsAlpha)
        setAlpha(1);
}

void PropertyProxy::setAlpha(float alpha) const
{
    m_target.write(std::array{m_color.redF(), m_color.greenF(), m_color.blueF(), alpha});
}

void PropertyProxy::setList(const QVariantList &list) const
{
    QVarLengthArray<float, 64> numbers;
    for (const QVariant &item : list)
        numbers.append(item.toFloat());
    m_target.write({numbers.constData(), size_t(numbers.size())});
}

} // namespace ClipKit::Internal
