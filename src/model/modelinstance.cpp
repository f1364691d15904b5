#include "model/firsthit.h"
#include "model/modelstate.h"

#include <ClipKit/ClipPlayer>

namespace ClipKit {

using namespace Internal;

ModelInstance::ModelInstance(QObject *face)
    : ModelSource(face), m_state(std::make_unique<ModelState>(*this))
{
}

ModelInstance::~ModelInstance()
{
    m_state->m_player.reset();
    dropConstraints();
}

ModelInstance *ModelInstance::of(QObject *object)
{
    return dynamic_cast<ModelInstance *>(PoseHolder::of(object));
}

const Model &ModelInstance::model() const
{
    return m_state->m_model;
}

void ModelInstance::setModel(const Model &model)
{
    if (m_state->replaceModel(model))
        m_state->loader().setStatus(this->model().isNull() ? Null : Ready);
}

void ModelInstance::releaseModel()
{
    // Players would otherwise try the new clips on the old model, and warn.
    m_state->m_player.reset();
    m_state->replaceModel({});
}

void ModelInstance::takeModel(const Model &model)
{
    if (!model.isSharedWith(this->model()) && m_state->replaceModel(model))
        m_state->playAnimation();
}

QStringList ModelInstance::nodeNames() const
{
    QStringList names;
    for (const Rig::Node &node : model().rig().nodes())
        names.append(node.name);
    return names;
}

QStringList ModelInstance::materialNames() const
{
    QStringList names;
    for (const Model::Material &material : model().parts().materials)
        names.append(material.name);
    return names;
}

QStringList ModelInstance::expressionNames() const
{
    return Expressions::namesOf(model());
}

QVariant ModelInstance::animation() const
{
    return m_state->m_animation;
}

void ModelInstance::setAnimation(const QVariant &nameOrIndex)
{
    const QPointer<ModelState> state(m_state.get());
    if (std::exchange(state->m_animation, nameOrIndex) == nameOrIndex)
        return;
    state->playAnimation();
    if (state)
        state->loader().announce("animationChanged");
}

QVector3D ModelInstance::gaze() const
{
    return m_state->m_gaze.value_or(QVector3D());
}

void ModelInstance::setGaze(QVector3D point)
{
    m_state->setGaze(point);
}

void ModelInstance::resetGaze()
{
    m_state->setGaze({});
}

bool ModelInstance::hasSprings() const
{
    return m_state->m_swings;
}

void ModelInstance::setSprings(bool swing)
{
    if (std::exchange(m_state->m_swings, swing) == swing)
        return;
    if (m_state->m_avatar)
        m_state->m_avatar->setSwinging(swing);
    m_state->loader().announce("springsChanged");
}

const Pose &ModelInstance::pose() const
{
    const Pose &shown = shownPose(); // first, since the gaze may be an expression
    if (m_state->m_expressions.isEmpty())
        return shown;
    if (!std::exchange(m_state->m_isExpressed, true)) {
        m_state->m_expressed = shown;
        m_state->m_expressions.applyTo(m_state->m_expressed);
    }
    return m_state->m_expressed;
}

void ModelInstance::setPose(const Pose &pose)
{
    if (pose.rig() != model().rig())
        return m_state->loader().warn(QStringLiteral("the pose is of another rig than the model"));
    std::ranges::copy(pose.numbers(), animatedPose().numbers().begin());
    poseWasSet();
}

QVector3D ModelInstance::positionOf(const QVariant &node) const
{
    const int index = m_state->find(node);
    return worldOf(shownPose(), index).translation();
}

QQuaternion ModelInstance::rotationOf(const QVariant &node) const
{
    const int index = m_state->find(node);
    return worldRotationOf(shownPose(), index);
}

QVector3D ModelInstance::animatedPositionOf(const QVariant &node)
{
    const int index = m_state->find(node);
    return worldOf(animatedPose(), index).translation();
}

QVector3D ModelInstance::boundsMin() const
{
    return m_state->bounds().min;
}

QVector3D ModelInstance::boundsMax() const
{
    return m_state->bounds().max;
}

int ModelInstance::nodeAlong(QVector3D origin, QVector3D direction) const
{
    return firstHit(model(), pose(), origin, direction, m_state->hiddenNodes()).node;
}

void ModelInstance::setMaterial(int index, const Model::Material &material, int node)
{
    if (index < -1 || index >= model().parts().materials.size())
        return m_state->loader().warn(QStringLiteral("there is no material %1").arg(index));
    if (node != -1 && m_state->find(node) < 0)
        return;
    m_state->m_materials[{index, node}] = material;
    m_state->lookChanged(m_state->materialsChanged);
}

Model::Material ModelInstance::material(int index) const
{
    const auto own = m_state->m_materials.find({index, -1});
    return own == m_state->m_materials.end() ? model().parts().materials.value(index) : own->second;
}

bool ModelInstance::isNodeVisible(int node) const
{
    return !m_state->m_hiddenNodes.contains(node);
}

void ModelInstance::setNodeVisible(int node, bool visible)
{
    if (isNodeVisible(node) == visible || m_state->find(node) < 0)
        return;
    if (visible)
        m_state->m_hiddenNodes.removeAll(node);
    else
        m_state->m_hiddenNodes.append(node);
    m_state->lookChanged(m_state->hiddenNodesChanged);
}

void ModelInstance::poseWritten()
{
    m_state->poseWritten();
}

std::pair<QObject *, QString> ModelInstance::lookOf(const QString &channel, int node,
                                                    ChannelType type)
{
    std::unique_ptr<LookTarget> &look = m_state->m_looks[{channel, node}];
    if (!look)
        look = LookTarget::create(*this, channel, node);
    return {look.get(), look ? look->propertyFor(type) : ""};
}

std::pair<QObject *, QString> ModelInstance::expressionOf(const QString &name)
{
    constexpr int NoNode = -2; // which lookOf() is never given
    std::unique_ptr<LookTarget> &look = m_state->m_looks[{name, NoNode}];
    if (!look)
        look = LookTarget::ofExpression(*this, name);
    return {look.get(), look ? look->propertyFor(ChannelType::Number) : ""};
}

} // namespace ClipKit
