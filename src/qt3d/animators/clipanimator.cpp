#include "qt3d/animators/clipanimator.h"

#include "qt3d/animators/animatordriver.h"

namespace ClipKit {

using namespace Qt3DAnimation;

namespace Internal {

template<typename Stock>
template<typename Face, typename Source>
void AnimatorFace<Stock>::startDriver(Face *face, void (Face::*sourceChanged)(Source *))
{
    using News = AnimatorDriver::News;
    const auto announce = [this, face, sourceChanged](News news) {
        switch (news) {
        case News::Source:
            return (face->*sourceChanged)(qobject_cast<Source *>(driver().source()));
        case News::Running:
            return face->runningChanged(isRunning());
        case News::Enabled:
            return face->enabledChanged(isEnabled());
        case News::Loops:
            return face->loopCountChanged(loopCount());
        case News::Time:
            return face->normalizedTimeChanged(normalizedTime());
        case News::Clock:
            return face->clockChanged(clock());
        case News::Mapper:
            return face->channelMapperChanged(channelMapper());
        case News::Target:
            return face->targetChanged();
        }
    };
    const auto timeReceivers = [this] {
        return this->receivers(SIGNAL(normalizedTimeChanged(float)));
    };
    m_driver =
        std::make_unique<AnimatorDriver>(this, AnimatorDriver::Face{announce, timeReceivers});
}

template<typename Stock>
void AnimatorFace<Stock>::connectNotify(const QMetaMethod &signal)
{
    if (m_driver)
        m_driver->noteConnection(signal, true);
}

template<typename Stock>
void AnimatorFace<Stock>::disconnectNotify(const QMetaMethod &signal)
{
    if (m_driver)
        m_driver->noteConnection(signal, false);
}

template<typename Stock>
void AnimatorFace<Stock>::childEvent(QChildEvent *event)
{
    Stock::childEvent(event);
    if (m_driver)
        m_driver->noteChild();
}

template<typename Stock>
AnimatorFace<Stock>::~AnimatorFace()
{
    m_driver.reset(); // whose connections end one by one, and must find it gone
}

template<typename Stock>
bool AnimatorFace<Stock>::isRunning() const
{
    return m_driver->isRunning();
}

template<typename Stock>
void AnimatorFace<Stock>::setRunning(bool running)
{
    m_driver->setRunning(running);
}

template<typename Stock>
bool AnimatorFace<Stock>::isEnabled() const
{
    return m_driver->isEnabled();
}

template<typename Stock>
void AnimatorFace<Stock>::setEnabled(bool enabled)
{
    m_driver->setEnabled(enabled);
}

template<typename Stock>
int AnimatorFace<Stock>::loopCount() const
{
    return m_driver->loopCount();
}

template<typename Stock>
void AnimatorFace<Stock>::setLoopCount(int loops)
{
    m_driver->setLoopCount(loops);
}

template<typename Stock>
float AnimatorFace<Stock>::normalizedTime() const
{
    return m_driver->normalizedTime();
}

template<typename Stock>
void AnimatorFace<Stock>::setNormalizedTime(float time)
{
    m_driver->setNormalizedTime(time);
}

template<typename Stock>
QClock *AnimatorFace<Stock>::clock() const
{
    return m_driver->clock();
}

template<typename Stock>
void AnimatorFace<Stock>::setClock(QClock *clock)
{
    m_driver->setClock(clock);
}

template<typename Stock>
QChannelMapper *AnimatorFace<Stock>::channelMapper() const
{
    return m_driver->channelMapper();
}

template<typename Stock>
void AnimatorFace<Stock>::setChannelMapper(QChannelMapper *mapper)
{
    m_driver->setChannelMapper(mapper);
}

template<typename Stock>
QObject *AnimatorFace<Stock>::target() const
{
    return m_driver->target();
}

template<typename Stock>
void AnimatorFace<Stock>::setTarget(QObject *target)
{
    m_driver->setTarget(target);
}

template<typename Stock>
void AnimatorFace<Stock>::resetTarget()
{
    m_driver->setTarget(std::nullopt);
}

template class AnimatorFace<QClipAnimator>;
template class AnimatorFace<QBlendedClipAnimator>;

} // namespace Internal

ClipAnimator::ClipAnimator(Qt3DCore::QNode *parent) : AnimatorFace(parent)
{
    startDriver(this, &ClipAnimator::clipChanged);
}

QAbstractAnimationClip *ClipAnimator::clip() const
{
    return qobject_cast<QAbstractAnimationClip *>(driver().source());
}

void ClipAnimator::setClip(QAbstractAnimationClip *clip)
{
    driver().setSource(clip);
}

BlendedClipAnimator::BlendedClipAnimator(Qt3DCore::QNode *parent) : AnimatorFace(parent)
{
    startDriver(this, &BlendedClipAnimator::blendTreeChanged);
}

QAbstractClipBlendNode *BlendedClipAnimator::blendTree() const
{
    return qobject_cast<QAbstractClipBlendNode *>(driver().source());
}

void BlendedClipAnimator::setBlendTree(QAbstractClipBlendNode *blendTree)
{
    driver().setSource(blendTree);
}

} // namespace ClipKit
