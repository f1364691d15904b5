#include "qt3d/animators/animatordriver.h"

#include "qt3d/stockanimators.h"

#include <QtCore/QScopedValueRollback>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

namespace {

/// An idle animator is noticed in one frame, and evaluated in the next.
constexpr int FramesToEvaluate = 2;
/// It falls idle in the third, and a change may come just too late for the first.
constexpr int FramesToSettle = 4;
/// The latest time that Qt 3D tells from 1, where any seek would end the loop.
constexpr float NearEnd = 1 - 2e-5F;

} // namespace

/// Qt 3D reports through the stock setters, and C++ that holds a stock pointer calls them too.
template<typename Sender, typename Value>
QMetaObject::Connection AnimatorDriver::follow(QAbstractClipAnimator *stock,
                                               void (Sender::*signal)(Value),
                                               void (AnimatorDriver::*setter)(Value))
{
    return connect(stock, signal, this, [this, setter](Value value) {
        if (!m_isApplying)
            (this->*setter)(value);
    });
}

AnimatorDriver::AnimatorDriver(QAbstractClipAnimator *animator)
    : m_animator(animator),
      m_frames(new FrameSignal(animator)),
      m_stockClock(new QClock),
      m_wiring(animator, m_frames),
      m_framesToSeek(FramesToEvaluate)
{
    using Stock = QAbstractClipAnimator;
    const bool isPlayed = m_wiring.player() == animator;
    follow(animator, &Stock::normalizedTimeChanged,
           isPlayed ? &AnimatorDriver::stockTimeChanged : &AnimatorDriver::setNormalizedTime);
    follow(animator, &Stock::runningChanged,
           isPlayed ? &AnimatorDriver::stockRunningChanged : &AnimatorDriver::setRunning);
    follow(animator, &Stock::enabledChanged, &AnimatorDriver::setEnabled);
    follow(animator, &Stock::loopCountChanged, &AnimatorDriver::setLoopCount);
    follow(animator, &Stock::clockChanged, &AnimatorDriver::setClock);
    connect(&m_wiring, &AnimatorWiring::playerBorrowed, this, &AnimatorDriver::takePlayer);
    connect(m_frames, &FrameSignal::passed, this, &AnimatorDriver::frameHasRun);
    connect(m_frames, &FrameSignal::sceneIsMissing, this, [this] {
        if (m_running)
            m_wiring.warnOfMissingScene();
    });
    connect(&m_wiring, &AnimatorWiring::changed, this, &AnimatorDriver::showAgain);
    connect(&m_wiring, &AnimatorWiring::moved, this, [this] {
        m_poseIsDue = true;
        update();
    });
    connect(&m_wiring, &AnimatorWiring::emptied, this, [this] {
        if (m_loops >= 0)
            setRunning(false);
    });
    m_stockClock->setParent(animator);
    update();
}

AnimatorDriver::~AnimatorDriver()
{
    m_isApplying = true;
}

void AnimatorDriver::takePlayer(BlendPlayer *player)
{
    for (const QMetaObject::Connection &connection : m_onReports)
        disconnect(connection);
    if (!player)
        return;
    m_onReports = {
        follow(player, &BlendPlayer::normalizedTimeChanged, &AnimatorDriver::stockTimeChanged),
        follow(player, &BlendPlayer::runningChanged, &AnimatorDriver::stockRunningChanged)};
    // Qt 3D may remember a time from whatever was in its place before.
    m_recentTimes = {m_time, player->normalizedTime()};
    m_poseIsDue = true;
    m_mayHaveLooped = player->hasPlayedBefore();
    if (m_mayHaveLooped && m_loops >= 0)
        m_framesToClearCounter = FramesToEvaluate;
}

void AnimatorDriver::setRunning(bool running)
{
    if (std::exchange(m_running, running) == running)
        return;
    const QPointer self(this);
    m_poseIsDue = std::exchange(m_hasUnseenEdit, false) || m_poseIsDue;
    m_startedAt = running ? std::optional(m_time) : std::nullopt;
    cue();
    if (self)
        Q_EMIT runningChanged(m_running);
}

void AnimatorDriver::setEnabled(bool enabled)
{
    if (std::exchange(m_enabled, enabled) == enabled)
        return;
    update();
    Q_EMIT enabledChanged(enabled);
}

