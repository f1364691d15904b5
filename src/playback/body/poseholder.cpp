#include "playback/body/poseholder.h"

#include "playback/body/posebody.h"
#include "playback/mixes/constraints.h"
#include "playback/mixes/partaccess.h"

#include <algorithm>

namespace ClipKit::Internal {

struct PoseHolder::Constraints
{
    QList<QPointer<PoseConstraint>> own;
    /// In the order in which they were made, which for QML is the order in the file.
    QList<QPointer<PoseConstraint>> visitors;
    Pose shown;
    /// How long each player has played since they were last applied.
    SmallList<std::pair<const void *, double>, 2> seconds;
    std::shared_ptr<PartWatch> watch;
};

PoseHolder::PoseHolder() = default;

PoseHolder::~PoseHolder()
{
    if (m_body)
        m_body->detach();
}

PoseHolder *PoseHolder::of(QObject *object)
{
    auto *holder = dynamic_cast<PoseHolder *>(object);
    return holder || !object
        ? holder
        : dynamic_cast<PoseHolder *>(object->property(StandIn).value<QObject *>());
}

void PoseHolder::setRest(size_t first, std::span<const float> numbers)
{
    PoseBody::of(*this)->setRest(uint32_t(first), numbers);
    m_isConstrained = false;
    poseWritten();
}

void PoseHolder::setRig(const Rig &rig)
{
    if (const auto earlier = std::exchange(m_body, {}))
        earlier->detach();
    m_animated = Pose(rig);
    m_isConstrained = false;
}

void PoseHolder::poseWasSet()
{
    if (m_body)
        m_body->noteOutsideWrite();
    m_isConstrained = false;
    poseWritten();
}

const Pose &PoseHolder::constrainedPose() const
{
    Constraints &all = *m_constraints;
    if (std::exchange(m_isConstrained, true))
        return all.shown;
    double seconds = 0;
    for (const auto &[timekeeper, played] : std::as_const(all.seconds))
        seconds = std::max(seconds, played);
    all.seconds.clear();
    all.shown = m_animated;
    for (const auto &list : {all.own, all.visitors}) {
        for (PoseConstraint *constraint : list) {
            if (constraint)
                constraint->applyTo(all.shown, seconds);
        }
    }
    return all.shown;
}

void PoseHolder::noteFrame(const void *timekeeper, double seconds)
{
    if (!m_constraints || seconds == 0)
        return;
    for (auto &[known, played] : m_constraints->seconds) {
        if (known == timekeeper) {
            played += seconds;
            return;
        }
    }
    m_constraints->seconds.append({timekeeper, seconds});
}

QList<PoseConstraint *> PoseHolder::ownConstraints() const
{
    return m_constraints ? PartAccess::living(m_constraints->own) : QList<PoseConstraint *>();
}

QList<PoseConstraint *> PoseHolder::allConstraints() const
{
    return m_constraints ? PartAccess::living(m_constraints->own + m_constraints->visitors)
                         : QList<PoseConstraint *>();
}

void PoseHolder::setOwnConstraints(const QList<PoseConstraint *> &constraints)
{
    if (!m_constraints)
        m_constraints = std::make_unique<Constraints>();
    m_constraints->own = {constraints.begin(), constraints.end()};
    // One that names its own model as its target must not be applied twice.
    m_constraints->visitors.removeIf([&](PoseConstraint *it) { return constraints.contains(it); });
    watchConstraints();
}

void PoseHolder::addVisitor(PoseConstraint *constraint)
{
    if (!m_constraints)
        m_constraints = std::make_unique<Constraints>();
    auto &visitors = m_constraints->visitors;
    visitors.removeAll(nullptr);
    if (!m_constraints->own.contains(constraint))
        visitors.append(constraint);
    std::ranges::sort(visitors, {}, [](const PoseConstraint *it) { return it->m_serial; });
    watchConstraints();
}

void PoseHolder::removeVisitor(PoseConstraint *constraint)
{
    m_constraints->visitors.removeAll(constraint);
    watchConstraints();
}

void PoseHolder::watchConstraints()
{
    m_constraints->watch = std::make_shared<PartWatch>([this](PartChange) {
        m_isConstrained = false;
        constraintsChanged();
    });
    for (PoseConstraint *constraint : allConstraints())
        PartAccess::watch(*constraint, m_constraints->watch);
    (*m_constraints->watch)(PartChange::Structure);
}

} // namespace ClipKit::Internal
