#pragma once

#include <ClipKit/ModelInstance>

#include <Qt3DCore/QEntity>

namespace ClipKit {

/// Draws a ModelInstance on Qt 3D. It is a target for players, animators and mappers.
class CLIPKIT_QT3D_EXPORT ModelEntity : public Qt3DCore::QEntity, public ModelInstance
{
    Q_OBJECT
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(
        bool asynchronous READ isAsynchronous WRITE setAsynchronous NOTIFY asynchronousChanged)
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)
    Q_PROPERTY(QStringList animationNames READ animationNames NOTIFY animationNamesChanged)
    Q_PROPERTY(QVariant animation READ animation WRITE setAnimation NOTIFY animationChanged)
    Q_PROPERTY(QVector3D gaze READ gaze WRITE setGaze RESET resetGaze NOTIFY gazeChanged)
    Q_PROPERTY(bool springs READ hasSprings WRITE setSprings NOTIFY springsChanged)
    Q_PROPERTY(QStringList nodeNames READ nodeNames NOTIFY nodeNamesChanged)
    Q_PROPERTY(QStringList materialNames READ materialNames NOTIFY nodeNamesChanged)
    Q_PROPERTY(QStringList expressionNames READ expressionNames NOTIFY nodeNamesChanged)
    Q_PROPERTY(QVector3D boundsMin READ boundsMin NOTIFY boundsChanged)
    Q_PROPERTY(QVector3D boundsMax READ boundsMax NOTIFY boundsChanged)

public:
    enum Status { Null, Ready, Loading, Error };
    Q_ENUM(Status)

    explicit ModelEntity(Qt3DCore::QNode *parent = nullptr);
    ~ModelEntity() override;

    Status status() const { return Status(ModelInstance::status()); }
    Q_INVOKABLE QVector3D positionOf(const QVariant &node) const;
    Q_INVOKABLE QQuaternion rotationOf(const QVariant &node) const;
    Q_INVOKABLE QVector3D animatedPositionOf(const QVariant &node);
    /// The name of the node whose mesh is under a QPickEvent, or an empty one.
    Q_INVOKABLE QString nodeAt(QObject *pick);

Q_SIGNALS:
    void sourceChanged();
    void asynchronousChanged();
    void statusChanged();
    void errorStringChanged();
    void animationNamesChanged();
    void animationChanged();
    void gazeChanged();
    void springsChanged();
    void nodeNamesChanged();
    /// With a new model; otherwise at the end of the players' frame, or from the event loop.
    void poseChanged();
    /// At the same times, if the bounds have been read since. It cannot depend on who listens,
    /// because Qt 3D listens to every property.
    void boundsChanged();

protected:
    void connectNotify(const QMetaMethod &signal) override;

private:
    class Private;

    void redraw() final;
    void dropDrawing() final;
    QMatrix4x4 sceneTransform() final;

    std::unique_ptr<Private> m_drawn;
};

} // namespace ClipKit
