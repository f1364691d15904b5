#pragma once

#include "motion/timeline/leg.h"

#include <set>

namespace ClipKit::Internal {

class CLIPKIT_CORE_EXPORT ScheduleListener
{
public:
    virtual ~ScheduleListener() = default;

    /// It replaces any piece of that cell which starts at the same time or later.
    virtual void pieceBegins(int /*cell*/, const Piece & /*piece*/) { }
    virtual void markerReached(int /*marker*/) { }
    virtual void cellWritten(int /*cell*/) { }
    /// A leg is about to take its `from`; Schedule::assign() may still change it.
    virtual void aboutToRead(int /*cell*/) { }
};

/// Plays a score from event to event, visiting only the steps that begin or end there.
///
/// Values are those that a player would have left which wrote every running leg, in order, on
/// every tick. A copy carries on from the same place.
class CLIPKIT_CORE_EXPORT Schedule
{
public:
    Schedule(std::shared_ptr<const Score> score, ScheduleListener *listener);

    void setListener(ScheduleListener *listener) { m_listener = listener; }

    Ticks time() const { return m_now; }
    /// Never, once it has finished.
    Ticks nextEvent() const;
    bool isFinished() const { return m_started && !m_steps.back().running; }
    /// Pauses and actions count too, and so does each loop of a leg.
    qint64 legsPlayed() const { return m_legsPlayed; }

    /// Moves on to `time`. Past nextEvent() that is a leap, which skips whole loops.
    void advanceTo(Ticks time);

    /// The root's present loop, from 0, and how many it is to play.
    qint64 loop() const { return m_steps.back().loop; }
    void setLoops(qint64 loops) { m_rootLoops = loops; }
    Ticks timeInLoop() const { return m_now - m_steps.back().loopStart; }

    Numbers valueOf(int cell) const;
    bool isMoving(int cell) const { return !m_cells[cell].running.empty(); }
    /// Takes in a change that was made from outside.
    void assign(int cell, const Numbers &value);
    /// Tells the listener what moves each cell now.
    void announceAll();

private:
    using Due = std::pair<Ticks, int>;

    struct StepState
    {
        bool running = false;
        bool loopIsNew = false;
        bool startsChildrenLate = false;
        bool hasPlayed = false;
        qint64 loop = 0;
        qint64 readInRound = -1;
        Ticks loopStart = 0;
        Ticks next = 0; // the next event, or the end once it has stopped
        Ticks legEnd = 0;
        size_t child = 0;
        std::vector<Due> due; // a parallel's running children, as a heap
    };

    struct CellState
    {
        Numbers value; // the latest that a visited step wrote
        Ticks writtenAt = -Never;
        int writtenBy = -1;
        bool touched = false;
        std::set<int> running = {};
    };

    void start(int index, Ticks time);
    void startLoop(int index, Ticks time);
    void advance(int index);
    bool isLastLoop(int index) const;
    // These return whether the loop has ended.
    bool advanceLeg(int index);
    bool advanceSequence(int index);
    bool advanceParallel(int index);

    bool hasArrivedEarly(int index) const;
    void readOrigins(int index);
    void put(int write, const Numbers &value);
    void announce(int cell);

    std::shared_ptr<const Score> m_score;
    ScheduleListener *m_listener;
    std::vector<StepState> m_steps;
    std::vector<CellState> m_cells;
    std::vector<Piece> m_pieces; // for each write, as it last played
    std::vector<int> m_touched;
    Ticks m_now = 0;
    int m_cursor = 0; // running writes before this one have had their turn at m_now
    qint64 m_round = 0;
    qint64 m_rootLoops;
    qint64 m_legsPlayed = 0;
    bool m_started = false;
};

} // namespace ClipKit::Internal
