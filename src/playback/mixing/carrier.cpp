#include "playback/mixing/carrier.h"

#include "playback/mixing/clipnode.h"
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

std::unique_ptr<Carrier> Carrier::bind(RootMotion &part, Assembly &assembly)
{
    assembly.follow(part);
    auto carrier = std::make_unique<Carrier>();
    carrier->m_part = &part;
    if (part.node().isEmpty()) {
        assembly.warn(&part, "node is not set, so there is no root motion");
        return nullptr;
    }
    if (!carrier->findRoot(assembly))
        return nullptr;
    carrier->findTarget(assembly);
    return carrier;
}

bool Carrier::findRoot(Assembly &assembly)
{
    // The root is wherever a clip's channels for that node would go.
    AnimationClip probe{channelFor("Location", ChannelType::Vector3D, m_part->node()),
                        channelFor("Rotation", ChannelType::Quaternion, m_part->node())};
    for (const ClipNode *clip : assembly.clips) {
        if (probe.rig().isNull())
            probe.setRig(clip->outline().rig());
    }
    const Bindings bindings = bindChannels(probe, assembly.target, {});
    if (bindings.channels.isEmpty() && !bindings.warnings.isEmpty()) {
        assembly.warn(m_part,
                      QStringLiteral("node \"%1\" gives no root motion, since ").arg(m_part->node())
                          + bindings.warnings.first().message);
    }
    Program layout;
    layout.channels = {0, 3};
    layout.outline = probe;
    Route route;
    for (const ChannelBinding &binding : bindings.channels)
        assembly.sink.route(binding, layout, Sink::Claim::None, route);
    size_t axis = 0;
    for (const auto &[channel, place] : route.reach())
        (place.isTurn ? m_track.turn : m_track.translation[axis++]) = place.index;

    const Rig &rig = assembly.sink.rig().isNull() ? probe.rig() : assembly.sink.rig();
    if (const Result<int> node = NodeFinder(rig, probe.rig()).find(probe.channels().first()))
        m_track.setRig(rig, *node);
    m_track.isVertical = m_part->isVertical();
    return !route.reach().empty();
}

void Carrier::findTarget(Assembly &assembly)
{
    if (!m_part->target())
        return;
    const auto find = [this](const char *name, ChannelType type) {
        return findProperty(m_part->target(), channelFor(name, type), QLatin1String(name));
    };
    const Result<TargetProperty> location = find("Location", ChannelType::Vector3D);
    if (!location)
        assembly.warn(m_part, "target cannot be moved: " + location.diagnostics().first().message);
    m_location = *location;
    m_rotation = *find("Rotation", ChannelType::Quaternion);
    m_scale = *find("Scale", ChannelType::Vector3D);
}

void Carrier::move(const Lifeline::Watch &watch)
{
    const Stride stride = std::exchange(m_due, {});
    if (stride == Stride())
        return;
    const QQuaternion heading =
        m_rotation.slot.isValid() ? m_rotation.read().toQuaternion() : QQuaternion();
    if (m_location.slot.isValid()) {
        const QVector3D scale =
            m_scale.slot.isValid() ? m_scale.read().toVector3D() : QVector3D(1, 1, 1);
        const QVector3D to =
            m_location.read().toVector3D() + heading * (scale * stride.translation());
        m_location.write(std::array{to.x(), to.y(), to.z()});
    }
    if (watch.isCurrent() && m_rotation.slot.isValid() && stride.angle != 0) {
        const QQuaternion to = (heading * stride.rotation()).normalized();
        m_rotation.write(std::array{to.scalar(), to.x(), to.y(), to.z()});
    }
    if (watch.isCurrent() && m_part)
        Q_EMIT m_part->moved(stride.translation(), stride.rotation());
}

} // namespace ClipKit::Internal
