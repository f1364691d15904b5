#pragma once

#include "clip/animationclip.h"

#include <vector>

namespace ClipKit::Internal {

/// How long a loop of a clip of that length takes, which is the decimal that its float stands for.
CLIPKIT_CORE_EXPORT double loopLengthOf(double seconds);

/// A place in a run of loops, in whole nanoseconds so that no error builds up.
/// A leg is one pass over the clip; with ping-pong a loop has two, and the odd ones run back.
class CLIPKIT_CORE_EXPORT Playhead
{
public:
    enum class Direction : quint8 { Forward, Backward };
    enum class Event : quint8 { Arrived, Marker, End };

    static constexpr double TicksPerSecond = 1e9;
    static constexpr qint64 LongestTravel = 1'000'000'000'000'000'000;
    static constexpr double LongestStep = double(LongestTravel) / TicksPerSecond;
    /// The markers of at most this many legs are reported in one travel.
    static constexpr qint64 MostLegsWithMarkers = 10'000;

    static Direction directionOf(double rate)
    {
        return rate < 0 ? Direction::Backward : Direction::Forward;
    }

    /// Keeps the place, as far as the new length allows.
    void setClip(double length, const QList<Marker> &markers);
    /// Negative is endless. These keep the time and the loop.
    void setLoops(int loops);
    void setPingPong(bool pingPong);

    int loops() const { return m_loops; }
    bool pingPong() const { return m_pingPong; }
    double length() const { return double(m_length) / TicksPerSecond; }
    double time() const { return double(m_time) / TicksPerSecond; }
    qint64 loop() const { return m_pingPong ? m_leg >> 1 : m_leg; }

    /// Goes to where a run in this direction begins. The markers there are due.
    void rewind(Direction direction);
    /// Goes to a time in the present leg. Having moved, no marker is due.
    void seek(double seconds);
    /// Goes to where the run ends, or an endless one's present loop.
    void skipToEnd(Direction direction);

    /// Makes the run go to that time of the present leg, whatever its direction, and end there.
    void setGoal(std::optional<double> seconds);
    /// Takes another's place in its run, on a clip of the same length.
    void placeAs(const Playhead &other);

    /// The distance for that much time. It carries the part of a tick that is left to the next
    /// call.
    qint64 ticksIn(double seconds)
    {
        const double exact = std::min(seconds, LongestStep) * TicksPerSecond + m_carry;
        const qint64 distance = qRound64(std::max(exact, 0.0));
        m_carry = exact - double(distance);
        return distance;
    }
    /// Moves until `distance` is used up, a marker is reached or the run ends, and takes what it
    /// has covered off `distance`.
    Event travel(qint64 &distance, Direction direction)
    {
        const qint64 next = rises(direction) ? m_time + distance : m_time - distance;
        if (!m_markers.empty() || m_goal >= 0 || next <= 0 || next >= m_length)
            return travelInSteps(distance, direction);
        m_time = next;
        distance = 0;
        return Event::Arrived;
    }
    /// The one that travel() has just reached.
    const Marker &marker() const { return m_markers[m_reached].marker; }

private:
    struct Stop
    {
        qint64 time;
        Marker marker;
    };

    /// Whether the clip's time goes up.
    bool rises(Direction direction) const
    {
        if (m_goal >= 0)
            return m_risesToGoal;
        return (direction == Direction::Forward) != (m_pingPong && (m_leg & 1) != 0);
    }
    qint64 ticksAt(double seconds) const;
    qint64 legsPerLoop() const { return m_pingPong ? 2 : 1; }
    qint64 legsAhead(Direction direction) const;
    Event travelInSteps(qint64 &distance, Direction direction);
    void enterNextLeg(qint64 &distance, Direction direction);
    qint64 nextStop(bool rising) const;
    void findDueMarkers();

    qint64 m_time = 0;
    qint64 m_length = 0;
    qint64 m_leg = 0;
    qint64 m_goal = -1;
    double m_carry = 0;
    int m_loops = 1;
    bool m_pingPong = false;
    bool m_risesToGoal = false;
    std::vector<Stop> m_markers;
    // The markers at the present time that are yet to be reported.
    quint32 m_firstDue = 0;
    quint32 m_endOfDue = 0;
    quint32 m_reached = 0;
};

} // namespace ClipKit::Internal
