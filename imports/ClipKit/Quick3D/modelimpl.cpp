#include "ClipKit/Quick3D/modelimpl.h"

#include <QtCore/QMetaProperty>

namespace ClipKit::Qml {

using Internal::ModelState;

void AnimatedModelImpl::classBegin()
{
    SceneLink::classBegin();
    m_host.classBegin(node());
    ModelState::of(*this).isWatched = true;
    connect(this, SIGNAL(poseChanged()), node(), SIGNAL(poseChanged()));
}

void AnimatedModelImpl::componentComplete()
{
    SceneLink::componentComplete();
    connect(node(), SIGNAL(sceneTransformChanged()), this, SLOT(followNode()));
    followNode();
    m_host.componentComplete();
}

void AnimatedModelImpl::followNode()
{
    const QMatrix4x4 now = sceneTransform();
    if (std::exchange(m_followed, now) == now)
        return;
    ModelState::of(*this).place();
    requestDraw();
}

void AnimatedModelImpl::catchUp()
{
    followNode(); // Qt does not always say that a mirror image has come or gone
    ModelState::of(*this).settle();
}

QMatrix4x4 AnimatedModelImpl::sceneTransform()
{
    static const int index = node()->metaObject()->indexOfProperty("sceneTransform");
    return node() ? node()->metaObject()->property(index).read(node()).value<QMatrix4x4>()
                  : m_followed;
}

QObject *AnimatedModelImpl::draw()
{
    if (ModelState::of(*this).hiddenNodesChanged)
        outdateFlags();
    if (m_meshes && m_meshes->isOutdated())
        m_meshes.reset();
    if (m_meshes)
        m_meshes->update();
    else if (!model().isNull())
        m_meshes.emplace(*this, stage(), *this);
    return m_meshes ? m_meshes->root() : nullptr;
}

QString AnimatedModelImpl::nodeDrawnBy(QObject *model) const
{
    return ModelState::of(*this).nameOf(m_meshes ? m_meshes->nodeOf(model) : -1);
}

void ModelSocketImpl::follow()
{
    const QPointer<QObject> socket = parent();
    const std::optional<Placement> shown = placement();
    if (socket && shown)
        socket->setProperty("scale", shown->scale);
    if (socket && shown)
        socket->setProperty("rotation", shown->rotation);
    if (socket && shown)
        socket->setProperty("position", shown->translation);
}

} // namespace ClipKit::Qml
