#pragma once

#include "clip/channelvalue.h"

#include <QtCore/QMetaProperty>
#include <QtCore/QPointer>

#include <span>

namespace ClipKit::Internal {

/// A property, or one field of it, that holds numbers. It is resolved once and then read and
/// written through typed calls.
class CLIPKIT_CORE_EXPORT PropertySlot
{
public:
    enum class Storage : quint8 {
        Unsupported,
        Float,
        Double,
        Int,
        Bool,
        Vector2D,
        Vector3D,
        Vector4D,
        Quaternion,
        Color,
        Point,
        Size,
        Rect,
        FloatList,
        DoubleList,
        VariantList,
        Variant,
    };

    PropertySlot() = default;
    PropertySlot(QObject *object, const QMetaProperty &property);

    /// Follows a path such as "opacity", "border.color" or "translation.x". Not valid if it leads
    /// nowhere.
    static PropertySlot find(QObject *object, const QString &path);

    bool isValid() const { return m_property.isValid(); }
    QObject *object() const { return m_object; }
    const QMetaProperty &property() const { return m_property; }
    Storage storage() const { return m_storage; }
    /// Which number of the value this is, in ChannelValue's order; -1 for the whole value.
    int field() const { return m_field; }

    /// Whether the property can be written with values of this type.
    bool accepts(ChannelType type) const;

    /// The Behavior that intercepts its writes, or null.
    QObject *behavior() const;

    /// The present value, or the one field of it. Empty if it holds no numbers.
    ChannelValue read() const;
    /// Does nothing once the object is gone. `type` must be one that it accepts.
    void write(std::span<const float> numbers, ChannelType type) const;
    void write(const ChannelValue &value) const;

private:
    ChannelValue readWhole() const;
    void writeWhole(std::span<const float> numbers, ChannelType type) const;

    QPointer<QObject> m_object;
    int m_index = -1;
    int m_field = -1;
    Storage m_storage = Storage::Unsupported;
    QMetaProperty m_property;
};

} // namespace ClipKit::Internal
