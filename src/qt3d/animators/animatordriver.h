#pragma once

#include "qt3d/animators/animatorwiring.h"

#include <Qt3DAnimation/QClock>

#include <array>

namespace ClipKit::Internal {

/// Holds an animator's controls as they were set, and works Qt 3D's so that it does as they say.
///
/// Qt 3D keeps the time. What it needs help with:
/// - Its loop counter outlives a run. Only an evaluation with `loops` at 1 clears it.
/// - It evaluates a stopped animator only at a new time, so an edit is shown by way of another.
/// - Backwards, it plays only the loops that it has counted.
/// - An animator that falls idle is taken off a list from a parallel job, without a lock, unless
///   it has changed in that frame. So for a few frames after any change, its clock is swapped.
/// - It goes on playing a disabled animator, but stops following its changes.
class CLIPKIT_QT3D_EXPORT AnimatorDriver : public QObject
{
    Q_OBJECT

public:
    explicit AnimatorDriver(Qt3DAnimation::QAbstractClipAnimator *animator);
    ~AnimatorDriver() override;

    AnimatorWiring &wiring() { return m_wiring; }

    bool isRunning() const { return m_running; }
    void setRunning(bool running);
    bool isEnabled() const { return m_enabled; }
    void setEnabled(bool enabled);
    int loopCount() const { return m_loops; }
    void setLoopCount(int loops);
    float normalizedTime() const { return m_time; }
    void setNormalizedTime(float time);
    Qt3DAnimation::QClock *clock() const { return m_clock.get(); }
    void setClock(Qt3DAnimation::QClock *clock);

Q_SIGNALS:
    void runningChanged(bool running);
    void enabledChanged(bool enabled);
    void loopCountChanged(int loops);
    void normalizedTimeChanged(float time);
    void clockChanged(Qt3DAnimation::QClock *clock);

private:
    double rate() const { return clock() ? clock()->playbackRate() : 1; }
    bool isHeld() const { return !m_enabled || !m_wiring.isReady() || (m_running && m_loops == 0); }
    int stockLoops() const;
    float wantedTime() const;
    float stockTime() const;

    void cue();
    void seek(float time);
    void showAgain();
    /// After any change: apply() now, and keep an eye on the next frames.
    void update();
    void apply();
    void applyTo(Qt3DAnimation::QAbstractClipAnimator &player);
    /// Gives a blended animator's base class, which is not played, the state to show.
    void mirror();
    void takePlayer(BlendPlayer *player);
    template<typename Sender, typename Value>
    Q_DECL_HIDDEN QMetaObject::Connection follow(Qt3DAnimation::QAbstractClipAnimator *stock,
                                                 void (Sender::*signal)(Value),
                                                 void (AnimatorDriver::*setter)(Value));
    void frameHasRun();
    void frameHasEnded();
    void stockTimeChanged(float time);
    void stockRunningChanged(bool running);

    Qt3DAnimation::QAbstractClipAnimator *m_animator;
    FrameSignal *m_frames;
    Qt3DAnimation::QClock *m_stockClock;
    std::array<QMetaObject::Connection, 2> m_onReports;
    AnimatorWiring m_wiring;

    NodeReference<Qt3DAnimation::QClock> m_clock;
    QMetaObject::Connection m_onRate;
    bool m_running = false;
    bool m_enabled = true;
    int m_loops = 1;
    float m_time = 0;

    std::optional<float> m_startedAt; // until it has moved, since the rate and loops may yet be set
    int m_backwardLoopsLeft = 0;
    float m_stride = 0; // how far the last frame went backwards

    // Each of these counts down the frames that Qt 3D still needs.
    int m_framesToSeek;
    int m_framesToClearCounter = 0;
    int m_framesToSettle = 0;

    /// One of these is the time that Qt 3D evaluated last.
    std::array<float, 2> m_recentTimes{-1, -1};
    bool m_poseIsDue = false;
    bool m_hasUnseenEdit = false; // which a running animator shows by itself, unless it stops first
    bool m_mayHaveLooped = false;
    bool m_lacksClock = false;
    bool m_isApplying = false;
    bool m_isSteering = false; // so the times that Qt 3D has are not the user's
    enum class Frame : quint8 { Outside, Own, Steered } m_frame = Frame::Outside;
};

} // namespace ClipKit::Internal