void AnimatorDriver::setLoopCount(int loops)
{
    const int old = std::exchange(m_loops, loops);
    if (old == loops)
        return;
    if (m_running && old < 0 && loops >= 0 && m_mayHaveLooped)
        m_framesToClearCounter = FramesToEvaluate;
    const QPointer self(this);
    cue();
    if (self)
        Q_EMIT loopCountChanged(loops);
}

void AnimatorDriver::setNormalizedTime(float time)
{
    if (!(time >= 0 && time <= 1)) {
        qWarning("Time value %f is not valid, needs to be in the range 0.0 to 1.0", double(time));
        return;
    }
    if (m_startedAt)
        m_startedAt = time;
    if (time != m_time)
        seek(time);
}

void AnimatorDriver::setClock(QClock *clock)
{
    if (!m_clock.set(clock, m_animator, [this] { setClock(nullptr); }))
        return;
    disconnect(m_onRate);
    if (clock)
        m_onRate = connect(clock, &QClock::playbackRateChanged, this, &AnimatorDriver::cue);
    const QPointer self(this);
    cue();
    if (self)
        Q_EMIT clockChanged(clock);
}

/// Puts a run that has just been started at its beginning.
void AnimatorDriver::cue()
{
    float time = m_time;
    if (m_startedAt) {
        const bool isBackwards = rate() < 0;
        const bool isAtAnEnd = *m_startedAt > NearEnd || *m_startedAt == 0;
        time = isAtAnEnd ? float(isBackwards) : *m_startedAt;
        m_backwardLoopsLeft = isBackwards ? m_loops - 1 : 0;
        if (m_mayHaveLooped && m_loops >= 0)
            m_framesToClearCounter = FramesToEvaluate;
    }
    if (time != m_time || (m_startedAt && time == 1))
        seek(time);
    else
        update();
}

void AnimatorDriver::seek(float time)
{
    m_framesToSeek = FramesToEvaluate;
    const bool differs = std::exchange(m_time, time) != time;
    update();
    if (differs)
        Q_EMIT normalizedTimeChanged(time);
}

void AnimatorDriver::showAgain()
{
    (m_running ? m_hasUnseenEdit : m_poseIsDue) = true;
    update();
}

void AnimatorDriver::update()
{
    m_wiring.noticeNewMappings();
    m_framesToSettle = FramesToSettle;
    if (!m_frames->isPending())
        m_frames->request();
    apply();
}

int AnimatorDriver::stockLoops() const
{
    if (m_framesToClearCounter > 0 || m_loops == 0) // at 0 it would count to -1
        return 1;
    if (!m_running && m_framesToSettle > 0) // so that a seek lands where it should
        return m_mayHaveLooped ? QAbstractClipAnimator::Infinite : 1;
    // An endless run would overshoot its start, and not say so.
    return m_loops < 0 && rate() < 0 ? std::numeric_limits<int>::max() : m_loops;
}

float AnimatorDriver::wantedTime() const
{
    return m_running && rate() < 0 ? std::min(m_time, NearEnd) : m_time;
}

/// That, or another on the way there.
float AnimatorDriver::stockTime() const
{
    const float time = wantedTime();
    if (m_framesToClearCounter > 0 && time <= NearEnd) { // unseen, so any new time will do
        const float other = std::fmod(time + 0.25F, 1.0F);
        return qFuzzyCompare(other, m_recentTimes[0]) ? std::fmod(time + 0.5F, 1.0F) : other;
    }
    const auto isSame = [time](float recent) { return qFuzzyCompare(recent, time); };
    return m_framesToClearCounter > 0 || (m_poseIsDue && std::ranges::any_of(m_recentTimes, isSame))
        ? nudgedTime(time, m_recentTimes[0])
        : time;
}

void AnimatorDriver::apply()
{
    const QScopedValueRollback applying(m_isApplying, true);
    if (m_poseIsDue)
        m_framesToSeek = FramesToEvaluate;
    // With loops, the end of one is the start of the next, and a blend's rounding may pick either.
    const bool isAtSeam = m_time > NearEnd || (m_time == 0 && m_wiring.player() != m_animator);
    if (!m_running && m_framesToSeek > 0 && isAtSeam && m_mayHaveLooped
        && m_framesToClearCounter == 0)
        m_framesToClearCounter = FramesToEvaluate;

    m_isSteering = isHeld() || stockTime() != wantedTime();
    if (m_wiring.player())
        applyTo(*m_wiring.player());
    mirror();
}

