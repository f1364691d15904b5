#include "playback/mixes/posetarget.h"

#include "playback/mixes/partaccess.h"

#include <QtCore/QMetaMethod>

namespace ClipKit {
namespace Internal {

const Pose &ConstrainedPose::shown() const
{
    if (m_constraints.isEmpty())
        return m_animated;
    if (!std::exchange(m_isCurrent, true)) {
        m_shown = m_animated;
        for (PoseConstraint *constraint : m_constraints) {
            if (constraint)
                constraint->applyTo(m_shown);
        }
    }
    return m_shown;
}

QList<PoseConstraint *> ConstrainedPose::constraints() const
{
    QList<PoseConstraint *> list(m_constraints.begin(), m_constraints.end());
    list.removeAll(nullptr);
    return list;
}

void ConstrainedPose::setConstraints(const QList<PoseConstraint *> &constraints)
{
    m_constraints = {constraints.begin(), constraints.end()};
    m_watch = std::make_shared<PartWatch>([this](PartChange) {
        invalidate();
        if (m_changed)
            m_changed();
    });
    for (PoseConstraint *constraint : this->constraints())
        PartAccess::watch(*constraint, m_watch);
    (*m_watch)(PartChange::Structure);
}

} // namespace Internal

PoseTarget::PoseTarget(const Rig &rig, QObject *parent) : QObject(parent)
{
    m_pose.animated() = Pose(rig);
}

void PoseTarget::poseWritten()
{
    m_pose.invalidate();
    if (m_hasListener)
        Q_EMIT animated();
}

void PoseTarget::connectNotify(const QMetaMethod &signal)
{
    if (signal == QMetaMethod::fromSignal(&PoseTarget::animated))
        m_hasListener = true;
}

} // namespace ClipKit
