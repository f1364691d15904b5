#include "playback/player/clock.h"

#include "playback/sampling/prefetch.h"

#include <QtConcurrent/QtConcurrentMap>
#include <QtCore/QAbstractAnimation>
#include <QtCore/QElapsedTimer>

#include <algorithm>
#include <span>
#include <vector>

namespace ClipKit::Internal {

class Clock : public QAbstractAnimation
{
public:
    static std::shared_ptr<Clock> ofThisThread()
    {
        thread_local std::weak_ptr<Clock> existing;
        std::shared_ptr<Clock> clock = existing.lock();
        if (!clock) {
            clock.reset(new Clock, [](Clock *unused) {
                if (unused->m_inTick)
                    unused->deleteLater();
                else
                    delete unused;
            });
            existing = clock;
        }
        return clock;
    }

    int duration() const override { return -1; }

    void seat(Ticking *client)
    {
        if (state() != Running) {
            m_previousTime = 0;
            m_sinceTick.invalidate();
            start();
        }
        // One that starts while the event loop is held up must not be given the whole wait.
        const qint64 waited = m_inTick || !m_sinceTick.isValid() ? 0 : m_sinceTick.elapsed();
        client->m_seat = qsizetype(m_seats.size());
        m_seats.push_back({client, waited > LongestUsualFrame ? waited : 0});
    }

    void unseat(Ticking *client)
    {
        m_seats[size_t(client->m_seat)].client = nullptr;
        client->m_seat = -1;
        if (++m_emptySeats == m_seats.size() && !m_inTick)
            closeRanks();
    }

    void defer(const Ticking *client) { m_deferred.push_back(size_t(client->m_seat)); }

private:
    /// Waking a thread costs about as much as this many poses.
    static constexpr size_t FewestForThreads = 64;
    /// With two, handing the poses back costs more than is gained.
    static constexpr int FewestThreads = 3;
    // In milliseconds.
    static constexpr qint64 LongestUsualFrame = 50;
    static constexpr int LatestTime = 1 << 30;

    struct Seat
    {
        Ticking *client;
        qint64 missed; // of the coming frame
    };

    void updateCurrentTime(int time) override
    {
        const int elapsed = time - std::exchange(m_previousTime, time);
        if (elapsed <= 0 || m_inTick)
            return;
        m_inTick = true;
        m_sinceTick.start();
        // Those that a handler seats start with the next frame.
        for (size_t i = 0, count = m_seats.size(); i < count; ++i) {
            prefetchAfter(i, count);
            const qint64 own = std::max<qint64>(0, elapsed - std::exchange(m_seats[i].missed, 0));
            if (Ticking *client = m_seats[i].client)
                client->tick(double(own) / 1000);
        }
        finishDeferred();
        // An animation's time is an int, which would run out after 24 days.
        if (time > LatestTime)
            setCurrentTime(0);
        m_inTick = false;
        if (m_emptySeats > 0)
            closeRanks();
    }

    void finishDeferred()
    {
        if (m_deferred.size() >= FewestForThreads
            && QThreadPool::globalInstance()->maxThreadCount() >= FewestThreads) {
            m_batches.clear();
            for (std::span rest(m_deferred); !rest.empty();
                 rest = rest.subspan(m_batches.back().size()))
                m_batches.push_back(rest.first(std::min(rest.size(), FewestForThreads / 2)));
            QtConcurrent::blockingMap(m_batches, [this](std::span<size_t> batch) {
                for (const size_t seat : batch) {
                    prefetchAfter(seat, batch.back() + 1);
                    if (Ticking *client = m_seats[seat].client)
                        client->compute();
                }
            });
        }
        for (const size_t seat : m_deferred) {
            prefetchAfter(seat, m_seats.size());
            if (Ticking *client = m_seats[seat].client)
                client->conclude();
        }
        m_deferred.clear();
    }

    /// First a client itself, and some turns later the data that it points to.
    /// Seats from `end` on may be another thread's.
    void prefetchAfter(size_t present, size_t end) const
    {
        constexpr size_t ClientLines = 7;
        const auto ahead = [&](size_t leads) {
            const size_t seat = present + leads * PrefetchLead;
            return seat < end ? m_seats[seat].client : nullptr;
        };
        prefetchLines(ahead(3), ClientLines);
        if (const Ticking *client = ahead(2))
            client->prefetch(Lead::Far);
        if (const Ticking *client = ahead(1))
            client->prefetch(Lead::Near);
    }

    void closeRanks()
    {
        std::erase_if(m_seats, [](const Seat &seat) { return !seat.client; });
        for (size_t i = 0; i < m_seats.size(); ++i)
            m_seats[i].client->m_seat = qsizetype(i);
        m_emptySeats = 0;
        if (m_seats.empty())
            stop();
    }

    std::vector<Seat> m_seats;
    std::vector<size_t> m_deferred;
    std::vector<std::span<size_t>> m_batches;
    size_t m_emptySeats = 0;
    QElapsedTimer m_sinceTick;
    int m_previousTime = 0;
    bool m_inTick = false;
};

bool Ticking::defer()
{
    if (isTicking())
        m_clock->defer(this);
    return isTicking();
}

void Ticking::setTicking(bool ticking)
{
    if (ticking == (m_seat >= 0))
        return;
    if (ticking) {
        m_clock = Clock::ofThisThread();
        m_clock->seat(this);
    } else {
        m_clock->unseat(this);
    }
}

} // namespace ClipKit::Internal
