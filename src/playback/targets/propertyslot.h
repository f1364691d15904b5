#pragma once

#include "clip/channelvalue.h"

#include <QtCore/QMetaProperty>
#include <QtCore/QPointer>

#include <memory>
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
        Choice, ///< The number is an index among choices().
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

    /// Whether it holds a string, a URL or an enum, which only choosing() can write.
    bool isDiscrete() const;
    /// The same property, written and read by the index among these. Not valid unless it takes them
    /// all.
    PropertySlot choosing(const QVariantList &values) const;
    /// As the property holds them. Copies of the slot share the list, to which reading may add.
    QVariantList choices() const { return m_choices ? *m_choices : QVariantList(); }
    /// The value is added if it is missing. -1 if the property cannot hold it.
    qsizetype indexOfChoice(const QVariant &value) const;

    /// The Behavior that intercepts its writes, or null.
    QObject *behavior() const;

    /// The present value, or the one field of it. Empty if it holds no numbers.
    ChannelValue read() const;
    /// Does nothing once the object is gone. `type` must be one that it accepts.
    void write(std::span<const float> numbers, ChannelType type) const;
    /// The same for whoever knows that object() is that one, which it takes a cache miss to check.
    void writeTo(QObject *object, std::span<const float> numbers, ChannelType type) const;
    /// A real gets every digit, so that it compares equal to the number that was written in QML.
    void write(const ChannelValue &value) const;

private:
    ChannelValue readWhole() const;
    void writeWhole(QObject *object, std::span<const float> numbers, ChannelType type) const;

    QPointer<QObject> m_object;
    int m_index = -1;
    int m_field = -1;
    Storage m_storage = Storage::Unsupported;
    QMetaProperty m_property;
    std::shared_ptr<QVariantList> m_choices;
};

} // namespace ClipKit::Internal
