#include "playback/graph/playhead.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ClipKit::Internal {
namespace {

/// A last key written at 1.2 s is the float 1.20000005. Looping on that would slip by 0.1 ms an
/// hour, so a float counts as the shortest decimal that rounds to it.
qint64 lengthInTicks(double seconds)
{
    const double ticks = seconds * Playhead::TicksPerSecond;
    for (qint64 unit = 1'000'000'000; unit > 1 && float(seconds) == seconds; unit /= 10) {
        const qint64 rounded = std::llround(ticks / double(unit)) * unit;
        if (float(double(rounded) / Playhead::TicksPerSecond) == seconds)
            return rounded;
    }
    return std::llround(ticks);
}

} // namespace

double loopLengthOf(double seconds)
{
    return double(lengthInTicks(seconds)) / Playhead::TicksPerSecond;
}

void Playhead::setClip(double length, const QList<Marker> &markers)
{
    const quint32 due = m_endOfDue - m_firstDue;
    m_length = lengthInTicks(length);
    m_time = std::min(m_time, m_length);
    m_markers.clear();
    for (const Marker &marker : markers) {
        if (float(marker.time) == float(length))
            m_markers.push_back({m_length, marker});
        else if (marker.time < length)
            m_markers.push_back(
                {std::min(qint64(std::llround(marker.time * TicksPerSecond)), m_length), marker});
    }
    findDueMarkers();
    m_firstDue = m_endOfDue - std::min(due, m_endOfDue - m_firstDue);
}

void Playhead::setLoops(int loops)
{
    m_loops = loops;
    if (loops > 0)
        m_leg += (std::clamp<qint64>(loop(), 0, loops - 1) - loop()) * legsPerLoop();
}

void Playhead::setPingPong(bool pingPong)
{
    if (pingPong == m_pingPong)
        return;
    const qint64 present = loop();
    m_pingPong = pingPong;
    m_leg = present * legsPerLoop();
}

void Playhead::rewind(Direction direction)
{
    m_leg = direction == Direction::Forward ? 0 : std::max(m_loops, 1) * legsPerLoop() - 1;
    m_time = rises(direction) ? 0 : m_length;
    m_carry = 0;
    findDueMarkers();
}

qint64 Playhead::ticksAt(double seconds) const
{
    if (float(seconds) >= float(length()))
        return m_length;
    return std::min(qint64(std::llround(std::max(seconds, 0.0) * TicksPerSecond)), m_length);
}

void Playhead::setGoal(std::optional<double> seconds)
{
    m_goal = seconds ? ticksAt(*seconds) : -1;
    m_risesToGoal = m_goal >= m_time;
}

void Playhead::seek(double seconds)
{
    m_carry = 0;
    const qint64 time = ticksAt(seconds);
    if (std::exchange(m_time, time) != time)
        m_firstDue = m_endOfDue;
}

void Playhead::skipToEnd(Direction direction)
{
    const bool forward = direction == Direction::Forward;
    const qint64 lastLoop = m_loops < 0 ? loop() : forward ? m_loops - 1 : 0;
    if (m_goal < 0)
        m_leg = lastLoop * legsPerLoop() + (forward ? legsPerLoop() - 1 : 0);
    m_time = m_goal >= 0 ? m_goal : rises(direction) ? m_length : 0;
    m_firstDue = m_endOfDue;
}

void Playhead::placeAs(const Playhead &other)
{
    m_time = std::min(other.m_time, m_length);
    m_leg = other.m_leg;
    m_loops = other.m_loops;
    m_pingPong = other.m_pingPong;
    m_firstDue = m_endOfDue;
}

qint64 Playhead::legsAhead(Direction direction) const
{
    if (m_loops < 0)
        return std::numeric_limits<qint64>::max();
    return direction == Direction::Forward ? m_loops * legsPerLoop() - 1 - m_leg : m_leg;
}

Playhead::Event Playhead::travelInSteps(qint64 &distance, Direction direction)
{
    while (m_firstDue == m_endOfDue) {
        const bool rising = rises(direction);
        if (m_time == m_goal)
            return Event::End;
        if (m_time == (rising ? m_length : 0)) {
            // An endless run stays on a single pose.
            if (m_length == 0 && m_loops < 0) {
                distance = 0;
                return Event::Arrived;
            }
            if (m_length == 0 || legsAhead(direction) <= 0)
                return Event::End;
            enterNextLeg(distance, direction);
        } else if (distance == 0) {
            return Event::Arrived;
        } else {
            const qint64 gap = std::min(std::abs(nextStop(rising) - m_time),
                                        m_goal < 0 ? m_length : std::abs(m_goal - m_time));
            const qint64 step = std::min(gap, distance);
            m_time += rising ? step : -step;
            distance -= step;
            if (step == gap)
                findDueMarkers();
        }
    }
    m_reached = rises(direction) || m_length == 0 ? m_firstDue++ : --m_endOfDue;
    return Event::Marker;
}

void Playhead::enterNextLeg(qint64 &distance, Direction direction)
{
    const qint64 whole = std::min(distance / m_length, legsAhead(direction) - 1);
    const qint64 skipped =
        std::max<qint64>(0, whole - (m_markers.empty() ? 0 : MostLegsWithMarkers));
    distance -= skipped * m_length;
    m_leg = (direction == Direction::Forward ? m_leg + skipped + 1 : m_leg - skipped - 1)
        % LongestTravel;
    m_time = rises(direction) ? 0 : m_length;
    // A ping-pong turns on the markers that it has just reported.
    if (!m_pingPong)
        findDueMarkers();
}

qint64 Playhead::nextStop(bool rising) const
{
    const auto later =
        std::partition_point(m_markers.begin(), m_markers.end(), [&](const Stop &stop) {
            return rising ? stop.time <= m_time : stop.time < m_time;
        });
    if (rising)
        return later == m_markers.end() ? m_length : later->time;
    return later == m_markers.begin() ? 0 : std::prev(later)->time;
}

void Playhead::findDueMarkers()
{
    const auto countBefore = [this](qint64 time) {
        return quint32(std::partition_point(m_markers.begin(), m_markers.end(),
                                            [time](const Stop &stop) { return stop.time < time; })
                       - m_markers.begin());
    };
    m_firstDue = countBefore(m_time);
    m_endOfDue = countBefore(m_time + 1);
}

} // namespace ClipKit::Internal
