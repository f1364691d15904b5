#include "playback/mixes/constraints.h"

#include "playback/body/objecttree.h"
#include "playback/mixes/partaccess.h"
#include "rig/ik.h"
#include "rig/nodefinder.h"

#include <atomic>

namespace ClipKit {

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
    if (auto *holder = PoseHolder::of(m_holder))
        holder->addVisitor(this);
    assign(m_target, QPointer(target), &PoseConstraint::targetChanged, Change::Value);
}

void PoseConstraint::setNode(const QVariant &node)
{
    if (node != m_node)
        m_rig = {};
    m_nodeObject = node.value<QObject *>();
    assign(m_node, node, &PoseConstraint::nodeChanged, Change::Value);
}

QVariant PoseConstraint::node() const
{
    const bool isObject = m_node.metaType().flags().testFlag(QMetaType::PointerToQObject);
    return isObject ? QVariant::fromValue(m_nodeObject.data()) : m_node;
}

void PoseConstraint::setGoal(QVector3D goal)
{
    if (accepts("goal", goal))
        assign(m_goal, goal, &PoseConstraint::goalChanged, Change::Value);
}

void PoseConstraint::setWeight(double weight)
{
    if (accepts("weight", weight))
        assign(m_weight, weight, &PoseConstraint::weightChanged, Change::Value);
}

int PoseConstraint::nodeIn(const Rig &rig)
{
    if (rig.isNull())
        return -1;
    if (m_rig.isSharedWith(rig))
        return m_index;
    m_rig = rig;
    const auto *tree = qobject_cast<Internal::ObjectTree *>(m_holder);
    const Result<int> found =
        Internal::NodeFinder::findIn(rig, tree ? tree->resolve(node()) : node());
    const QString fault = found ? faultOf(rig, *found) : found.errorString();
    const int index = m_index = fault.isNull() ? *found : -1;
    if (index < 0)
        Internal::PartAccess::warn(*this, fault);
    return index;
}

void PoseConstraint::applyTo(Pose &pose, double seconds)
{
    if (const int index = nodeIn(pose.rig()); index >= 0 && m_weight > 0)
        solve(pose, index, seconds);
}

QString PoseConstraint::faultOf(const Rig & /*rig*/, int /*node*/) const
{
    return {};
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

QString TwoBoneIK::faultOf(const Rig &rig, int node) const
{
    if (rig.parentOf(rig.parentOf(node)) >= 0)
        return {};
    return QStringLiteral(
               "node \"%1\" has no grandparent; give the tip of the limb, such as a hand")
        .arg(rig.channelNode(node));
}

void TwoBoneIK::solve(Pose &pose, int node, double /*seconds*/)
{
    reach(pose, node, goal(), m_pole, weight());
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

void LookAt::solve(Pose &pose, int node, double /*seconds*/)
{
    lookAt(pose, node, goal(), m_forward, m_maximumAngle, weight());
}

} // namespace ClipKit
