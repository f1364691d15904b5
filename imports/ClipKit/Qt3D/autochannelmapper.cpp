#include "ClipKit/Qt3D/autochannelmapper.h"

#include "ClipKit/clip/clip.h"
#include "clip/validation.h"
#include "qt3d/animatorlookup.h"
#include "qt3d/animatorrefresh.h"
#include "qt3d/clipdata.h"

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DCore/QEntity>
#include <QtCore/QMetaMethod>

#include <algorithm>

namespace ClipKit::Qml {

using namespace Qt3DAnimation;

namespace {

bool sameIdentity(const Channel &a, const Channel &b)
{
    return Internal::identityOf(a) == Internal::identityOf(b);
}

} // namespace

bool AutoChannelMapper::Request::mapsLike(const Request &other) const
{
    const auto sameKind = [](const Channel &a, const Channel &b) {
        return sameIdentity(a, b) && a.jointIndex() == b.jointIndex() && a.type() == b.type()
            && a.components().size() == b.components().size();
    };
    return target == other.target && isGuess == other.isGuess && ownTargets == other.ownTargets
        && std::ranges::equal(clip.channels(), other.clip.channels(), sameKind)
        && Internal::loweredNames(clip) == Internal::loweredNames(other.clip);
}

AutoChannelMapper::AutoChannelMapper(Qt3DCore::QNode *parent)
    : QChannelMapper(parent), m_mappings(new Internal::ClipMappings(this))
{
    connect(m_mappings, &Internal::ClipMappings::warned, this,
            [this](const QString &message) { m_reporter.report(this, message); });
    // It may only now be in the tree that its animator is in.
    connect(this, &QNode::parentChanged, this, &AutoChannelMapper::scheduleUpdate);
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
    m_mapped.reset();
    update();
}

void AutoChannelMapper::componentComplete()
{
    m_complete = true;
    m_sceneIsLoading = true;
    update();
    QMetaObject::invokeMethod(
        this,
        [this] {
            m_sceneIsLoading = false;
            if (!m_mapped)
                update();
        },
        Qt::QueuedConnection);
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

QAbstractClipAnimator *AutoChannelMapper::findAnimator()
{
    QAbstractClipAnimator *watched = m_watch ? m_watch->animator() : nullptr;
    if (watched && watched->channelMapper() == this)
        return watched;
    auto *animator = qobject_cast<QAbstractClipAnimator *>(parent());
    // With both given, it is not worth searching the scene.
    if ((!animator || animator->channelMapper() != this) && !(m_clip && m_wasGivenTarget))
        animator = Internal::animatorsUsing(this, Internal::Lookup::Fresh).value(0, animator);
    if (animator && animator != watched) {
        if (m_watch) { // which may be what has called us
            m_watch->disconnect(this);
            m_watch->deleteLater();
        }
        m_watch = new AnimatorWatch(animator, this);
        connect(m_watch, &AnimatorWatch::clipsReplaced, this, &AutoChannelMapper::update);
        connect(m_watch, &AnimatorWatch::unsettled, this, &AutoChannelMapper::scheduleUpdate);
    }
    return animator;
}

bool AutoChannelMapper::servesSeveralEntities(const QAbstractClipAnimator &animator)
{
    QList<Qt3DCore::QEntity *> entities = animator.entities();
    if (receivers(SIGNAL(nodeDestroyed())) > 1) {
        for (const auto *other : Internal::animatorsUsing(this, Internal::Lookup::OncePerTurn))
            entities.append(other->entities());
    }
    return entities.count(entities.value(0)) < entities.size();
}

void AutoChannelMapper::addChannelsOf(QObject *clip, Request &request)
{
    AnimationClip value;
    QList<ChannelTarget> ownTargets;
    if (const Clip *own = Clip::of(clip)) {
        connect(own, &Clip::revisionChanged, this, &AutoChannelMapper::update,
                Qt::UniqueConnection);
        value = own->value();
        ownTargets = own->targets();
    } else if (const auto *stock = qobject_cast<QAnimationClip *>(clip)) {
        connect(stock, &QAnimationClip::clipDataChanged, this, &AutoChannelMapper::update,
                Qt::UniqueConnection);
        const auto raised = fromClipData(stock->clipData());
        if (!raised)
            m_reporter.report(this, raised.errorString());
        value = *raised;
    } else {
        m_reporter.report(this,
                          QStringLiteral("cannot see the channels of this clip; use ClipKit's "
                                         "AnimationClip, which can load a source too"));
    }

    const QList<Channel> earlier = request.clip.channels();
    for (qsizetype i = 0; i < value.channels().size(); ++i) {
        const Channel &channel = value.channels()[i];
        if (std::ranges::none_of(
                earlier, [&](const Channel &other) { return sameIdentity(channel, other); })) {
            request.clip.appendChannel(channel);
            request.ownTargets.append(ownTargets.value(i));
        }
    }
}

void AutoChannelMapper::update()
{
    m_updateIsQueued = false;
    if (!m_complete)
        return;
    QAbstractClipAnimator *animator = findAnimator();
    Request request;
    request.target =
        m_wasGivenTarget || !animator ? m_target.data() : animator->entities().value(0);
    if (m_clip) {
        addChannelsOf(m_clip, request);
    } else {
        for (QAbstractAnimationClip *clip : Internal::clipsOf(animator))
            addChannelsOf(clip, request);
    }
    request.isGuess = animator && !m_wasGivenTarget
        && !std::ranges::all_of(request.ownTargets,
                                [](const ChannelTarget &own) { return bool(own.object); })
        && servesSeveralEntities(*animator);
    if (m_mapped ? m_mapped->mapsLike(request)
                 : request.clip.channels().isEmpty() && !m_mappings->hasMapped())
        return;

    // An animator that took this mapper while it was empty may have been laid out since.
    if (animator && !m_sceneIsLoading && !m_mappings->hasMapped())
        Internal::refreshAnimator(animator, Internal::Change::Layout);
    const Diagnostics warnings = m_mappings->map(request.clip, request.target, request.ownTargets);
    if (!warnings.isEmpty() && m_sceneIsLoading) { // a Repeater or Loader may yet make the target
        m_mapped.reset();
        return;
    }
    m_reporter.startRound();
    for (const Diagnostic &warning : warnings)
        m_reporter.report(this, warning.message);
    if (request.isGuess) {
        m_reporter.report(this,
                          QStringLiteral("several entities share this mapper, but it can move only "
                                         "one; give each an animator and a mapper of its own"));
    }
    m_mapped = request;
}

} // namespace ClipKit::Qml
