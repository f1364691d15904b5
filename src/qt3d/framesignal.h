#pragma once

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DCore/QAspectEngine>
#include <QtCore/QBasicTimer>

namespace ClipKit::Internal {

/// Says when the animation aspect has read the scene, which Qt 3D has no signal for. It is a clip
/// of no use, whose new duration the aspect reports after its jobs and before it writes any value.
///
/// If the scene's engine has no animation aspect, this registers one.
class FrameSignal : public Qt3DAnimation::QAnimationClip
{
    Q_OBJECT

public:
    explicit FrameSignal(Qt3DCore::QNode *parent);

    /// Asks for passed().
    void request();
    bool isPending() const { return m_passed < m_requested; }

    /// Data that animates nothing, and is longer than any real clip.
    static Qt3DAnimation::QAnimationClipData blankData(float extraSeconds = 0);

Q_SIGNALS:
    void passed();

protected:
    void timerEvent(QTimerEvent *event) override;

private:
    qint64 m_requested = 0;
    qint64 m_passed = 0;
    QBasicTimer m_search;
};

/// Unless the engine has one. Not during a frame.
void registerAnimationAspect(Qt3DCore::QAspectEngine &engine, Qt3DCore::QNode *root);

} // namespace ClipKit::Internal
