#include "playback/player/clock.h"

#include <QtCore/QAbstractAnimation>
#include <QtCore/QPauseAnimation>

#include <algorithm>
#include <optional>

namespace ClipKit::Internal {

namespace {

constexpr size_t PrefetchBatch = 6;

struct PresentFrame
{
    std::optional<double> seconds;
    quint64 number = 0;
    std::vector<FrameEnd *> waiting;
    std::optional<double> pace = 1;
    quint32 steps = 0;
    /// 0 once the clocks go again, so that one made later does not take an old step.
    double step = 0;
};

thread_local PresentFrame presentFrameOfThread;

/// All the players of a thread share one of Qt's animations.
class AnimationClock : public QAbstractAnimation, public Clock
{
public:
    static std::shared_ptr<Clock> ofThisThread()
    {
        thread_local std::weak_ptr<Clock> existing;
        std::shared_ptr<Clock> clock = existing.lock();
        if (!clock) {
            clock = std::shared_ptr<AnimationClock>(new AnimationClock, [](AnimationClock *unused) {
                if (unused->m_isUpdating)
                    unused->deleteLater();
                else
                    delete unused;
            });
            existing = clock;
        }
        return clock;
    }

    int duration() const override { return -1; }

private:
    /// An animation's time is an int of milliseconds, which would run out after 24 days.
    static constexpr int LatestTime = 1 << 30;

    void wake() override
    {
        if (state() != Running) {
            m_previousTime = 0;
            start();
        } else if (!isInTick() && !std::exchange(m_isCatchingUp, true)) {
            catchUp();
        }
    }

    /// One that starts while the event loop is held up must not be given the whole wait. When any
    /// animation starts, Qt posts a call that brings the others up to date first.
    void catchUp()
    {
        holdNewcomers();
        QPauseAnimation any;
        any.start();
        any.stop();
        const auto letIn = [this] {
            m_isCatchingUp = false;
            release();
        };
        QMetaObject::invokeMethod(this, letIn, Qt::QueuedConnection);
    }

    void sleep() override { stop(); }

    void updateCurrentTime(int time) override
    {
        const int elapsed = time - std::exchange(m_previousTime, time);
        if (elapsed <= 0 || std::exchange(m_isUpdating, true))
            return;
        if (time > LatestTime)
            setCurrentTime(0);
        tick(double(elapsed) / 1000);
        m_isUpdating = false;
    }

    int m_previousTime = 0;
    bool m_isUpdating = false;
    bool m_isCatchingUp = false;
};

} // namespace

/// In batches, because a page that is new to the processor holds it up, and several can be looked
/// up at once.
void Clock::prefetchAfter(size_t seat) const
{
    const auto batch = [&](size_t ahead) {
        const size_t first = std::min(seat + ahead * PrefetchBatch, m_seats.size());
        return std::span(m_seats).subspan(first, std::min(PrefetchBatch, m_seats.size() - first));
    };
    for (const Ticking *client : batch(2)) {
        if (client)
            client->m_footprint.prefetchItself();
    }
    for (const Ticking *client : batch(1)) {
        if (client)
            client->m_footprint.prefetch();
    }
}

void Clock::tick(double seconds)
{
    PresentFrame &frame = presentFrameOfThread;
    if (m_isInTick || !frame.pace)
        return;
    if (frame.pace != 1 && seconds > 0)
        seconds =
            std::exchange(m_steps, frame.steps) == frame.steps ? seconds * *frame.pace : frame.step;
    const std::shared_ptr<Clock> self = shared_from_this();
    const std::optional<double> outer = std::exchange(frame.seconds, seconds);
    ++frame.number;
    m_isInTick = true;
    for (size_t i = 0, count = m_firstHeld; i < count; ++i) {
        if (i % PrefetchBatch == 0)
            prefetchAfter(i);
        if (m_seats[i])
            m_seats[i]->tick(seconds);
    }
    for (size_t i = 0; !outer && i < frame.waiting.size(); ++i) {
        if (FrameEnd *waiting = std::exchange(frame.waiting[i], nullptr)) {
            waiting->m_isWaiting = false;
            waiting->frameHasEnded();
        }
    }
    if (!outer)
        frame.waiting.clear();
    frame.seconds = outer;
    m_isInTick = false;
    if (m_emptySeats > 0)
        closeRanks();
}

double Clock::presentFrame()
{
    return presentFrameOfThread.seconds.value_or(0);
}

quint64 Clock::frameNumber()
{
    return presentFrameOfThread.number;
}

void Clock::setPace(std::optional<double> pace)
{
    if (std::exchange(presentFrameOfThread.pace, pace) != pace)
        presentFrameOfThread.step = 0;
}

void Clock::step(double seconds)
{
    ++presentFrameOfThread.steps;
    presentFrameOfThread.step = seconds;
}

void Clock::release()
{
    m_holdsNewcomers = false;
    m_firstHeld = m_seats.size();
}

void Clock::seat(Ticking *client)
{
    wake();
    client->m_seat = qsizetype(m_seats.size());
    m_seats.push_back(client);
    if (!m_holdsNewcomers)
        release();
}

void Clock::unseat(Ticking *client)
{
    m_seats[size_t(std::exchange(client->m_seat, -1))] = nullptr;
    if (2 * ++m_emptySeats > m_seats.size() && !m_isInTick)
        closeRanks();
}

void Clock::closeRanks()
{
    m_firstHeld -=
        size_t(std::count(m_seats.begin(), m_seats.begin() + qsizetype(m_firstHeld), nullptr));
    std::erase(m_seats, nullptr);
    for (size_t i = 0; i < m_seats.size(); ++i)
        m_seats[i]->m_seat = qsizetype(i);
    m_emptySeats = 0;
    if (m_seats.empty())
        sleep();
}

void Ticking::setClock(std::shared_ptr<Clock> clock)
{
    const bool wasTicking = isTicking();
    setTicking(false);
    m_clock = std::move(clock);
    setTicking(wasTicking);
}

void Ticking::setTicking(bool ticking)
{
    if (ticking == isTicking())
        return;
    // It may have been moved to another thread since.
    if (ticking && (!m_clock || dynamic_cast<AnimationClock *>(m_clock.get())))
        m_clock = AnimationClock::ofThisThread();
    if (ticking)
        m_clock->seat(this);
    else
        m_clock->unseat(this);
}

FrameEnd::~FrameEnd()
{
    if (m_isWaiting)
        std::ranges::replace(presentFrameOfThread.waiting, this, nullptr);
}

bool FrameEnd::waitForFrameEnd()
{
    if (!presentFrameOfThread.seconds)
        return false;
    if (!std::exchange(m_isWaiting, true))
        presentFrameOfThread.waiting.push_back(this);
    return true;
}

} // namespace ClipKit::Internal
