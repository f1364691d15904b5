#include "ClipKit/Quick3D/modelimpl.h"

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
    m_sceneTransform.reset();
    if (ModelState &state = ModelState::of(*this); !state.members.isEmpty())
        state.place();
    requestDraw();
}

QMatrix4x4 AnimatedModelImpl::sceneTransform()
{
    if (!m_sceneTransform && node())
        m_sceneTransform = node()->property("sceneTransform").value<QMatrix4x4>();
    return m_sceneTransform.value_or(QMatrix4x4());
}

QObject *AnimatedModelImpl::draw()
{
    if (m_meshes)
        m_meshes->update();
    else if (!model().isNull())
        m_meshes.emplace(*qmlEngine(this), node(), *this);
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
