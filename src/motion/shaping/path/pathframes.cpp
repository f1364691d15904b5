#include "motion/shaping/path/pathframes.h"

#include <algorithm>
#include <numbers>

namespace ClipKit::Internal {
namespace {

constexpr double HalfTurn = std::numbers::pi;
constexpr double Gravity = 9.81;
constexpr double WidestStationTurn = HalfTurn / 60;
// A steep stretch is one that gets above 70 degrees of pitch. It reaches out to 45 degrees.
constexpr double SteepSine = 0.9397;
constexpr double GentleSine = 0.7072;

/// `up` after the shortest turn from one heading to another. A full reversal turns about `up`.
Vector3 carriedAlong(const Vector3 &up, const Vector3 &from, const Vector3 &to)
{
    const Vector3 halfway = from + to;
    const double square = halfway.dot(halfway);
    return (square < 1e-10 ? up : up - halfway * (2 * up.dot(to) / square)).squareTo(to);
}

Vector3 twisted(const Vector3 &up, const Vector3 &heading, double angle)
{
    return up * std::cos(angle) + heading.cross(up) * std::sin(angle);
}

/// The angle that twisted() needs to bring `up` nearest to `goal`.
double twistTowards(const Vector3 &up, const Vector3 &heading, const Vector3 &goal)
{
    return std::atan2(heading.cross(up).dot(goal), up.dot(goal));
}

/// Takes -z to `heading` and y to `up`, which are of unit length and at a right angle.
Rotation rotationFacing(const Vector3 &heading, const Vector3 &up)
{
    const Vector3 x = heading.cross(up);
    const Vector3 &y = up;
    const Vector3 z = heading * -1;
    // Each is the quaternion times one of its own components; the longest is the most precise.
    const std::array<Rotation, 4> multiples{{
        {1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
        {y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
        {z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y},
        {x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z},
    }};
    const auto isShorter = [](const Rotation &a, const Rotation &b) { return a.dot(a) < b.dot(b); };
    return std::max_element(multiples.begin(), multiples.end(), isShorter)->normalized();
}

} // namespace

PathFrames::PathFrames(const PathCurve &curve, const PathMotion &motion)
    : m_curve(curve),
      m_forward(Vector3::of(motion.forward).normalized()),
      m_up(Vector3::of(motion.up).squareTo(m_forward)),
      m_worldUp(Vector3::of(motion.worldUp.value_or(motion.up)).normalized()),
      m_lookAhead(std::min(motion.lookAhead, curve.length() / (curve.isClosed() ? 2 : 1))),
      m_fromOwnAxes(rotationFacing(m_forward, m_up).conjugated())
{
    if (motion.lookAt)
        m_target = Vector3::of(*motion.lookAt);
    const double speed = curve.length() / (motion.endTime - motion.startTime);
    m_leanPerCurvature = motion.banking * speed * speed / Gravity;
    m_leanWindow = std::max(m_lookAhead, std::min(0.4 * speed, curve.length() / 12));

    placeStations();
    if (curve.isClosed())
        startLapWhereLevel();
    carryUp();
    levelOut();
}

Vector3 PathFrames::headingAt(double distance) const
{
    if (m_target || m_lookAhead > 1e3 * margin()) {
        const Vector3 goal = m_target ? *m_target : m_curve.pointAt(distance + m_lookAhead);
        const Vector3 sight = goal - m_curve.pointAt(distance);
        if (sight.length() > margin() / 10)
            return sight.normalized();
    }
    return m_curve.tangentAt(distance);
}

double PathFrames::pitchSine(const Station &station) const
{
    return std::abs(station.heading.dot(m_worldUp));
}

void PathFrames::placeStations()
{
    m_stations.push_back({margin(), headingAt(margin())});
    const double last = m_curve.length() + (m_curve.isClosed() ? margin() : -margin());
    for (const double distance : m_curve.landmarks()) {
        if (distance > m_stations.back().distance && distance < m_curve.length() - margin())
            addStationsUpTo({distance, headingAt(distance)});
    }
    addStationsUpTo({last, headingAt(last)});
}

/// Halving closes in on a corner until it has a station on either side.
void PathFrames::addStationsUpTo(const Station &station)
{
    const Station &previous = m_stations.back();
    if (station.distance - previous.distance > margin() / 8
        && previous.heading.angleTo(station.heading) > WidestStationTurn) {
        const double middle = (previous.distance + station.distance) / 2;
        addStationsUpTo({middle, headingAt(middle)});
        addStationsUpTo(station);
    } else {
        m_stations.push_back(station);
    }
}

/// So that no steep stretch lies across the seam.
void PathFrames::startLapWhereLevel()
{
    if (pitchSine(m_stations.front()) <= GentleSine)
        return;
    m_stations.pop_back();
    const auto flattest = std::min_element(
        m_stations.begin(), m_stations.end(),
        [this](const Station &a, const Station &b) { return pitchSine(a) < pitchSine(b); });
    for (auto station = m_stations.begin(); station != flattest; ++station)
        station->distance += m_curve.length();
    std::rotate(m_stations.begin(), flattest, m_stations.end());
    m_stations.push_back({m_stations[0].distance + m_curve.length(), m_stations[0].heading});
}

void PathFrames::carryUp()
{
    Station &first = m_stations.front();
    first.carriedUp = pitchSine(first) < 1 - 1e-9 ? m_worldUp.squareTo(first.heading)
                                                  : carriedAlong(m_up, m_forward, first.heading);
    for (size_t i = 1; i < m_stations.size(); ++i) {
        const Station &previous = m_stations[i - 1];
        m_stations[i].carriedUp =
            carriedAlong(previous.carriedUp, previous.heading, m_stations[i].heading);
    }
}

/// The first and the last station of each.
std::vector<std::pair<size_t, size_t>> PathFrames::findSteepStretches() const
{
    std::vector<std::pair<size_t, size_t>> stretches;
    size_t first = 0;
    bool steep = pitchSine(m_stations[0]) > SteepSine;
    for (size_t i = 1; i < m_stations.size(); ++i) {
        const double sine = pitchSine(m_stations[i]);
        steep = steep || sine > SteepSine;
        if (sine > GentleSine && i + 1 < m_stations.size())
            continue;
        if (steep)
            stretches.emplace_back(first, i);
        first = i;
        steep = false;
    }
    return stretches;
}

void PathFrames::levelOut()
{
    const auto stretches = findSteepStretches();
    const bool closed = m_curve.isClosed();
    double side = 1;
    size_t done = 0;
    const auto keepSideUpTo = [&](size_t end) {
        for (; done < end; ++done)
            m_stations[done].side = side;
    };
    for (const auto &[first, last] : stretches) {
        keepSideUpTo(first);
        const Station &entry = m_stations[first];
        const Station &exit = m_stations[last];
        const bool endsLap = closed && last + 1 == m_stations.size();
        const bool entersLevel = closed || pitchSine(entry) <= SteepSine;
        const bool exitsLevel = endsLap || pitchSine(exit) <= SteepSine;

        // The first station's carried axis is its true one.
        double startTwist =
            first == 0 ? 0 : twistTowards(entry.carriedUp, entry.heading, m_worldUp * side);
        const double upright = twistTowards(exit.carriedUp, exit.heading,
                                            endsLap ? m_stations[0].carriedUp : m_worldUp);
        if (!entersLevel && exitsLevel)
            startTwist = upright;
        double roll = exitsLevel ? std::remainder(upright - startTwist, 2 * HalfTurn) : 0;

        // A lap has to end as it began, and a camera that passes over its target should not be
        // left upside down.
        const bool mustEndUpright = (closed || m_target) && last == stretches.back().second;
        side = std::abs(roll) > HalfTurn * 2 / 3 && !mustEndUpright ? -1 : 1;
        if (side < 0)
            roll -= std::copysign(HalfTurn, roll);

        m_stretches.push_back({entry.distance, exit.distance, startTwist, startTwist + roll});
        const bool isFinal = last + 1 == m_stations.size();
        for (; done < last + (isFinal ? 1 : 0); ++done)
            m_stations[done].stretch = qsizetype(m_stretches.size()) - 1;
    }
    keepSideUpTo(m_stations.size());
}

Vector3 PathFrames::upAt(double distance, const Vector3 &heading) const
{
    if (m_curve.isClosed()) {
        const double laps = std::floor((distance - m_stations[0].distance) / m_curve.length());
        distance -= laps * m_curve.length();
    }
    const Station &station =
        *(std::upper_bound(m_stations.begin() + 1, m_stations.end(), distance,
                           [](double d, const Station &other) { return d < other.distance; })
          - 1);
    if (station.stretch < 0 && std::abs(heading.dot(m_worldUp)) < 1 - 1e-9)
        return m_worldUp.squareTo(heading) * station.side;

    const Vector3 up = carriedAlong(station.carriedUp, station.heading, heading);
    if (station.stretch < 0)
        return up;
    const SteepStretch &stretch = m_stretches[size_t(station.stretch)];
    const double t =
        std::clamp((distance - stretch.start) / (stretch.end - stretch.start), 0.0, 1.0);
    return twisted(up, heading,
                   std::lerp(stretch.startTwist, stretch.endTwist, t * t * (3 - 2 * t)));
}

/// Curvature leaps at a spline's joins. Taken across a window, it changes smoothly.
double PathFrames::leanAt(double distance, const Vector3 &right) const
{
    const Vector3 bend = m_curve.pointAt(distance - m_leanWindow)
        + m_curve.pointAt(distance + m_leanWindow) - m_curve.pointAt(distance) * 2;
    return std::atan(m_leanPerCurvature * bend.dot(right) / (m_leanWindow * m_leanWindow));
}

Rotation PathFrames::rotationAt(double distance) const
{
    const Vector3 heading = headingAt(distance);
    Vector3 up = upAt(distance, heading);
    if (m_leanPerCurvature != 0)
        up = twisted(up, heading, leanAt(distance, heading.cross(up)));
    return rotationFacing(heading, up) * m_fromOwnAxes;
}

bool PathFrames::passesThroughTarget() const
{
    if (!m_target)
        return false;
    // The heading swings round where the path is nearest, so the stations crowd there.
    const double nearest = 1e-6 * std::max(m_curve.length(), m_target->length());
    const double clearance = m_curve.isClosed() ? -qInf() : 10 * nearest;
    return std::any_of(m_stations.begin(), m_stations.end(), [&](const Station &station) {
        return std::min(station.distance, m_curve.length() - station.distance) > clearance
            && (m_curve.pointAt(station.distance) - *m_target).length() < nearest;
    });
}

} // namespace ClipKit::Internal