void AnimatorDriver::applyTo(QAbstractClipAnimator &player)
{
    const bool isClearing = m_framesToClearCounter > 0;
    m_wiring.setSilent(isHeld() || (isClearing && (m_running || m_time <= NearEnd)));
    if (!isHeld() && (isClearing || m_framesToSeek > 0))
        player.setNormalizedTime(stockTime());
    m_stockClock->setPlaybackRate(m_isSteering ? 0 : rate());
    player.setLoopCount(stockLoops());
    player.setRunning(m_running && !isClearing);
    player.setClock(m_lacksClock && !player.isRunning() ? nullptr : m_stockClock);
    player.setEnabled(m_enabled || m_framesToSettle > 0);
}

void AnimatorDriver::mirror()
{
    if (m_wiring.player() == m_animator)
        return;
    const QScopedValueRollback applying(m_isApplying, true);
    m_animator->setNormalizedTime(m_time);
    m_animator->setLoopCount(m_loops);
    m_animator->setRunning(m_running);
    m_animator->setEnabled(m_enabled);
}

/// The aspect's jobs are done, and it is about to write their results.
void AnimatorDriver::frameHasRun()
{
    m_frame = m_isSteering ? Frame::Steered : Frame::Own;
    QAbstractClipAnimator *player = m_wiring.player();
    if (player) {
        m_recentTimes = {player->normalizedTime(), m_recentTimes[0]};
        m_mayHaveLooped = m_mayHaveLooped || player->loopCount() != 1;
    }
    if (isHeld()) {
        m_poseIsDue = m_poseIsDue || m_framesToSeek > 0;
        if (m_framesToClearCounter > 0)
            m_framesToClearCounter = FramesToEvaluate;
    } else if (m_framesToClearCounter > 0) {
        m_mayHaveLooped = --m_framesToClearCounter > 0;
        m_poseIsDue = true;
    } else if (!m_isSteering) {
        m_poseIsDue = false;
        m_framesToSeek = std::max(m_framesToSeek - 1, 0);
    }

    m_framesToSettle =
        m_isSteering && !isHeld() ? FramesToSettle : std::max(m_framesToSettle - 1, 0);
    if (m_framesToSettle > 0)
        m_frames->request();
    m_lacksClock = player && player->clock();
    if (player && !player->isRunning()) {
        const QScopedValueRollback applying(m_isApplying, true);
        player->setClock(m_lacksClock ? nullptr : m_stockClock);
    }
    QMetaObject::invokeMethod(this, &AnimatorDriver::frameHasEnded, Qt::QueuedConnection);
}

void AnimatorDriver::frameHasEnded()
{
    m_frame = Frame::Outside;
    m_wiring.takeLoadedTree();
    apply();
    if (m_loops == 0)
        setRunning(false);
}

void AnimatorDriver::stockTimeChanged(float time)
{
    if (m_frame == Frame::Steered || (m_frame == Frame::Own && !m_running))
        return;
    if (!std::isfinite(time)) { // a loader has made a clip of no length
        m_framesToClearCounter = FramesToEvaluate;
        update();
        return;
    }
    if (!m_running || m_isSteering) {
        if (m_frame == Frame::Outside)
            setNormalizedTime(time);
        return;
    }
    m_wiring.noticeNewMappings();
    m_startedAt.reset();
    m_framesToSeek = 0;
    m_poseIsDue = false;
    m_hasUnseenEdit = false;
    m_recentTimes = {time, m_time};
    if (time > 0)
        m_stride = m_time - time;
    m_time = time;
    mirror();
    Q_EMIT normalizedTimeChanged(time);
}

void AnimatorDriver::stockRunningChanged(bool running)
{
    if (m_frame == Frame::Steered && !running)
        return;
    const bool wraps = !running && m_running && rate() < 0 && m_time == 0
        && (m_loops < 0 || m_backwardLoopsLeft-- > 0);
    if (!wraps) {
        setRunning(running);
        return;
    }
    // The next frame will be this far past the start, if it is as long as the last.
    const float beyond = std::max(2 * m_stride - m_recentTimes[1], 0.0F);
    seek(1 - std::fmod(beyond, 1.0F));
}

} // namespace ClipKit::Internal
