#pragma once

#include <ClipKit/Constraints>
#include <ClipKit/Model>
#include <ClipKit/PoseHolder>

#include <Qt3DCore/QEntity>

namespace ClipKit {

/// Draws a model in a pose. It is a target for players, animators and mappers.
/// A node is given by its name or path, or by its index. Positions are in the entity's own space.
class CLIPKIT_QT3D_EXPORT ModelEntity : public Qt3DCore::QEntity, public Internal::PoseHolder
{
    Q_OBJECT
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PROPERTY(QStringList nodeNames READ nodeNames NOTIFY nodeNamesChanged)
    Q_PROPERTY(QVector3D boundsMin READ boundsMin NOTIFY boundsChanged)
    Q_PROPERTY(QVector3D boundsMax READ boundsMax NOTIFY boundsChanged)

public:
    enum Status { Null, Ready, Loading, Error };
    Q_ENUM(Status)

    explicit ModelEntity(Qt3DCore::QNode *parent = nullptr);
    ~ModelEntity() override;

    const Model &model() const;
    /// It starts at rest.
    void setModel(const Model &model);
    Status status() const;
    QString errorString() const;
    /// By index, as in the file.
    QStringList nodeNames() const;

    /// They are applied in this order. It does not own them.
    QList<PoseConstraint *> constraints() const;
    void setConstraints(const QList<PoseConstraint *> &constraints);

    /// As it is shown, after the constraints.
    const Pose &pose() const;
    /// It must be of the model's rig.
    void setPose(const Pose &pose);
    Q_INVOKABLE QVector3D positionOf(const QVariant &node) const;
    Q_INVOKABLE QQuaternion rotationOf(const QVariant &node) const;
    /// Of all the vertices, in the present pose.
    QVector3D boundsMin() const;
    QVector3D boundsMax() const;

    /// For this entity alone, changes the colours, factors and texture transforms of one of the
    /// model's materials: wherever it is used, or only on one node. -1 is the default material.
    void setMaterial(int index, const Model::Material &material, int node = -1);
    Model::Material material(int index) const;
    /// A hidden node hides all that is below it too.
    bool isNodeVisible(int node) const;
    void setNodeVisible(int node, bool visible);

Q_SIGNALS:
    void statusChanged();
    void errorStringChanged();
    void nodeNamesChanged();
    /// With a new model; otherwise from the event loop, once for all the changes since the last.
    void poseChanged();
    /// At the same times, if the bounds have been read since. It cannot depend on who listens,
    /// because Qt 3D listens to every property.
    void boundsChanged();

protected:
    /// The two halves of setModel(), for a subclass that loads models.
    void replaceModel(const Model &model);
    void setStatus(Status status, const QString &errorString = {});
    void connectNotify(const QMetaMethod &signal) override;

private:
    class Private;

    void poseWritten() final;
    void constraintsChanged() final { poseWritten(); }
    std::pair<QObject *, QString> lookOf(const QString &channel, int node) final;
    /// The default logs a warning in the category "clipkit.model".
    virtual void warn(const QString &message) const;

    std::unique_ptr<Private> d;
};

} // namespace ClipKit
