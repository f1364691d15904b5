#include "qt3d/clipmappings.h"

#include "clip/tracks.h"
#include "playback/targets/loaders.h"
#include "qt3d/animatorrefresh.h"
#include "qt3d/propertyproxy.h"

#include <Qt3DAnimation/QChannelMapping>

namespace ClipKit::Internal {
namespace {

/// The node, if Qt 3D can write this property of it correctly and without adopting it.
Qt3DCore::QNode *directTarget(const TargetProperty &property)
{
    using Storage = PropertySlot::Storage;
    constexpr std::array Native{Storage::Float,      Storage::Vector2D,   Storage::Vector3D,
                                Storage::Vector4D,   Storage::Quaternion, Storage::Color,
                                Storage::Unsupported};
    const Storage storage =
        property.slot.storage() == Storage::Double ? Storage::Float : property.slot.storage();
    auto *node = qobject_cast<Qt3DCore::QNode *>(property.slot.object());
    const bool plain =
        property.conversion == TargetProperty::Conversion::None && property.slot.field() < 0;
    return plain && storage == Native[size_t(property.type)] && node && node->parentNode()
        ? node
        : nullptr;
}

/// Qt 3D forgets a mapper's mappings if it is told of the same ones twice before an animator has
/// read them, as when the mapper is filled in the frame in which it joined the scene. One that
/// leaves the scene and comes back is told of once.
void rejoinScene(Qt3DAnimation::QChannelMapper *mapper)
{
    Qt3DCore::QNode *parent = mapper->parentNode();
    if (!parent)
        return;
    const QSignalBlocker quiet(mapper);
    mapper->setParent(static_cast<Qt3DCore::QNode *>(nullptr));
    mapper->setParent(parent);
}

} // namespace

Diagnostics ClipMappings::map(const AnimationClip &clip, QObject *target,
                              const QList<ChannelTarget> &ownTargets)
{
    for (const auto &group : std::exchange(m_groups, {}))
        delete group;
    const Bindings bindings = bindChannels(clip, target, ownTargets);
    const QList<LoweredName> names = loweredNames(clip);
    for (const ChannelBinding &binding : bindings.channels)
        addBinding(clip.channels()[binding.channel], names[binding.channel], binding.property);
    rejoinScene(m_mapper);
    if (std::exchange(m_hasMapped, true))
        refreshAnimatorsOf(m_mapper, Change::Layout);

    m_mapAgain = {};
    if (!bindings.loaders.isEmpty()) {
        m_mapAgain = [this, clip, root = QPointer(target), ownTargets] {
            return root ? map(clip, root, ownTargets) : Diagnostics();
        };
        callWhenLoaded(bindings.loaders, this, "mapLoadedNodes()");
    }
    return bindings.warnings;
}

void ClipMappings::mapLoadedNodes()
{
    const auto mapAgain = std::exchange(m_mapAgain, {});
    for (const Diagnostic &warning : mapAgain ? mapAgain() : Diagnostics())
        Q_EMIT warned(warning.message);
}

void ClipMappings::addBinding(const Channel &channel, const LoweredName &name,
                              const TargetProperty &property)
{
    auto *group = new Qt3DCore::QNode;
    Qt3DCore::QNode *node = name.alpha.isEmpty() ? directTarget(property) : nullptr;
    const QString propertyName =
        node ? QLatin1String(property.slot.property().name()) : typeName(property.type);
    if (!node) {
        node = new PropertyProxy(property, channel.components().size(), !name.alpha.isEmpty());
        node->setParent(group);
    }

    // Qt 3D writes mappings in the order in which they were made.
    const auto addMappingFor = [&](const QString &channelName, const QString &to) {
        auto *mapping = new Qt3DAnimation::QChannelMapping(group);
        mapping->setChannelName(channelName);
        mapping->setTarget(node);
        mapping->setProperty(to);
        m_mapper->addMapping(mapping);
    };
    addMappingFor(name.value, propertyName);
    if (!name.alpha.isEmpty())
        addMappingFor(name.alpha, QStringLiteral("alpha"));
    group->setParent(m_mapper);
    m_groups.append(group);

    // A mapping without its target would make Qt 3D warn on every frame.
    const QString message = describe(channel) + " is not played: its target was deleted";
    connect(property.slot.object(), &QObject::destroyed, group, [this, group, message] {
        for (auto *mapping : group->findChildren<Qt3DAnimation::QChannelMapping *>())
            m_mapper->removeMapping(mapping);
        // Later, because a whole scene that is being deleted has nothing to report.
        QMetaObject::invokeMethod(
            group,
            [this, message] {
                refreshAnimatorsOf(m_mapper, Change::Layout);
                Q_EMIT warned(message);
            },
            Qt::QueuedConnection);
    });
}

} // namespace ClipKit::Internal
