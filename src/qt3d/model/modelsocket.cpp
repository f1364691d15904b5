#include "qt3d/model/modelsocket.h"

#include "qt3d/model/modelentity.h"
#include "qt3d/model/nodechoice.h"
#include "qt3d/reach.h"

#include <Qt3DCore/QTransform>
#include <QtCore/QPointer>

namespace ClipKit {

struct Q_DECL_HIDDEN ModelSocket::Private
{
    QVariant node;
    QPointer<Qt3DCore::QTransform> transform = new Qt3DCore::QTransform;
    QPointer<ModelEntity> model;
    QMetaObject::Connection following;
    Internal::NodeChoice nodes;
    bool attachIsPosted = false;
};

ModelSocket::ModelSocket(Qt3DCore::QNode *parent) : d(std::make_unique<Private>())
{
    addComponent(d->transform);
    connect(this, &QNode::parentChanged, this, &ModelSocket::attachLater);
    setParent(parent);
}

ModelSocket::~ModelSocket() = default;

QVariant ModelSocket::node() const
{
    return d->node;
}

void ModelSocket::setNode(const QVariant &node)
{
    if (std::exchange(d->node, node) == node)
        return;
    attachLater();
    Q_EMIT nodeChanged();
}

void ModelSocket::attachLater()
{
    if (!std::exchange(d->attachIsPosted, true))
        QMetaObject::invokeMethod(this, &ModelSocket::attach, Qt::QueuedConnection);
}

void ModelSocket::attach()
{
    d->attachIsPosted = false;
    disconnect(d->following);
    d->model = nullptr;
    for (QNode *above = this; above && !d->model; above = Internal::livingParentOf(above))
        d->model = qobject_cast<ModelEntity *>(above);
    if (!d->model) {
        if (Internal::livingParentOf(this))
            warn(QStringLiteral("a ModelSocket must be inside a ModelEntity"));
        return;
    }
    if (componentsOfType<Qt3DCore::QTransform>().size() > 1)
        warn(QStringLiteral("a ModelSocket has its own Transform; put yours on an Entity in it"));
    d->following = connect(d->model, &ModelEntity::poseChanged, this, &ModelSocket::follow);
    follow();
}

void ModelSocket::follow()
{
    if (!d->model || !d->transform || !d->node.isValid())
        return;
    const Pose &pose = d->model->pose();
    const int node =
        d->nodes.find(pose.rig(), d->node, [this](const QString &text) { warn(text); });
    if (node < 0)
        return;
    // QTransform::setMatrix() loses a mirror image.
    const Placement placement = Placement::fromMatrix(worldOf(pose, node).toMatrix());
    const QPointer<Qt3DCore::QTransform> transform = d->transform;
    transform->setScale3D(placement.scale);
    if (transform)
        transform->setRotation(placement.rotation);
    if (transform)
        transform->setTranslation(placement.translation);
}

void ModelSocket::warn(const QString &message) const
{
    qCWarning(Internal::modelLog).noquote() << message;
}

} // namespace ClipKit
