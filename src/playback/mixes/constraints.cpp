#include "playback/mixes/constraints.h"

#include "playback/mixes/partaccess.h"
#include "rig/ik.h"
#include "rig/nodefinder.h"

namespace ClipKit {

void PoseConstraint::setNode(const QVariant &node)
{
    if (node != m_node)
        m_rig = {};
    assign(m_node, node, &PoseConstraint::nodeChanged, Change::Value);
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

void PoseConstraint::applyTo(Pose &pose)
{
    if (pose.rig().isNull())
        return;
    if (!m_rig.isSharedWith(pose.rig())) {
        m_rig = pose.rig();
        const Result<int> found = Internal::NodeFinder::findIn(m_rig, m_node);
        const QString fault = found ? faultOf(m_rig, *found) : found.errorString();
        m_index = fault.isNull() ? *found : -1;
        if (m_index < 0)
            Internal::PartAccess::warn(*this, fault);
    }
    if (m_index >= 0 && m_weight > 0)
        solve(pose, m_index);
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

void TwoBoneIK::solve(Pose &pose, int node) const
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

void LookAt::solve(Pose &pose, int node) const
{
    lookAt(pose, node, goal(), m_forward, m_maximumAngle, weight());
}

} // namespace ClipKit
