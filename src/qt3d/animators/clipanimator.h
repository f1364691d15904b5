#pragma once

#include <ClipKit/Global>

#include <Qt3DAnimation/QAbstractAnimationClip>
#include <Qt3DAnimation/QAbstractClipBlendNode>
#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DAnimation/QClock>

#include <memory>

namespace ClipKit {

namespace Internal {

class AnimatorDriver;

/// What ClipAnimator and BlendedClipAnimator have in common.
///
/// Qt 3D's members are not virtual, so these hide them. The base class's setters work too, but
/// its getters may be out of date, or give a blank.
template<typename Stock>
class CLIPKIT_QT3D_EXPORT AnimatorFace : public Stock
{
public:
    ~AnimatorFace() override;

    bool isRunning() const;
    /// At the end, or at 0 with a negative rate, it starts again from the other end.
    void setRunning(bool running);
    bool isEnabled() const;
    /// A disabled animator keeps its time and writes nothing.
    void setEnabled(bool enabled);
    int loopCount() const;
    void setLoopCount(int loops);
    float normalizedTime() const;
    void setNormalizedTime(float time);
    Qt3DAnimation::QClock *clock() const;
    void setClock(Qt3DAnimation::QClock *clock);
    Qt3DAnimation::QChannelMapper *channelMapper() const;
    /// Without one, the channels are mapped to the target as createMapper() would.
    void setChannelMapper(Qt3DAnimation::QChannelMapper *mapper);
    QObject *target() const;
    /// Unless set, the entity that this is a component of.
    void setTarget(QObject *target);
    void resetTarget();

protected:
    using Stock::Stock;

    /// For the constructor of the class that has the signals.
    template<typename Face, typename Source>
    Q_DECL_HIDDEN void startDriver(Face *face, void (Face::*sourceChanged)(Source *));
    void connectNotify(const QMetaMethod &signal) override;
    void disconnectNotify(const QMetaMethod &signal) override;
    void childEvent(QChildEvent *event) override;
    AnimatorDriver &driver() const { return *m_driver; }

private:
    std::unique_ptr<AnimatorDriver> m_driver;
};

extern template class AnimatorFace<Qt3DAnimation::QClipAnimator>;
extern template class AnimatorFace<Qt3DAnimation::QBlendedClipAnimator>;

} // namespace Internal

/// A QClipAnimator that takes any call at any time. It is a face on a ClipPlayer, which moves with
/// Qt 3D's frames.
class CLIPKIT_QT3D_EXPORT ClipAnimator
#ifdef Q_MOC_RUN // which cannot see through a template
    : public Qt3DAnimation::QClipAnimator
#else
    : public Internal::AnimatorFace<Qt3DAnimation::QClipAnimator>
#endif
{
    Q_OBJECT
    Q_PROPERTY(
        Qt3DAnimation::QAbstractAnimationClip *clip READ clip WRITE setClip NOTIFY clipChanged)
    Q_PROPERTY(bool running READ isRunning WRITE setRunning NOTIFY runningChanged)
    Q_PROPERTY(bool enabled READ isEnabled WRITE setEnabled NOTIFY enabledChanged)
    Q_PROPERTY(int loops READ loopCount WRITE setLoopCount NOTIFY loopCountChanged)
    Q_PROPERTY(float normalizedTime READ normalizedTime WRITE setNormalizedTime NOTIFY
                   normalizedTimeChanged)
    Q_PROPERTY(Qt3DAnimation::QClock *clock READ clock WRITE setClock NOTIFY clockChanged)
    Q_PROPERTY(Qt3DAnimation::QChannelMapper *channelMapper READ channelMapper WRITE
                   setChannelMapper NOTIFY channelMapperChanged)
    Q_PROPERTY(QObject *target READ target WRITE setTarget RESET resetTarget NOTIFY targetChanged)

public:
    explicit ClipAnimator(Qt3DCore::QNode *parent = nullptr);

    Qt3DAnimation::QAbstractAnimationClip *clip() const;
    /// It may be anywhere, or in no scene at all. One with no parent is adopted.
    void setClip(Qt3DAnimation::QAbstractAnimationClip *clip);

public Q_SLOTS:
    void start() { setRunning(true); }
    void stop() { setRunning(false); }

Q_SIGNALS:
    void clipChanged(Qt3DAnimation::QAbstractAnimationClip *clip);
    void runningChanged(bool running);
    void enabledChanged(bool enabled);
    void loopCountChanged(int loops);
    void normalizedTimeChanged(float time);
    void clockChanged(Qt3DAnimation::QClock *clock);
    void channelMapperChanged(Qt3DAnimation::QChannelMapper *channelMapper);
    void targetChanged();
};

/// The same for a blend tree, which may be shared, and changed in any way while it plays. A blend
/// with one input missing plays the other.
class CLIPKIT_QT3D_EXPORT BlendedClipAnimator
#ifdef Q_MOC_RUN
    : public Qt3DAnimation::QBlendedClipAnimator
#else
    : public Internal::AnimatorFace<Qt3DAnimation::QBlendedClipAnimator>
#endif
{
    Q_OBJECT
    Q_PROPERTY(Qt3DAnimation::QAbstractClipBlendNode *blendTree READ blendTree WRITE setBlendTree
                   NOTIFY blendTreeChanged)
    Q_PROPERTY(bool running READ isRunning WRITE setRunning NOTIFY runningChanged)
    Q_PROPERTY(bool enabled READ isEnabled WRITE setEnabled NOTIFY enabledChanged)
    Q_PROPERTY(int loops READ loopCount WRITE setLoopCount NOTIFY loopCountChanged)
    Q_PROPERTY(float normalizedTime READ normalizedTime WRITE setNormalizedTime NOTIFY
                   normalizedTimeChanged)
    Q_PROPERTY(Qt3DAnimation::QClock *clock READ clock WRITE setClock NOTIFY clockChanged)
    Q_PROPERTY(Qt3DAnimation::QChannelMapper *channelMapper READ channelMapper WRITE
                   setChannelMapper NOTIFY channelMapperChanged)
    Q_PROPERTY(QObject *target READ target WRITE setTarget RESET resetTarget NOTIFY targetChanged)

public:
    explicit BlendedClipAnimator(Qt3DCore::QNode *parent = nullptr);

    Qt3DAnimation::QAbstractClipBlendNode *blendTree() const;
    void setBlendTree(Qt3DAnimation::QAbstractClipBlendNode *blendTree);

public Q_SLOTS:
    void start() { setRunning(true); }
    void stop() { setRunning(false); }

Q_SIGNALS:
    void blendTreeChanged(Qt3DAnimation::QAbstractClipBlendNode *blendTree);
    void runningChanged(bool running);
    void enabledChanged(bool enabled);
    void loopCountChanged(int loops);
    void normalizedTimeChanged(float time);
    void clockChanged(Qt3DAnimation::QClock *clock);
    void channelMapperChanged(Qt3DAnimation::QChannelMapper *channelMapper);
    void targetChanged();
};

} // namespace ClipKit
