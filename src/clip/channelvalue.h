#pragma once

#include <ClipKit/Enums>

#include <QtCore/QList>
#include <QtCore/QVarLengthArray>
#include <QtGui/QColor>
#include <QtGui/QQuaternion>
#include <QtGui/QVector2D>
#include <QtGui/QVector3D>
#include <QtGui/QVector4D>

#include <optional>

namespace ClipKit {

/// How many numbers make one value of this type; 0 for a list, which may have any number.
CLIPKIT_CORE_EXPORT qsizetype componentCount(ChannelType type);
/// As QML spells it: "number", "vector3d", "quaternion", "color", "list" and so on.
CLIPKIT_CORE_EXPORT QString typeName(ChannelType type);

/// A value of any channel type, in double precision.
/// Vectors are x, y, z, w; quaternions w, x, y, z; colours r, g, b, a.
class CLIPKIT_CORE_EXPORT ChannelValue
{
public:
    using Numbers = QVarLengthArray<double, 4>;

    /// An empty list, which stands for no value.
    ChannelValue() = default;
    ChannelValue(ChannelType type, Numbers numbers)
        : m_numbers(std::move(numbers)), m_type(type) { }
    ChannelValue(double number);
    ChannelValue(QVector2D vector);
    ChannelValue(QVector3D vector);
    ChannelValue(QVector4D vector);
    ChannelValue(const QQuaternion &rotation);
    /// An invalid colour gives NaNs, which validation reports.
    ChannelValue(const QColor &color);
    ChannelValue(const QList<double> &list);

    ChannelValue(const ChannelValue &) = default;
    ChannelValue(ChannelValue &&) noexcept = default;
    /// Also for temporaries, since Qt 6.4's QVarLengthArray leaks when it is moved into.
    ChannelValue &operator=(const ChannelValue &) = default;

    /// Takes any of the types above, a colour's name, a point or a size.
    static std::optional<ChannelValue> fromVariant(const QVariant &variant);
    /// The same, but only if it is of this type or a list of as many numbers.
    static std::optional<ChannelValue> fromVariant(const QVariant &variant, ChannelType type);

    ChannelType type() const { return m_type; }
    const Numbers &numbers() const { return m_numbers; }
    qsizetype size() const { return m_numbers.size(); }
    /// Components past the end read as 0.
    double operator[](qsizetype index) const { return m_numbers.value(index); }

    double toNumber() const { return (*this)[0]; }
    QVector2D toVector2D() const { return toVector4D().toVector2D(); }
    QVector3D toVector3D() const { return toVector4D().toVector3D(); }
    QVector4D toVector4D() const;
    QQuaternion toQuaternion() const;
    /// Clamped, and opaque if there is no fourth number.
    QColor toColor() const;
    /// The Qt type that goes with type(); a QVariantList for a list.
    QVariant toVariant() const;

    bool operator==(const ChannelValue &other) const
    {
        return m_type == other.m_type && m_numbers == other.m_numbers;
    }

private:
    Numbers m_numbers;
    ChannelType m_type = ChannelType::List;
};

CLIPKIT_CORE_EXPORT QDebug operator<<(QDebug debug, const ChannelValue &value);

} // namespace ClipKit
