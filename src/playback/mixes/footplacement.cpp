#include "playback/mixes/constraints.h"
#include "playback/mixes/partaccess.h"
#include "rig/footplanter.h"
#include "rig/spaces.h"

namespace ClipKit {

FootPlacement::FootPlacement(QObject *parent)
    : PoseConstraint(parent), m_planter(std::make_unique<Internal::FootPlanter>())
{
}

FootPlacement::~FootPlacement() = default;

void FootPlacement::setGround(Ground ground)
{
    m_hasWarned = false;
    m_ground = std::move(ground);
    changed(Change::Value);
    Q_EMIT groundChanged();
}

void FootPlacement::warnOfGround(const QString &message)
{
    if (!std::exchange(m_hasWarned, true))
        Internal::PartAccess::warn(*this, message + "; there the feet stay as they are animated");
}

Result<int> FootPlacement::bind(const Rig &rig)
{
    const Internal::Anatomy &anatomy = Internal::Anatomy::of(rig);
    if (!anatomy.fault.isEmpty())
        return Diagnostic::error("the legs cannot be found, since the model is no humanoid: "
                                 + anatomy.fault);
    Result<int> pelvis = node().isValid() ? find(rig, node()) : anatomy.bones["hips"];
    for (const char *foot : {"leftFoot", "rightFoot"}) {
        if (pelvis
            && !Internal::isBelow(rig, anatomy.limbs[size_t(anatomy.bones[foot])].upper, *pelvis))
            return Diagnostic::error(QStringLiteral("the legs do not hang from node \"%1\"")
                                         .arg(rig.channelNode(*pelvis)));
    }
    if (pelvis)
        m_planter->setRig(rig, *pelvis);
    return pelvis;
}

QList<int> FootPlacement::endsFrom(int /*node*/) const
{
    return m_planter->tips();
}

bool FootPlacement::solve(Pose &pose, int /*node*/, double seconds, const Affine &scene)
{
    const auto checked = [this](QVector3D point) {
        const double height = m_ground ? m_ground(point) : qQNaN();
        if (std::isfinite(float(height)))
            return height;
        if (!m_hasWarned)
            warnOfGround(
                QStringLiteral("ground must give a finite height, but gave %1 at x %2, z %3")
                    .arg(height)
                    .arg(point.x())
                    .arg(point.z()));
        return qQNaN();
    };
    return m_planter->plant(
        pose, scene, seconds,
        {m_ground ? Ground(checked) : Ground(), m_locks, std::min(weight(), 1.0)});
}

void FootPlacement::restart()
{
    m_planter->stop();
}

} // namespace ClipKit
