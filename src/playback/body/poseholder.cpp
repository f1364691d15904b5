#include "playback/body/poseholder.h"

#include "playback/body/posebody.h"

#include "playback/body/heldconstraints.h"
#include "playback/mixes/partaccess.h"

#include <algorithm>

namespace ClipKit::Internal {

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
    double seconds = std::exchange(all.ownSeconds, 0);
    for (const auto &[timekeeper, played] : std::as_const(all.seconds))
        seconds = std::max(seconds, played);
    all.seconds.clear();
    if (all.shown.rig().isSharedWith(m_animated.rig()))
        std::ranges::copy(m_animated.numbers(), all.shown.numbers().begin());
    else
        all.shown = m_animated;
    if (all.ordered.isEmpty()) {
        for (PoseConstraint *constraint : allConstraints())
            all.ordered.append(constraint);
    }
    const Affine scene = all.feelsScene ? all.holder.placeInScene() : Affine();
    all.isRestless = false;
    for (qsizetype i = 0; i < all.ordered.size(); ++i) { // a ground's function may change the list
        PoseConstraint *constraint = all.ordered[i];
        if (!constraint->m_rig.isSharedWith(all.shown.rig()))
            constraint->nodeIn(all.shown.rig(), drawnModel());
        all.isRestless = constraint->applyTo(all.shown, seconds, scene) || all.isRestless;
    }
    if (all.isRestless)
        all.setTicking(true);
    return all.shown;
}

bool PoseHolder::feelsScene() const
{
    return m_constraints && m_constraints->feelsScene;
}

void PoseHolder::placeHasChanged()
{
    if (!feelsScene())
        return;
    m_isConstrained = false;
    constraintsChanged();
}

void PoseHolder::noteFrame(const void *timekeeper, double seconds)
{
    if (!m_constraints || seconds == 0)
        return;
    if (m_constraints->ownSeconds == 0)
        m_constraints->patience = std::clamp(2.5 * seconds, 0.03, 0.25);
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
    return m_constraints ? PartAccess::living(m_constraints->own + m_constraints->visitors
                                              + QList{m_constraints->last})
                         : QList<PoseConstraint *>();
}

void PoseHolder::setOwnConstraints(const QList<PoseConstraint *> &constraints)
{
    if (!m_constraints)
        m_constraints = std::make_unique<Constraints>(*this);
    m_constraints->own = {constraints.begin(), constraints.end()};
    // One that names its own model as its target must not be applied twice.
    m_constraints->visitors.removeIf([&](PoseConstraint *it) { return constraints.contains(it); });
    watchConstraints();
}

void PoseHolder::dropConstraints()
{
    m_constraints.reset();
}

void PoseHolder::setLastConstraint(PoseConstraint *constraint)
{
    if (!m_constraints && !constraint)
        return;
    if (!m_constraints)
        m_constraints = std::make_unique<Constraints>(*this);
    m_constraints->last = constraint;
    watchConstraints();
}

void PoseHolder::addVisitor(PoseConstraint *constraint)
{
    if (!m_constraints)
        m_constraints = std::make_unique<Constraints>(*this);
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
    m_constraints->watch = std::make_shared<PartWatch>([this](PartChange change) {
        if (change == PartChange::Structure)
            m_constraints->ordered.clear();
        m_isConstrained = false;
        constraintsChanged();
    });
    m_constraints->feelsScene = false;
    for (PoseConstraint *constraint : allConstraints()) {
        PartAccess::watch(*constraint, m_constraints->watch);

        m_constraints->feelsScene = m_constraints->feelsScene || constraint->usesScene();
    }
    if (!m_constraints->shown.rig().isSharedWith(
            m_animated.rig())) // so that a player can prefetch it
        m_constraints->shown = m_animated;
    (*m_constraints->watch)(PartChange::Structure);
}

} // namespace ClipKit::Internal
