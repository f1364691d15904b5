#pragma once

#include "ClipKit/model/modelhost.h"
#include "ClipKit/player/partlist.h"
#include "quick3d/modelmeshes.h"

namespace ClipKit::Qml {

/// All of AnimatedModel.qml but the Node, which C++ cannot subclass.
class AnimatedModelImpl : public ClipKit::Internal::SceneLink, public ModelInstance
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QUrl source READ source WRITE setSource NOTIFY sourceChanged)
    Q_PROPERTY(
        bool asynchronous READ isAsynchronous WRITE setAsynchronous NOTIFY asynchronousChanged)
    Q_PROPERTY(int status READ status NOTIFY statusChanged)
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
    Q_PROPERTY(QQmlListProperty<ClipKit::PoseConstraint> constraints READ constraintList CONSTANT)

public:
    AnimatedModelImpl() : ModelInstance(this) { }

    QQmlListProperty<PoseConstraint> constraintList()
    {
        return partList<&ModelInstance::constraints, &ModelInstance::setConstraints>(this);
    }
    Q_INVOKABLE ClipKit::Qml::Clip *clip(const QVariant &nameOrIndex)
    {
        return m_host.clip(nameOrIndex);
    }
    Q_INVOKABLE QVector3D positionOf(const QVariant &node)
    {
        return ModelInstance::positionOf(node);
    }
    Q_INVOKABLE QQuaternion rotationOf(const QVariant &node)
    {
        return ModelInstance::rotationOf(node);
    }
    Q_INVOKABLE QVector3D animatedPositionOf(const QVariant &node)
    {
        return ModelInstance::animatedPositionOf(node);
    }
    Q_INVOKABLE QString nodeDrawnBy(QObject *model) const;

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
    void poseChanged();
    void boundsChanged();

private Q_SLOTS:
    void followNode();

private:
    void classBegin() override;
    void componentComplete() override;
    void redraw() override { requestDraw(); }
    void dropDrawing() override { m_meshes.reset(); }
    QMatrix4x4 sceneTransform() override;
    QObject *draw() override;
    void leave() override { m_meshes.reset(); }
    void catchUp() override;

    ModelHost m_host{*this};
    std::optional<Internal::ModelMeshes> m_meshes;
    QMatrix4x4 m_followed;
};

/// Moves the Node that is its parent.
class ModelSocketImpl : public ClipKit::ModelPart
{
    Q_OBJECT
    QML_ELEMENT

public:
    ModelSocketImpl() = default;

    Q_INVOKABLE void attach() { findModelAgain(); }

private:
    const QObject *culprit() const override { return parent(); }
    void follow() override;
};

} // namespace ClipKit::Qml
