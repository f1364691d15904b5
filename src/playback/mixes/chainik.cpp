#include "playback/mixes/constraints.h"
#include "playback/mixes/partaccess.h"
#include "rig/chainsolver.h"
#include "rig/turns.h"

#include <QtCore/QtMath>

namespace ClipKit {

void JointLimit::setNode(const QVariant &node)
{
    assign(m_node, Internal::GivenNode(node), &JointLimit::nodeChanged, Change::Value);
}

void JointLimit::setAxis(QVector3D axis)
{
    if (accepts("axis", axis))
        assign(m_axis, axis, &JointLimit::axisChanged, Change::Value);
}

void JointLimit::setMinimum(double degrees)
{
    if (degrees == -qInf() || accepts("minimum", degrees))
        assign(m_minimum, degrees, &JointLimit::minimumChanged, Change::Value);
}

void JointLimit::setMaximum(double degrees)
{
    if (degrees == qInf() || accepts("maximum", degrees))
        assign(m_maximum, degrees, &JointLimit::maximumChanged, Change::Value);
}

ChainIK::ChainIK(QObject *parent)
    : IKConstraint(parent), m_solver(std::make_unique<Internal::ChainSolver>())
{
}

ChainIK::~ChainIK() = default;

void ChainIK::setRoot(const QVariant &root)
{
    unbind();
    assign(m_root, Internal::GivenNode(root), &ChainIK::rootChanged, Change::Value);
}

void ChainIK::setLimits(const QList<JointLimit *> &limits)
{
    m_watch = std::make_shared<Internal::PartWatch>([this](Change) {
        unbind();
        changed(Change::Value);
    });
    for (JointLimit *limit : limits) {
        if (limit)
            Internal::PartAccess::watch(*limit, m_watch);
    }
    unbind();
    assign(m_limits, {limits.begin(), limits.end()}, &ChainIK::limitsChanged, Change::Value);
}

QHash<int, const JointLimit *> ChainIK::limitsOn(const Rig &rig, const QList<int> &chain) const
{
    QHash<int, const JointLimit *> byNode;
    for (JointLimit *limit : limits()) {
        const Result<int> node = find(rig, limit->node());
        const QString name = node ? "node \"" + rig.channelNode(*node) + u'"' : QString();
        QString fault = node.errorString();
        if (node && !chain.contains(*node)) {
            fault = name + " is not in the chain";
        } else if (node && byNode.contains(*node)) {
            fault = name + " has a limit already";
        } else if (node) {
            if (limit->minimum() > limit->maximum())
                fault = QStringLiteral("minimum %1 is over maximum %2")
                            .arg(limit->minimum())
                            .arg(limit->maximum());
            else if (limit->axis().isNull() && (limit->minimum() != 0 || limit->maximum() != 0))
                fault = QStringLiteral("axis is not set");
            byNode.insert(*node, fault.isEmpty() && !limit->axis().isNull() ? limit : nullptr);
            if (!fault.isEmpty())
                fault += ", so " + name + " is not turned";
        }
        if (!std::exchange(limit->m_isFaulty, !fault.isEmpty()) && !fault.isEmpty())
            Internal::PartAccess::warn(*limit, fault);
    }
    return byNode;
}

Result<int> ChainIK::bind(const Rig &rig)
{
    Result<int> tip = find(rig, node());
    if (!tip)
        return tip;
    QList<int> chain;
    for (int node = *tip; node >= 0; node = rig.parentOf(node))
        chain.prepend(node);
    if (root().isValid()) {
        const Result<int> top = find(rig, root());
        if (!top)
            return Diagnostic::error("root: " + top.errorString());
        if (!chain.contains(*top)) {
            return Diagnostic::error(QStringLiteral("root \"%1\" is no ancestor of node \"%2\"")
                                         .arg(rig.channelNode(*top), rig.channelNode(*tip)));
        }
        chain.remove(0, chain.indexOf(*top));
    }
    const QHash<int, const JointLimit *> hinges = limitsOn(rig, chain);
    if (!root().isValid() && hinges.isEmpty())
        return Diagnostic::error("root is not set; give the highest node that is to turn");
    while (!root().isValid() && !hinges.contains(chain.first()))
        chain.removeFirst();

    std::vector<Internal::ChainSolver::Axis> axes;
    for (const int node : std::as_const(chain)) {
        if (const JointLimit *limit = hinges.value(node)) {
            axes.push_back({node, Internal::directionOf(limit->axis()), true,
                            qDegreesToRadians(limit->minimum()),
                            qDegreesToRadians(limit->maximum())});
        } else if (!hinges.contains(node) && (node != *tip || hinges.isEmpty())) {
            // The tip of a machine is a point on its last part, and no joint.
            axes.insert(axes.end(), {{node, {1, 0, 0}}, {node, {0, 1, 0}}, {node, {0, 0, 1}}});
        }
    }
    m_solver->setChain(std::move(axes), *tip);
    return tip;
}

bool ChainIK::solve(Pose &pose, int /*node*/, double seconds, const Affine & /*scene*/)
{
    return m_solver->solve(pose, {goal(), wantedRotation()}, weight(), seconds);
}

void ChainIK::restart()
{
    m_solver->stop();
}

} // namespace ClipKit
