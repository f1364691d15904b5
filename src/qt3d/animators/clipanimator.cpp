#include "qt3d/animators/clipanimator.h"

#include "qt3d/animators/animatordriver.h"

namespace ClipKit {

using namespace Qt3DAnimation;

namespace Internal {
namespace {

template<typename Animator>
void forwardSignals(AnimatorDriver &driver, Animator *animator)
{
    const auto forward = [animator](const auto &sender, auto from, auto to) {
        QObject::connect(&sender, from, animator, to);
    };
    forward(driver, &AnimatorDriver::runningChanged, &Animator::runningChanged);
    forward(driver, &AnimatorDriver::enabledChanged, &Animator::enabledChanged);
    forward(driver, &AnimatorDriver::loopCountChanged, &Animator::loopCountChanged);
    forward(driver, &AnimatorDriver::normalizedTimeChanged, &Animator::normalizedTimeChanged);
    forward(driver, &AnimatorDriver::clockChanged, &Animator::clockChanged);
    forward(driver.wiring(), &AnimatorWiring::mapperChanged, &Animator::channelMapperChanged);
    forward(driver.wiring(), &AnimatorWiring::targetChanged, &Animator::targetChanged);
}

} // namespace

template<typename Stock>
GuardedAnimator<Stock>::GuardedAnimator(Qt3DCore::QNode *parent)
    : Stock(parent), m_driver(std::make_unique<AnimatorDriver>(this))
{
}

template<typename Stock>
GuardedAnimator<Stock>::~GuardedAnimator() = default;

template<typename Stock>
bool GuardedAnimator<Stock>::isRunning() const
{
    return m_driver->isRunning();
}

template<typename Stock>
void GuardedAnimator<Stock>::setRunning(bool running)
{
    m_driver->setRunning(running);
}

template<typename Stock>
bool GuardedAnimator<Stock>::isEnabled() const
{
    return m_driver->isEnabled();
}

template<typename Stock>
void GuardedAnimator<Stock>::setEnabled(bool enabled)
{
    m_driver->setEnabled(enabled);
}

template<typename Stock>
int GuardedAnimator<Stock>::loopCount() const
{
    return m_driver->loopCount();
}

template<typename Stock>
void GuardedAnimator<Stock>::setLoopCount(int loops)
{
    m_driver->setLoopCount(loops);
}

template<typename Stock>
float GuardedAnimator<Stock>::normalizedTime() const
{
    return m_driver->normalizedTime();
}

template<typename Stock>
void GuardedAnimator<Stock>::setNormalizedTime(float time)
{
    m_driver->setNormalizedTime(time);
}

template<typename Stock>
QClock *GuardedAnimator<Stock>::clock() const
{
    return m_driver->clock();
}

template<typename Stock>
void GuardedAnimator<Stock>::setClock(QClock *clock)
{
    m_driver->setClock(clock);
}

template<typename Stock>
QChannelMapper *GuardedAnimator<Stock>::channelMapper() const
{
    return m_driver->wiring().channelMapper();
}

template<typename Stock>
void GuardedAnimator<Stock>::setChannelMapper(QChannelMapper *mapper)
{
    m_driver->wiring().setChannelMapper(mapper);
}

template<typename Stock>
QObject *GuardedAnimator<Stock>::target() const
{
    return m_driver->wiring().target();
}

template<typename Stock>
void GuardedAnimator<Stock>::setTarget(QObject *target)
{
    m_driver->wiring().setTarget(target);
}

template<typename Stock>
void GuardedAnimator<Stock>::resetTarget()
{
    m_driver->wiring().setTarget(std::nullopt);
}

template class GuardedAnimator<QClipAnimator>;
template class GuardedAnimator<QBlendedClipAnimator>;

} // namespace Internal

ClipAnimator::ClipAnimator(Qt3DCore::QNode *parent) : GuardedAnimator(parent)
{
    Internal::forwardSignals(driver(), this);
    connect(&driver().wiring(), &Internal::AnimatorWiring::sourceChanged, this,
            [this] { Q_EMIT clipChanged(clip()); });
}

QAbstractAnimationClip *ClipAnimator::clip() const
{
    return qobject_cast<QAbstractAnimationClip *>(driver().wiring().source());
}

void ClipAnimator::setClip(QAbstractAnimationClip *clip)
{
    driver().wiring().setSource(clip);
}

BlendedClipAnimator::BlendedClipAnimator(Qt3DCore::QNode *parent) : GuardedAnimator(parent)
{
    Internal::forwardSignals(driver(), this);
    connect(&driver().wiring(), &Internal::AnimatorWiring::sourceChanged, this,
            [this] { Q_EMIT blendTreeChanged(blendTree()); });
}

QAbstractClipBlendNode *BlendedClipAnimator::blendTree() const
{
    return qobject_cast<QAbstractClipBlendNode *>(driver().wiring().source());
}

void BlendedClipAnimator::setBlendTree(QAbstractClipBlendNode *blendTree)
{
    driver().wiring().setSource(blendTree);
}

} // namespace ClipKit
