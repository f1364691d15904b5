#pragma once

#include <ClipKit/ModelEntity>

namespace ClipKit::Internal {

/// What one of glTF's pointers, or a node's visibility, is on a ModelEntity: a property for players
/// and mappers to write.
class LookTarget : public QObject
{
    Q_OBJECT
    Q_PROPERTY(float number READ number WRITE setNumber)
    Q_PROPERTY(QVector2D vector2D READ vector2D WRITE setVector2D)
    Q_PROPERTY(QVector3D vector3D READ vector3D WRITE setVector3D)
    Q_PROPERTY(QVector4D vector4D READ vector4D WRITE setVector4D)
    Q_PROPERTY(QVariantList list READ list WRITE setList)

public:
    /// Null if the entity's model has nothing of that name that is drawn.
    static std::unique_ptr<LookTarget> create(ModelEntity &entity, const QString &channel,
                                              int node);

    /// The one that has the right number of numbers.
    const char *propertyName() const { return m_property; }

private:
    using Read = std::function<void(std::span<float>)>;
    using Write = std::function<void(std::span<const float>)>;

    LookTarget(const char *property, size_t width, Read read, Write write)
        : m_property(property), m_width(width), m_read(std::move(read)), m_write(std::move(write))
    {
    }
    static LookTarget *ofMaterial(ModelEntity &entity, int index, const QString &path);
    static LookTarget *ofWeights(ModelEntity &entity, const QList<int> &nodes, int only);

    float number() const { return vector4D().x(); }
    QVector2D vector2D() const { return vector4D().toVector2D(); }
    QVector3D vector3D() const { return vector4D().toVector3D(); }
    QVector4D vector4D() const;
    QVariantList list() const;
    void setNumber(float value) { setVector4D({value, 0, 0, 0}); }
    void setVector2D(QVector2D value) { setVector4D(QVector4D(value)); }
    void setVector3D(QVector3D value) { setVector4D(QVector4D(value)); }
    void setVector4D(QVector4D value);
    void setList(const QVariantList &values);

    const char *m_property;
    size_t m_width;
    Read m_read;
    Write m_write;
};

} // namespace ClipKit::Internal
