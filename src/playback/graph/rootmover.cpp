#include "playback/graph/rootmover.h"

#include "playback/graph/clipnode.h"
#include "playback/targets/propertylookup.h"
#include "rig/nodefinder.h"

namespace ClipKit::Internal {
namespace {

Channel channelFor(const char *name, ChannelType type, const QString &node = {})
{
    Channel channel(QLatin1String(name), type, {});
    channel.setNode(node);
    return channel;
}

} // namespace

std::unique_ptr<RootMover> RootMover::bind(RootMotion &part, Binder &binder)
{
    binder.follow(part);
    auto mover = std::make_unique<RootMover>();
    mover->m_part = &part;
    if (part.node().isEmpty()) {
        binder.warn(&part, "node is not set, so there is no root motion");
        return nullptr;
    }
    if (!mover->findRoot(binder))
        return nullptr;
    mover->findTarget(binder);
    return mover;
}

bool RootMover::findRoot(Binder &binder)
{
    // The root is wherever a clip's channels for that node would go.
    AnimationClip probe{channelFor("Location", ChannelType::Vector3D, m_part->node()),
                        channelFor("Rotation", ChannelType::Quaternion, m_part->node())};
    for (const ClipNode *clip : binder.clips) {
        if (probe.rig().isNull())
            probe.setRig(clip->outline().rig());
    }
    const Bindings bindings = bindChannels(probe, binder.target, {});
    if (bindings.channels.isEmpty() && !bindings.warnings.isEmpty()) {
        binder.warn(m_part,
                    QStringLiteral("node \"%1\" gives no root motion, since ").arg(m_part->node())
                        + bindings.warnings.first().message);
    }
    const Route route =
        binder.writer.route(bindings.channels, probe, std::array{0U, 3U}, Writer::Nobody);
    size_t axis = 0;
    for (const Route::Reach &place : route.reach()) {
        (place.isTurn ? m_track.turn : m_track.translation[axis++]) = place.first;
        if (binder.writer.isInPose(place.first))
            binder.writer.cover(place, Writer::Main);
    }

    const Rig &rig = binder.writer.rig().isNull() ? probe.rig() : binder.writer.rig();
    if (const Result<int> node = NodeFinder(rig, probe.rig()).find(probe.channels().first()))
        m_track.setRig(rig, *node);
    m_track.isVertical = m_part->isVertical();
    m_track.isTurning = m_part->isTurning();
    return !route.reach().empty();
}

void RootMover::findTarget(Binder &binder)
{
    if (!m_part->target())
        return;
    const Result<TargetProperty> location =
        findProperty(m_part->target(), channelFor("Location", ChannelType::Vector3D),
                     QStringLiteral("Location"));
    if (!location)
        binder.warn(m_part, "target cannot be moved: " + location.diagnostics().first().message);
    m_location = *location;
    m_rotation = placementProperty(m_part->target(), 1);
    m_scale = placementProperty(m_part->target(), 2);
}

void RootMover::move(const Lifeline::Watch &watch)
{
    const Stride stride = std::exchange(m_due, {});
    if (stride == Stride())
        return;
    const Rotation heading = m_rotation.slot.isValid()
        ? Rotation::of(m_rotation.read().toQuaternion()) * m_unshownTurn
        : Rotation();
    if (m_location.slot.isValid()) {
        const QVector3D scale =
            m_scale.slot.isValid() ? m_scale.read().toVector3D() : QVector3D(1, 1, 1);
        shiftBy(heading.toQuaternion() * (scale * stride.translation()), watch);
    }
    if (watch.isCurrent() && m_rotation.slot.isValid() && stride.angle != 0)
        turnTo((heading * Rotation::fromTurn(0, stride.angle, 0)).normalized(), watch);
    if (watch.isCurrent() && m_part)
        Q_EMIT m_part->moved(stride.translation(), stride.rotation());
}

void RootMover::shiftBy(QVector3D step, const Lifeline::Watch &watch)
{
    constexpr float FuzzyShare = 2e-5F; // twice what qFuzzyCompare() calls equal

    const QVector3D due = step + std::exchange(m_unshownShift, {});
    const QVector3D from = m_location.read().toVector3D();
    const QVector3D to = from + due;
    m_location.write(std::array{to.x(), to.y(), to.z()});
    if (!watch.isCurrent())
        return;
    const QVector3D left = due - (m_location.read().toVector3D() - from);
    for (int axis = 0; axis < 3; ++axis)
        m_unshownShift[axis] =
            std::abs(left[axis]) <= FuzzyShare * std::abs(to[axis]) ? left[axis] : 0;
}

void RootMover::turnTo(const Rotation &heading, const Lifeline::Watch &watch)
{
    constexpr double FuzzyAngle = 0.002; // Qt Quick 3D ignores a third of this

    m_unshownTurn = {};
    const QQuaternion to = heading.toQuaternion();
    m_rotation.write(std::array{to.scalar(), to.x(), to.y(), to.z()});
    if (!watch.isCurrent())
        return;
    const Rotation shown = Rotation::of(m_rotation.read().toQuaternion());
    if (shown.angleTo(heading) <= FuzzyAngle)
        m_unshownTurn = (shown.conjugated() * heading).normalized();
}

} // namespace ClipKit::Internal
