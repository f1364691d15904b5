#pragma once

#include "ClipKit/Qt3D/quick/lookahead.h"
#include "ClipKit/Qt3D/quick/stocklane.h"
#include "ClipKit/quick/port.h"

namespace ClipKit::Qml {

/// One run of a port, from a start to the end.
///
/// Stock animators evaluate the motion. Values that Qt Quick would have written by the time other
/// code looks are written directly: the first, those that legs end on, and those at a script.
/// Any call may run the user's handlers, so hold a reference while making it.
class PortPlayback : private Internal::ScheduleListener
{
public:
    PortPlayback(Port port, Qt3DCore::QNode *owner);

    void advanceBy(Internal::Ticks time);
    void setPaused(bool paused);
    void complete();
    /// Ends it after `loops` more, the present one included; negative is endless.
    void setRemainingLoops(int loops);
    /// Brings the properties up to the last tick, unless a frame has.
    void catchUp();
    /// Nothing is written or run from now on.
    void cancel();

    bool isFinished() const { return m_present.isFinished() && !m_isBusy; }

private:
    struct Lane
    {
        std::unique_ptr<StockLane> stock;
        Lookahead::Window window = {};
        bool hasWindow = false;
        bool isEngaged = false;     // the schedule owns the property, rather than the scene
        bool isListed = false;      // in m_written
        ChannelValue lastSeen = {}; // the property as it was left
    };

    void markerReached(int marker) override;
    void cellWritten(int cell) override;
    void aboutToRead(int cell) override;

    void leapToEndOfFirstLoop();
    bool isMoving(size_t voice) const;
    void takeInChange(size_t voice, int keptCell);
    void writeNow(size_t voice);
    void writeListed(bool evenIfMoving);
    void showAll();
    void loadWindow(size_t voice);

    Port m_port;
    Qt3DCore::QNode *m_owner;
    Internal::Schedule m_present;
    Lookahead m_lookahead;
    std::vector<Lane> m_lanes;
    std::vector<int> m_voiceOfCell;
    std::vector<size_t> m_written;
    Internal::Ticks m_time = 0;
    bool m_isPaused = false;
    bool m_isCancelled = false;
    bool m_isBusy = false;
    bool m_wantsCompletion = false;
    bool m_hasDiverged = false;
};

} // namespace ClipKit::Qml
