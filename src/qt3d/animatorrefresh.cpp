#include "qt3d/animatorrefresh.h"

#include "qt3d/animatorlookup.h"

#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DAnimation/QClipAnimator>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

void refreshAnimator(QAbstractClipAnimator *animator, Change change)
{
    auto *refresh = animator->findChild<AnimatorRefresh *>(QString(), Qt::FindDirectChildrenOnly);
    (refresh ? refresh : new AnimatorRefresh(animator))->request(change);
}

void refreshAnimatorsOf(Qt3DCore::QNode *clipOrMapper, Change change)
{
    for (QAbstractClipAnimator *animator : animatorsUsing(clipOrMapper, Lookup::OncePerTurn))
        refreshAnimator(animator, change);
}

AnimatorRefresh::AnimatorRefresh(QAbstractClipAnimator *animator)
    : QObject(animator), m_animator(animator)
{
    // Once the animator moves on, it writes a newer pose than the twin would.
    const auto dismissPoser = [this] {
        if (m_poser)
            m_poser->setChannelMapper(nullptr);
    };
    connect(animator, &QAbstractClipAnimator::normalizedTimeChanged, this, dismissPoser);
    connect(animator, &QAbstractClipAnimator::runningChanged, this, dismissPoser);
}

void AnimatorRefresh::request(Change change)
{
    if (change == Change::Layout)
        lendClock();
    if (m_probe)
        m_needsAnotherRound = true;
    else if (change == Change::Layout || !m_animator->isRunning())
        startRound();
}

void AnimatorRefresh::lendClock()
{
    const QPointer<QClock> earlier = m_lentClock;
    if (!earlier || m_animator->clock() != earlier)
        m_ownClock = m_animator->clock();
    m_lentClock = new QClock;
    if (m_ownClock) {
        m_lentClock->setPlaybackRate(m_ownClock->playbackRate());
        connect(m_ownClock, &QClock::playbackRateChanged, m_lentClock, &QClock::setPlaybackRate);
        connect(m_lentClock, &QClock::playbackRateChanged, m_ownClock, &QClock::setPlaybackRate);
    }
    m_animator->setClock(m_lentClock);
    delete earlier;
}

QAbstractClipAnimator *AnimatorRefresh::createTwin() const
{
    QAbstractClipAnimator *twin = nullptr;
    if (const auto *blended = qobject_cast<QBlendedClipAnimator *>(m_animator)) {
        auto *copy = new QBlendedClipAnimator;
        copy->setBlendTree(blended->blendTree());
        twin = copy;
    } else {
        auto *copy = new QClipAnimator;
        copy->setClip(clipsOf(m_animator).value(0));
        twin = copy;
    }
    hideFromLookup(twin);
    return twin;
}

void AnimatorRefresh::startRound()
{
    if (clipsOf(m_animator).isEmpty()) {
        finishRound();
        return;
    }
    if (!m_animator->isRunning() && m_animator->isEnabled() && m_animator->channelMapper()) {
        m_poser = createTwin();
        m_poser->setChannelMapper(m_animator->channelMapper());
        m_poser->setNormalizedTime(m_animator->normalizedTime());
        // Running at rate 0, because two animators that fall idle in one frame race inside Qt 3D.
        m_poser->setClock(new QClock);
        m_poser->clock()->setPlaybackRate(0);
        m_poser->setRunning(true);
        m_poser->setParent(m_animator);
    }
    m_probe = createTwin();
    m_probe->setChannelMapper(new QChannelMapper);
    m_probe->setNormalizedTime(1);
    m_probe->setRunning(true);
    m_probe->setParent(m_animator);
    connect(m_probe, &QAbstractClipAnimator::runningChanged, this, &AnimatorRefresh::finishRound,
            Qt::QueuedConnection);
    if (auto *plain =
            qobject_cast<QClipAnimator *>(m_probe)) // without its clip it would never finish
        connect(plain, &QClipAnimator::clipChanged, this, &AnimatorRefresh::finishRound,
                Qt::QueuedConnection);
}

void AnimatorRefresh::finishRound()
{
    delete m_poser;
    delete m_probe;
    if (std::exchange(m_needsAnotherRound, false)) {
        startRound();
        return;
    }
    if (m_lentClock && m_animator->clock() == m_lentClock)
        m_animator->setClock(m_ownClock);
    delete m_lentClock;
}

} // namespace ClipKit::Internal
