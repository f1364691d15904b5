#pragma once

#include <ClipKit/ModelSource>

#include <QtCore/QObject>
#include <QtGui/QColor>

#include <optional>

namespace ClipKit {

class ModelInstance;

namespace Internal {
class ModelState;
}

/// Something that addresses a piece of the model that is its parent, or that it is inside of.
/// What it has changed goes back when it is deleted.
class CLIPKIT_MODELS_EXPORT ModelMember : public QObject
{
    Q_OBJECT

public:
    ~ModelMember() override;

protected:
    explicit ModelMember(QObject *parent);

    /// Null until it is inside one.
    ModelInstance *model();
    ModelInstance *knownModel() const { return m_model; }
    /// For when it, or something that it is in, has a new parent.
    void findModelAgain();
    /// Where warnings say that they come from.
    virtual const QObject *culprit() const { return this; }

    /// Finds its piece, of which it has changed nothing so far, and changes that. It emits nothing.
    virtual void adopt() = 0;
    /// Undoes its changes.
    virtual void withdraw() = 0;
    /// Emits the signals of the properties that give the model's own values while they are unset.
    virtual void announceDefaults() { }
    /// The pose, or the model's place, has changed.
    virtual void follow() { }

private:
    friend class Internal::ModelState;

    void findModelLater();

    ModelInstance *m_model = nullptr;
};

/// One node: a new rest for it, and where it is.
class CLIPKIT_MODELS_EXPORT ModelPart : public ClipKit::ModelMember
{
    Q_OBJECT
    Q_PROPERTY(QVariant node READ node WRITE setNode NOTIFY nodeChanged)
    Q_PROPERTY(QVector3D translation READ translation WRITE setTranslation RESET resetTranslation
                   NOTIFY translationChanged)
    Q_PROPERTY(QQuaternion rotation READ rotation WRITE setRotation RESET resetRotation NOTIFY
                   rotationChanged)
    Q_PROPERTY(QVector3D eulerRotation READ eulerRotation WRITE setEulerRotation RESET resetRotation
                   NOTIFY rotationChanged)
    Q_PROPERTY(QVector3D scale READ scale WRITE setScale RESET resetScale NOTIFY scaleChanged)
    Q_PROPERTY(
        bool visible READ isVisible WRITE setVisible RESET resetVisible NOTIFY visibleChanged)
    Q_PROPERTY(QVector3D position READ position NOTIFY positionChanged)
    Q_PROPERTY(QQuaternion orientation READ orientation NOTIFY orientationChanged)
    Q_PROPERTY(QVector3D scenePosition READ scenePosition NOTIFY scenePositionChanged)
    Q_PROPERTY(float fieldOfView READ fieldOfView NOTIFY fieldOfViewChanged)

public:
    explicit ModelPart(QObject *parent = nullptr);
    ~ModelPart() override;

    /// A name, a path or an index.
    QVariant node() const { return m_node; }
    void setNode(const QVariant &node);

    // In the space of the node's parent. A number that is not set is the file's, or NaN while there
    // is no file; so setting one of a vector's numbers leaves the others alone.
    QVector3D translation() const;
    void setTranslation(QVector3D translation);
    void resetTranslation();
    QQuaternion rotation() const;
    void setRotation(const QQuaternion &rotation);
    QVector3D eulerRotation() const;
    void setEulerRotation(QVector3D degrees);
    void resetRotation();
    QVector3D scale() const;
    void setScale(QVector3D scale);
    void resetScale();
    bool isVisible() const;
    void setVisible(bool visible);
    void resetVisible();

    /// As it is shown, in the model's space.
    QVector3D position() const;
    QQuaternion orientation() const;
    QVector3D scenePosition() const;
    /// In degrees from top to bottom, if the node has a perspective camera; otherwise 0.
    float fieldOfView() const;

Q_SIGNALS:
    void nodeChanged();
    void translationChanged();
    void rotationChanged();
    void scaleChanged();
    void visibleChanged();
    void positionChanged();
    void orientationChanged();
    void scenePositionChanged();
    void fieldOfViewChanged();

protected:
    /// For a socket: all of where the node is shown, if there is one.
    std::optional<Placement> placement() const;

private:
    /// -1 while there is none.
    int index() const { return knownModel() ? m_index : -1; }
    void follow() override;
    void adopt() override;
    void withdraw() override;
    void announceDefaults() override;
    /// The file's, or NaN.
    Placement rest() const;
    void writeVector(QVector3D now, QVector3D before, bool isScale);
    void writeRotation(const QQuaternion &rotation);
    void writeVisible(std::optional<bool> visible);
    bool turns() const;

