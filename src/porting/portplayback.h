#pragma once

#include "motion/timeline/schedule.h"
#include "porting/port.h"

namespace ClipKit::Internal {

/// One run of a port, from a start to the end. It writes each moving property on each tick, as
/// Qt Quick would. Any call may run the user's handlers, so hold a reference while making it.
class CLIPKIT_PORTING_EXPORT PortPlayback : private ScheduleListener
{
public:
    explicit PortPlayback(Port port);

    void advanceBy(Ticks time);
    void setPaused(bool paused) { m_isPaused = paused; }
    void complete();
    /// The root's, from 0.
    qint64 loop() const { return m_present.loop(); }
    Ticks timeInLoop() const { return m_present.timeInLoop(); }
    /// Ends it after `loops` more, the present one included; negative is endless.
    void setRemainingLoops(int loops);
    /// Nothing is written or run from now on.
    void cancel() { m_isCancelled = true; }

    bool isFinished() const { return m_present.isFinished() && !m_isBusy; }

private:
    struct Lane
    {
        ChannelValue lastSeen; // the property as it was left
        QPointer<QObject> behavior;
        bool isEngaged = false; // the schedule owns the property, rather than the scene
        bool isListed = false;  // in m_written
    };

    void markerReached(int marker) override;
    void cellWritten(int cell) override;
    void aboutToRead(int cell) override;

    void leapToEndOfFirstLoop();
    bool isMoving(size_t cellGroup) const;
    void takeInChange(size_t cellGroup, int keptCell);
    void writeNow(size_t cellGroup);
    void writeArrived();
    void writeEngaged();

    Port m_port;
    Schedule m_present;
    std::vector<Lane> m_lanes;
    std::vector<int> m_cellGroupOfCell;
    std::vector<size_t> m_written;
    Ticks m_time = 0;
    bool m_isPaused = false;
    bool m_isCancelled = false;
    bool m_isBusy = false;
    bool m_wantsCompletion = false;
};

} // namespace ClipKit::Internal
