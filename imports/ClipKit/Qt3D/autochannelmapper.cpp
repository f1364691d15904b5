#include "ClipKit/Qt3D/autochannelmapper.h"

#include "ClipKit/clip/clip.h"
#include "qt3d/blendtree.h"
#include "qt3d/stockanimators.h"

#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QEntity>
#include <QtCore/QMetaMethod>

namespace ClipKit::Qml {

using namespace Qt3DAnimation;
using Internal::ClipContents;
using Internal::ClipMappings;

AutoChannelMapper::AutoChannelMapper(Qt3DCore::QNode *parent)
    : QChannelMapper(parent), m_mappings(new ClipMappings(this))
{
    connect(m_mappings, &ClipMappings::aboutToServe, this, &AutoChannelMapper::update);
    connect(m_mappings, &ClipMappings::changed, this, &AutoChannelMapper::report);
}

void AutoChannelMapper::setClip(QObject *clip)
{
    if (m_clip == clip)
        return;
    m_clip = clip;
    scheduleUpdate();
    announce(&AutoChannelMapper::clipChanged);
}

void AutoChannelMapper::setTarget(QObject *target)
{
    if (m_target == target && m_wasGivenTarget)
        return;
    m_target = target;
    m_wasGivenTarget = true;
    scheduleUpdate();
    announce(&AutoChannelMapper::targetChanged);
}

void AutoChannelMapper::resetTarget()
{
    m_target = nullptr;
    m_wasGivenTarget = false;
    scheduleUpdate();
    announce(&AutoChannelMapper::targetChanged);
}

/// Not to Qt 3D, which would take the unchanged mappings for read, and never play them.
void AutoChannelMapper::announce(void (AutoChannelMapper::*signal)())
{
    const bool wasBlocked = blockNotifications(true);
    Q_EMIT(this->*signal)();
    blockNotifications(wasBlocked);
}

void AutoChannelMapper::remap()
{
    m_mappings->forget();
    update();
}

void AutoChannelMapper::componentComplete()
{
    m_complete = true;
    scheduleUpdate(); // a Repeater or Loader may yet make the target
}

void AutoChannelMapper::scheduleUpdate()
{
    if (m_complete && !std::exchange(m_updateIsQueued, true))
        QMetaObject::invokeMethod(this, &AutoChannelMapper::update, Qt::QueuedConnection);
}

/// Nothing else shows that an animator has taken a mapper: it asks to hear of its end.
void AutoChannelMapper::connectNotify(const QMetaMethod &signal)
{
    if (signal == QMetaMethod::fromSignal(&QNode::nodeDestroyed))
        scheduleUpdate();
}

QList<QAbstractClipAnimator *> AutoChannelMapper::findAnimators()
{
    QList<QAbstractClipAnimator *> animators = m_mappings->users();
    auto *owner = qobject_cast<QAbstractClipAnimator *>(parent());
    if (animators.isEmpty() && Internal::mapperOf(owner) == this)
        return {owner};
    // With both given, it is not worth searching the scene.
    if (animators.isEmpty() && !(m_clip && m_wasGivenTarget))
        return Internal::stockAnimatorsUsing(this);
    return animators;
}

Result<ClipContents> AutoChannelMapper::watchContents(QAbstractClipAnimator *animator)
{
    m_watch = std::make_unique<Internal::NodeWatch>(this, [this] { scheduleUpdate(); });
    if (const Clip *own = Clip::of(m_clip)) {
        connect(own, &Clip::revisionChanged, m_watch.get(), [this] { update(); });
        return ClipContents{own->value(), own->targets()};
    }
    Qt3DCore::QNode *source =
        m_clip ? qobject_cast<Qt3DCore::QNode *>(m_clip) : Internal::sourceOf(animator);
    if (m_clip || !m_mappings->users().contains(animator)) { // ClipKit's animators ask in time
        Internal::watchSource(source, *m_watch);
        m_watch->add(animator, &Qt3DCore::QComponent::addedToEntity);
        m_watch->add(qobject_cast<QClipAnimator *>(animator), &QClipAnimator::clipChanged);
        m_watch->add(qobject_cast<QBlendedClipAnimator *>(animator),
                     &QBlendedClipAnimator::blendTreeChanged);
    }
    return m_clip && !source ? ClipContents::of(m_clip)
                             : ClipContents::ofAll(Internal::clipsOf(source));
}

void AutoChannelMapper::update()
{
    m_updateIsQueued = false;
    if (!m_complete)
        return;
    const QList<QAbstractClipAnimator *> animators = findAnimators();
    const auto contents = watchContents(animators.value(0));
    QSet<Qt3DCore::QEntity *> entities;
    QObject *target = m_target;
    for (qsizetype i = 0; !m_wasGivenTarget && i < animators.size(); ++i) {
        for (Qt3DCore::QEntity *entity : Internal::entitiesOf(animators[i])) {
            target = target ? target : entity;
            entities.insert(entity);
        }
    }
    m_clipWarnings = contents.diagnostics();
    m_mappings->map(*contents, target, entities.size());
    report();
}

void AutoChannelMapper::report()
{
    m_reporter.startRound();
    for (const Diagnostic &warning : m_clipWarnings + m_mappings->warnings())
        m_reporter.report(this, warning.message);
}

} // namespace ClipKit::Qml