    QVariant m_node;
    int m_index = -1;
    QVector3D m_translation;
    QVector3D m_angles;
    QVector3D m_scale;
    std::optional<QQuaternion> m_rotation;
    std::optional<bool> m_visible;
    // As they were last announced.
    QVector3D m_position;
    QQuaternion m_orientation;
    QVector3D m_scenePosition;
    float m_fieldOfView = 0;
};

/// All the model's materials of one name. What is not set is the file's. Colours are sRGB.
class CLIPKIT_MODELS_EXPORT ModelMaterial : public ClipKit::ModelMember
{
    Q_OBJECT
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PROPERTY(QColor baseColor READ baseColor WRITE setBaseColor RESET resetBaseColor NOTIFY
                   baseColorChanged)
    Q_PROPERTY(QColor emissiveColor READ emissiveColor WRITE setEmissiveColor RESET
                   resetEmissiveColor NOTIFY emissiveColorChanged)
    Q_PROPERTY(float metalness READ metalness WRITE setMetalness RESET resetMetalness NOTIFY
                   metalnessChanged)
    Q_PROPERTY(float roughness READ roughness WRITE setRoughness RESET resetRoughness NOTIFY
                   roughnessChanged)
    Q_PROPERTY(float opacity READ opacity WRITE setOpacity RESET resetOpacity NOTIFY opacityChanged)

public:
    explicit ModelMaterial(QObject *parent = nullptr) : ModelMember(parent) { }
    ~ModelMaterial() override;

    QString name() const { return m_name; }
    void setName(const QString &name);
    /// Its alpha plays no part.
    QColor baseColor() const { return value(BaseColor).value<QColor>(); }
    void setBaseColor(const QColor &color) { setValue(BaseColor, color); }
    void resetBaseColor() { setValue(BaseColor, {}); }
    QColor emissiveColor() const { return value(EmissiveColor).value<QColor>(); }
    void setEmissiveColor(const QColor &color) { setValue(EmissiveColor, color); }
    void resetEmissiveColor() { setValue(EmissiveColor, {}); }
    float metalness() const { return value(Metalness).toFloat(); }
    void setMetalness(float metalness) { setValue(Metalness, metalness); }
    void resetMetalness() { setValue(Metalness, {}); }
    float roughness() const { return value(Roughness).toFloat(); }
    void setRoughness(float roughness) { setValue(Roughness, roughness); }
    void resetRoughness() { setValue(Roughness, {}); }
    /// Below 1, an opaque material blends.
    float opacity() const { return value(Opacity).toFloat(); }
    void setOpacity(float opacity) { setValue(Opacity, opacity); }
    void resetOpacity() { setValue(Opacity, {}); }

Q_SIGNALS:
    void nameChanged();
    void baseColorChanged();
    void emissiveColorChanged();
    void metalnessChanged();
    void roughnessChanged();
    void opacityChanged();

private:
    enum Field : quint8 { BaseColor, EmissiveColor, Metalness, Roughness, Opacity, FieldCount };

    void adopt() override;
    void withdraw() override;
    void announceDefaults() override;
    QVariant value(Field field) const;
    void setValue(Field field, const QVariant &value);
    /// An invalid value is the file's.
    void write(Field field, const QVariant &value);
    void announce(Field field);

    QString m_name;
    QList<int> m_indices;
    std::array<QVariant, FieldCount> m_values;
};

/// A VRM expression, or else every morph target of that name.
class CLIPKIT_MODELS_EXPORT ModelExpression : public ClipKit::ModelMember
{
    Q_OBJECT
    Q_PROPERTY(QString name READ name WRITE setName NOTIFY nameChanged)
    Q_PROPERTY(float weight READ weight WRITE setWeight NOTIFY weightChanged)

public:
    explicit ModelExpression(QObject *parent = nullptr) : ModelMember(parent) { }
    ~ModelExpression() override;

    QString name() const { return m_name; }
    void setName(const QString &name);
    float weight() const { return m_weight; }
    void setWeight(float weight);

Q_SIGNALS:
    void nameChanged();
    void weightChanged();

private:
    void adopt() override;
    void withdraw() override;

    QString m_name;
    float m_weight = 0;
};

} // namespace ClipKit
