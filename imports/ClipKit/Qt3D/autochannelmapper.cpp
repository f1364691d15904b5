#include "ClipKit/Qt3D/autochannelmapper.h"

#include "ClipKit/Qt3D/aspectcheck.h"
#include "ClipKit/clip/clip.h"
#include "clip/validation.h"
#include "qt3d/animatorlookup.h"
#include "qt3d/clipdata.h"

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QEntity>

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
    return target == other.target && ownTargets == other.ownTargets
        && std::ranges::equal(clip.channels(), other.clip.channels(), sameKind)
        && Internal::loweredNames(clip) == Internal::loweredNames(other.clip);
}

AutoChannelMapper::AutoChannelMapper(Qt3DCore::QNode *parent)
    : QChannelMapper(parent), m_mappings(new Internal::ClipMappings(this))
{
    connect(m_mappings, &Internal::ClipMappings::warned, this,
            [this](const QString &message) { m_reporter.report(this, message); });
    // An animator adopts a mapper that has no parent.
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

void AutoChannelMapper::followAnimator(const QObject *clipOrBlendTree)
{
    // At once, so that no frame pairs a new clip with the old mappings. But null may mean that
    // the scene is being deleted.
    if (clipOrBlendTree)
        update();
    else
        scheduleUpdate();
}

QAbstractClipAnimator *AutoChannelMapper::findAnimator()
{
    auto *animator = qobject_cast<QAbstractClipAnimator *>(parent());
    if (!animator)
        animator = Internal::animatorsUsing(this, Internal::Lookup::Fresh).value(0);

    if (auto *plain = qobject_cast<QClipAnimator *>(animator))
        connect(plain, &QClipAnimator::clipChanged, this, &AutoChannelMapper::followAnimator,
                Qt::UniqueConnection);
    if (auto *blended = qobject_cast<QBlendedClipAnimator *>(animator))
        connect(blended, &QBlendedClipAnimator::blendTreeChanged, this,
                &AutoChannelMapper::followAnimator, Qt::UniqueConnection);
    if (animator)
        connect(animator, &Qt3DCore::QComponent::addedToEntity, this,
                &AutoChannelMapper::scheduleUpdate, Qt::UniqueConnection);
    return animator;
}

void AutoChannelMapper::watchForAspect(QAbstractClipAnimator *animator)
{
    if (!animator || std::exchange(m_watchesForAspect, true))
        return;
    connect(animator, &QAbstractClipAnimator::runningChanged, this,
            [animator] { checkThatAspectPlays(animator); });
    checkThatAspectPlays(animator);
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
    // With both given, it is not worth searching the scene for the animator.
    QAbstractClipAnimator *animator = m_clip && m_wasGivenTarget
        ? qobject_cast<QAbstractClipAnimator *>(parent())
        : findAnimator();
    watchForAspect(animator);
    Request request;
    request.target =
        m_wasGivenTarget || !animator ? m_target.data() : animator->entities().value(0);
    if (m_clip) {
        addChannelsOf(m_clip, request);
    } else {
        for (QAbstractAnimationClip *clip : Internal::clipsOf(animator))
            addChannelsOf(clip, request);
    }
    if (m_mapped ? m_mapped->mapsLike(request)
                 : request.clip.channels().isEmpty() && !m_mappings->hasMapped())
        return;

    const Diagnostics warnings = m_mappings->map(request.clip, request.target, request.ownTargets);
    if (!warnings.isEmpty() && m_sceneIsLoading) { // a Repeater or Loader may yet make the target
        m_mapped.reset();
        return;
    }
    m_reporter.startRound();
    for (const Diagnostic &warning : warnings)
        m_reporter.report(this, warning.message);
    m_mapped = request;
}

} // namespace ClipKit::Qml
