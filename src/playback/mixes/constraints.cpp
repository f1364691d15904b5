#include "playback/mixes/constraints.h"

#include "playback/body/objecttree.h"
#include "playback/mixes/partaccess.h"
#include "rig/anatomy.h"
#include "rig/ik.h"
#include "rig/model.h"
#include "rig/nodefinder.h"

#include <atomic>

namespace ClipKit {

QVariant Internal::GivenNode::value() const
{
    const bool isObject = m_node.metaType().flags().testFlag(QMetaType::PointerToQObject);
    return isObject ? QVariant::fromValue(m_object.data()) : m_node;
}

PoseConstraint::PoseConstraint(QObject *parent) : MixPart(parent)
{
    static std::atomic<quint64> made = 0;
    m_serial = ++made;
}

void PoseConstraint::setTarget(QObject *target)
{
    using Internal::PoseHolder;
    if (target == m_target)
        return;
    if (auto *earlier = PoseHolder::of(m_holder))
        earlier->removeVisitor(this);
    m_holder = !target || PoseHolder::of(target) ? target : Internal::ObjectTree::of(target);
    unbind();
    if (auto *holder = PoseHolder::of(m_holder))
        holder->addVisitor(this);
    assign(m_target, QPointer(target), &PoseConstraint::targetChanged, Change::Value);
}

void PoseConstraint::setNode(const QVariant &node)
{
    if (node != m_node.value())
        unbind();
    assign(m_node, Internal::GivenNode(node), &PoseConstraint::nodeChanged, Change::Value);
}

void PoseConstraint::setWeight(double weight)
{
    if (accepts("weight", weight))
        assign(m_weight, weight, &PoseConstraint::weightChanged, Change::Value);
}

Result<int> PoseConstraint::find(const Rig &rig, const QVariant &node) const
{
    const auto *tree = qobject_cast<Internal::ObjectTree *>(m_holder);
    return Internal::NodeFinder::findIn(rig, tree ? tree->resolve(node) : node);
}

const Model &PoseConstraint::drawnModel() const
{
    static const Model none;
    return m_model ? *m_model : none;
}

int PoseConstraint::nodeIn(const Rig &rig, const Model *model)
{
    if (rig.isNull())
        return -1;
    if (m_rig.isSharedWith(rig))
        return m_index;
    if (!std::exchange(m_rig, rig).isNull())
        restart();
    m_model = model;
    const Result<int> found = bind(rig);
    m_model = nullptr;
    const int index = m_index = found ? *found : -1;
    if (std::exchange(m_fault, found.errorString()) != found.errorString() && !found)
        Internal::PartAccess::warn(*this, m_fault);
    return index;
}

bool PoseConstraint::applyTo(Pose &pose, double seconds, const Affine &scene)
{
    if (const int index = nodeIn(pose.rig()); index >= 0 && m_weight > 0)
        return solve(pose, index, seconds > 0 ? std::min(seconds, 3600.0) : 0, scene);
    restart();
    return false;
}

void GoalConstraint::setGoal(QVector3D goal)
{
    if (accepts("goal", goal))
        assign(m_goal, goal, &GoalConstraint::goalChanged, Change::Value);
}

void IKConstraint::setGoalRotation(const QQuaternion &rotation)
{
    if (accepts("goalRotation", rotation.vector() * rotation.scalar()))
        assign(m_goalRotation, {rotation.isNull() ? QQuaternion() : rotation},
               &IKConstraint::goalRotationChanged, Change::Value);
}

void IKConstraint::resetGoalRotation()
{
    assign(m_goalRotation, {}, &IKConstraint::goalRotationChanged, Change::Value);
}

void TwoBoneIK::setPole(QVector3D pole)
{
    if (accepts("pole", pole))
        assign(m_pole, {pole}, &TwoBoneIK::poleChanged, Change::Value);
}

void TwoBoneIK::resetPole()
{
    assign(m_pole, {}, &TwoBoneIK::poleChanged, Change::Value);
}

Result<int> TwoBoneIK::bind(const Rig &rig)
{
    Result<int> tip = find(rig, node());
    if (!tip || Internal::Anatomy::of(rig).limbs[size_t(*tip)].upper >= 0)
        return tip;
    return Diagnostic::error(
        QStringLiteral("node \"%1\" has no grandparent; give the tip of the limb, such as a hand")
            .arg(rig.channelNode(*tip)));
}

bool TwoBoneIK::solve(Pose &pose, int node, double /*seconds*/, const Affine & /*scene*/)
{
    reach(pose, node, goal(), m_pole, weight());
    if (const auto &rotation = wantedRotation())
        orient(pose, node, *rotation, weight());
    return false;
}

void LookAt::setUp(QVector3D up)
{
    if (accepts("up", up))
        assign(m_up, {up}, &LookAt::upChanged, Change::Value);
}

void LookAt::setForward(QVector3D forward)
{
    if (accepts("forward", forward))
        assign(m_forward, forward, &LookAt::forwardChanged, Change::Value);
}

void LookAt::setMaximumAngle(double degrees)
{
    if (accepts("maximumAngle", degrees))
        assign(m_maximumAngle, degrees, &LookAt::maximumAngleChanged, Change::Value);
}

bool LookAt::solve(Pose &pose, int node, double /*seconds*/, const Affine & /*scene*/)
{
    lookAt(pose, node, goal(), m_forward, m_maximumAngle, weight(), m_up);
    return false;
}

} // namespace ClipKit
