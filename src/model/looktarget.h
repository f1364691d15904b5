#pragma once

#include "model/modelinstance.h"

#include <QtGui/QColor>

namespace ClipKit::Internal {

/// What one of glTF's pointers, a node's visibility or an expression is on a model: a property for
/// players and mappers to write.
class LookTarget : public QObject
{
    Q_OBJECT
    Q_PROPERTY(float number READ number WRITE setNumber)
    Q_PROPERTY(QVector2D vector2D READ vector2D WRITE setVector2D)
    Q_PROPERTY(QVector3D vector3D READ vector3D WRITE setVector3D)
    Q_PROPERTY(QVector4D vector4D READ vector4D WRITE setVector4D)
    Q_PROPERTY(QQuaternion turn READ turn WRITE setTurn)
    Q_PROPERTY(QColor color READ color WRITE setColor)
    Q_PROPERTY(QVariantList list READ list WRITE setList)

public:
    /// Null if the model has nothing of that name that is drawn.
    static std::unique_ptr<LookTarget> create(ModelInstance &instance, const QString &channel,
                                              int node);
    static std::unique_ptr<LookTarget> ofExpression(ModelInstance &instance, const QString &name);

    /// The one that has the right number of numbers. glTF's colours are linear, and QML's sRGB.
    const char *propertyFor(ChannelType type) const
    {
        return type == ChannelType::Color && (m_width == 3 || m_width == 4) ? "color" : m_property;
    }

private:
    using Read = std::function<void(std::span<float>)>;
    using Write = std::function<void(std::span<const float>)>;

    LookTarget(const char *property, size_t width, Read read, Write write)
        : m_property(property), m_width(width), m_read(std::move(read)), m_write(std::move(write))
    {
    }
    static LookTarget *ofMaterial(ModelInstance &instance, int index, const QString &path);
    static LookTarget *ofWeights(ModelInstance &instance, const QList<int> &nodes, int only);

    float number() const { return vector4D().x(); }
    QVector2D vector2D() const { return vector4D().toVector2D(); }
    QVector3D vector3D() const { return vector4D().toVector3D(); }
    QVector4D vector4D() const;
    QQuaternion turn() const { return QQuaternion(vector4D()); }
    QColor color() const;
    QVariantList list() const;
    void setNumber(float value) { setVector4D({value, 0, 0, 0}); }
    void setVector2D(QVector2D value) { setVector4D(QVector4D(value)); }
    void setVector3D(QVector3D value) { setVector4D(QVector4D(value)); }
    void setVector4D(QVector4D value);
    void setTurn(const QQuaternion &turn) { setVector4D(turn.toVector4D()); }
    void setColor(const QColor &color);
    void setList(const QVariantList &values);

    const char *m_property;
    size_t m_width;
    Read m_read;
    Write m_write;
};

} // namespace ClipKit::Internal
