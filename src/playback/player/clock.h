#pragma once

#include <ClipKit/Global>

#include <memory>
#include <optional>
#include <vector>

#include "playback/sampling/footprint.h"

namespace ClipKit::Internal {

class Ticking;

/// Gives each frame to those that are ticking on it, in the order in which they began to.
class CLIPKIT_CORE_EXPORT Clock : public std::enable_shared_from_this<Clock>
{
public:
    Clock() = default;
    virtual ~Clock() = default;
    Q_DISABLE_COPY_MOVE(Clock)

    /// Those that begin during a frame get the next one first.
    void tick(double seconds);

    /// The length of the frame that any clock of this thread is giving, or else 0.
    static double presentFrame();
    /// Counts those frames.
    static quint64 frameNumber();

    /// How fast all the clocks of this thread go. Without a pace they give no frames at all.
    static void setPace(std::optional<double> pace);
    /// The next frame of each of them is this long, whatever the pace.
    static void step(double seconds);

protected:
    bool isInTick() const { return m_isInTick; }
    /// Those that have begun since the last release() get no frames until the next.
    void holdNewcomers() { m_holdsNewcomers = true; }
    void release();

    /// Comes before one begins to tick, and after the last has ended.
    virtual void wake() { }
    virtual void sleep() { }

private:
    friend class Ticking;

    void seat(Ticking *client);
    void unseat(Ticking *client);
    void closeRanks();
    void prefetchAfter(size_t seat) const;

    std::vector<Ticking *> m_seats;
    size_t m_emptySeats = 0;
    /// Those before this one get frames.
    size_t m_firstHeld = 0;
    bool m_holdsNewcomers = false;
    bool m_isInTick = false;
    quint32 m_steps = 0;
};

/// Something that moves with a clock. Unless it is given another, that is Qt's animation timer.
class CLIPKIT_CORE_EXPORT Ticking
{
public:
    Ticking() = default;
    virtual ~Ticking() { setTicking(false); }
    Q_DISABLE_COPY_MOVE(Ticking)

    void setClock(std::shared_ptr<Clock> clock);

protected:
    /// Safe at any time, also during a tick.
    void setTicking(bool ticking);
    bool isTicking() const { return m_seat >= 0; }

    /// The time since the last tick.
    virtual void tick(double seconds) = 0;
    void setFootprint(const Footprint &footprint) { m_footprint = footprint; }

private:
    friend class Clock;

    Footprint m_footprint;
    std::shared_ptr<Clock> m_clock;
    qsizetype m_seat = -1;
};

/// Something that has work to do once all of a frame's players have had their turn.
class CLIPKIT_CORE_EXPORT FrameEnd
{
public:
    FrameEnd() = default;
    virtual ~FrameEnd();
    Q_DISABLE_COPY_MOVE(FrameEnd)

protected:
    /// False if no clock is giving a frame.
    bool waitForFrameEnd();
    virtual void frameHasEnded() = 0;

private:
    friend class Clock;

    bool m_isWaiting = false;
};

} // namespace ClipKit::Internal
