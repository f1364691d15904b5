#include "qt3d/clipmappings.h"

#include "clip/plainkeys.h"
#include "clip/tracks.h"
#include "clip/validation.h"
#include "playback/targets/loaders.h"
#include "playback/targets/poseslot.h"
#include "qt3d/blendtree.h"
#include "qt3d/propertyproxy.h"
#include "qt3d/reach.h"
#include "qt3d/stockanimators.h"

#include <Qt3DAnimation/QChannelMapping>
#include <QtCore/QElapsedTimer>
#include <QtCore/QLoggingCategory>

#include <algorithm>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

namespace {

/// No signal says that an object has come below the target, so a missing one is looked for this
/// often, in milliseconds, or so seldom that looking takes a hundredth of the time.
constexpr qint64 RetryInterval = 200;

bool mapAlike(const ClipContents &a, const ClipContents &b)
{
    const auto sameKind = [](const Channel &x, const Channel &y) {
        return identityOf(x) == identityOf(y) && x.jointIndex() == y.jointIndex()
            && x.type() == y.type() && Internal::numberCountOf(x) == Internal::numberCountOf(y);
    };
    return a.ownTargets == b.ownTargets && a.clip.rig() == b.clip.rig()
        && std::ranges::equal(a.clip.channels(), b.clip.channels(), sameKind)
        && loweredNames(a.clip) == loweredNames(b.clip);
}

} // namespace

void logMappingWarning(const QString &message)
{
    static const QLoggingCategory category("clipkit.mapper");
    qCWarning(category).noquote() << message;
}

Diagnostic ClipMappings::warningOfSharing()
{
    return Diagnostic::warning("several entities share this animator or its mapper, but only one "
                               "can be moved; give each its own");
}

ClipMappings *ClipMappings::of(const QChannelMapper *mapper)
{
    return mapper ? mapper->findChild<ClipMappings *>(QString(), Qt::FindDirectChildrenOnly)
                  : nullptr;
}

void ClipMappings::map(const ClipContents &contents, QObject *target, qsizetype entities)
{
    const bool isShared = entities > 1 && contents.needsTarget();
    if (m_isCurrent && target == m_target && isShared == m_isShared
        && mapAlike(contents, m_contents))
        return;
    m_contents = contents;
    m_target = target;
    m_isShared = isShared;
    m_isCurrent = true;
    replaceMappings(bind());
}

void ClipMappings::serve(QAbstractClipAnimator *animator)
{
    if (!m_users.contains(animator))
        m_users.append(animator);
    Q_EMIT aboutToServe();
}

QList<QAbstractClipAnimator *> ClipMappings::users()
{
    m_users.removeIf(
        [this](const QAbstractClipAnimator *user) { return mapperOf(user) != m_mapper; });
    return {m_users.cbegin(), m_users.cend()};
}

Bindings ClipMappings::bind()
{
    QElapsedTimer cost;
    cost.start();
    Bindings bindings = bindChannels(m_contents.clip, m_target, m_contents.ownTargets);
    callWhenLoaded(bindings.loaders, this, "lookAgain()");
    if (m_target && bindings.channels.size() < m_contents.clip.channels().size())
        m_retry.start(int(std::max(RetryInterval, 100 * cost.elapsed())), this);
    else
        m_retry.stop();
    return bindings;
}

void ClipMappings::timerEvent(QTimerEvent * /*event*/)
{
    const Bindings bindings = bind();
    const auto objectOf = [](const ChannelBinding &b) { return b.property.slot.object(); };
    if (!std::ranges::equal(bindings.channels, m_boundObjects, {}, objectOf,
                            &QPointer<QObject>::data))
        replaceMappings(bindings);
}

void ClipMappings::lookAgain()
{
    if (m_target)
        replaceMappings(bind());
}

void ClipMappings::replaceMappings(const Bindings &bindings)
{
    // Joints that only the old clip moved go back to rest, unless ClipKit's animators see to it.
    for (const TargetProperty &joint : std::exchange(m_joints, {})) {
        if (joint.slot.object() && users().isEmpty())
            joint.pose->putAtRest();
    }
    const auto replace = [&] {
        delete m_group;
        m_group = new Qt3DCore::QNode;
        m_mappings.clear();
        m_boundObjects.clear();
        const QList<LoweredName> names = loweredNames(m_contents.clip);
        for (const ChannelBinding &bound : bindings.channels)
            addBinding(m_contents.clip.channels()[bound.channel], names[bound.channel],
                       bound.property);
        m_group->setParent(m_mapper);
        for (QAbstractChannelMapping *mapping : std::as_const(m_mappings))
            m_mapper->addMapping(mapping);
    };
    if (m_mapper->parentNode()) {
        // Qt 3D forgets a mapper's mappings if it is told of the same ones twice before an animator
        // has read them, as when the mapper is filled in the frame in which it joined the scene.
        rejoinScene(m_mapper, replace);
        refreshStockAnimators(m_mapper, Change::Layout);
    } else {
        replace();
    }
    m_warnings = bindings.warnings;
    if (m_isShared)
        m_warnings.append(warningOfSharing());
    Q_EMIT changed();
}

void ClipMappings::addBinding(const Channel &channel, const LoweredName &name,
                              const TargetProperty &property)
{
    auto *node = qobject_cast<Qt3DCore::QNode *>(property.slot.object());
    // A mapping would adopt a node that has no parent.
    if (!node || !node->parent() || !name.alpha.isEmpty() || !isWritableByQt3D(property))
        node = nullptr;
    const QString propertyName =
        node ? QLatin1String(property.slot.property().name()) : typeName(property.type);
    if (!node) {
        node = new PropertyProxy(property, channel.components().size(), !name.alpha.isEmpty());
        node->setParent(m_group);
    }

    // Qt 3D writes mappings in the order in which they were made.
    const qsizetype first = m_mappings.size();
    const auto addMappingFor = [&](const QString &channelName, const QString &to) {
        auto *mapping = new QChannelMapping(m_group);
        mapping->setChannelName(channelName);
        mapping->setTarget(node);
        mapping->setProperty(to);
        m_mappings.append(mapping);
    };
    addMappingFor(name.value, propertyName);
    if (!name.alpha.isEmpty())
        addMappingFor(name.alpha, QStringLiteral("alpha"));

    m_boundObjects.append(property.slot.object());
    if (property.pose)
        m_joints.append(property);
    if (const QObject *object = property.slot.object()) {
        connect(object, &QObject::destroyed, m_mappings.last(),
                [this, channel, own = m_mappings.mid(first)] { loseTarget(channel, own); });
    }
}

void ClipMappings::loseTarget(const Channel &channel,
                              const QList<QAbstractChannelMapping *> &mappings)
{
    // A mapping without its target would make Qt 3D warn on every frame.
    for (QAbstractChannelMapping *mapping : mappings)
        m_mapper->removeMapping(mapping);
    m_warnings.append(notPlayed(channel, "its target was deleted"));
    if (std::exchange(m_hasLosses, true))
        return;
    // Later, because a whole scene that is being deleted has nothing to report.
    const auto announce = [this] {
        m_hasLosses = false;
        refreshStockAnimators(m_mapper, Change::Layout);
        if (m_target)
            m_retry.start(RetryInterval, this);
        Q_EMIT changed();
    };
    QMetaObject::invokeMethod(this, announce, Qt::QueuedConnection);
}

} // namespace ClipKit::Internal
