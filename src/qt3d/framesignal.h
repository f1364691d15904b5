#pragma once

#include <Qt3DAnimation/QAnimationClip>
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
    using Ticket = qint64;

    explicit FrameSignal(Qt3DCore::QNode *parent);

    /// Asks for passed(). The ticket stands for the scene as it is now.
    Ticket request();
    bool hasPassed(Ticket ticket) const { return ticket <= m_passed; }
    bool isPending() const { return m_passed < m_requested; }

    /// Data that animates nothing, and is longer than any real clip.
    static Qt3DAnimation::QAnimationClipData blankData(float extraSeconds = 0);

Q_SIGNALS:
    void passed();
    /// For a second there has been no engine to ask.
    void sceneIsMissing();

protected:
    void timerEvent(QTimerEvent *event) override;

private:
    Ticket m_requested = 0;
    Ticket m_passed = 0;
    QBasicTimer m_search;
    int m_searches = 0;
};

} // namespace ClipKit::Internal
