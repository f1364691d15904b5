#include "motion/shaping/path/pathcurve.h"

#include "curve/segment.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

template<typename Evaluate>
Vector3 alongEachAxis(const PathCubic &c, double u, Evaluate evaluate)
{
    return {evaluate({c[0].x, c[1].x, c[2].x, c[3].x}, u),
            evaluate({c[0].y, c[1].y, c[2].y, c[3].y}, u),
            evaluate({c[0].z, c[1].z, c[2].z, c[3].z}, u)};
}

Vector3 cubicVelocity(const PathCubic &cubic, double u)
{
    return alongEachAxis(cubic, u, bezierSlopeAt);
}

/// A handle may lie on its point, where the velocity is zero; just beside it, it is not.
Vector3 cubicDirection(const PathCubic &cubic, double u)
{
    for (const double aside : {0.0, 1e-6, 1e-3}) {
        const Vector3 velocity = cubicVelocity(cubic, u + (u < 0.5 ? aside : -aside));
        if (velocity.length() > 1e-9 * (cubic[2] - cubic[1]).length())
            return velocity.normalized();
    }
    return (cubic[2] - cubic[1]).normalized();
}

/// Five-point Gauss-Legendre quadrature.
double cubicLength(const PathCubic &cubic, double first, double last)
{
    const auto speed = [&](double node) {
        return cubicVelocity(cubic, (first + last + node * (last - first)) / 2).length();
    };
    return (last - first) / 2
        * (0.5688888888888889 * speed(0)
           + 0.4786286704993665 * (speed(0.5384693101056831) + speed(-0.5384693101056831))
           + 0.2369268850561891 * (speed(0.9061798459386640) + speed(-0.9061798459386640)));
}

} // namespace

PathCurve::PathCurve(std::vector<PathCubic> cubics, bool closed)
    : m_cubics(std::move(cubics)), m_closed(closed)
{
    constexpr int FirstCuts = 4;
    for (size_t i = 0; i < m_cubics.size(); ++i) {
        const double roughLength = cubicLength(m_cubics[i], 0, 1);
        m_details.push_back(roughLength);
        for (int cut = 0; cut < FirstCuts; ++cut)
            addCells(i, double(cut) / FirstCuts, double(cut + 1) / FirstCuts, 1e-7 * roughLength);
        m_joins.push_back(m_cellStarts.back());
    }
}

void PathCurve::addCells(size_t cubic, double first, double last, double shortest)
{
    const PathCubic &points = m_cubics[cubic];
    const double length = cubicLength(points, first, last);
    const auto reach = [&](double u) {
        const double speed = cubicVelocity(points, u).length();
        return speed > 0 ? std::min(length / (3 * speed), last - first) : last - first;
    };
    const Cell cell{cubic, length, {first, first + reach(first), last - reach(last), last}};
    const auto strays = [&](double fraction) {
        const double reached = cubicLength(points, first, bezierAt(cell.parameters, fraction));
        return std::abs(reached - fraction * length) > 2e-6 * length;
    };
    if (length > shortest && (strays(0.3) || strays(0.7))) {
        addCells(cubic, first, (first + last) / 2, shortest);
        addCells(cubic, (first + last) / 2, last, shortest);
        return;
    }
    m_cells.push_back(cell);
    m_cellStarts.push_back(m_cellStarts.back() + length);
    const double turn = cubicDirection(points, first).angleTo(cubicDirection(points, last));
    if (turn * m_details[cubic] > length)
        m_details[cubic] = length / turn;
}

double PathCurve::wrapped(double distance) const
{
    return m_closed ? distance - length() * std::floor(distance / length()) : distance;
}

std::pair<const PathCubic &, double> PathCurve::locate(double distance) const
{
    const auto later = std::upper_bound(m_cellStarts.begin() + 1, m_cellStarts.end() - 1, distance);
    const Cell &cell = m_cells[size_t(later - m_cellStarts.begin()) - 1];
    const double fraction =
        distance >= *later ? 1 : std::clamp((distance - *(later - 1)) / cell.length, 0.0, 1.0);
    return {m_cubics[cell.cubic], bezierAt(cell.parameters, fraction)};
}

Vector3 PathCurve::pointAt(double distance) const
{
    distance = wrapped(distance);
    const auto [cubic, u] = locate(distance);
    // Measured from the cubic's start, a coordinate that does not change stays exact.
    const Vector3 start = cubic[0];
    const PathCubic local{Vector3(), cubic[1] - start, cubic[2] - start, cubic[3] - start};
    const Vector3 point = start + alongEachAxis(local, u, bezierAt);
    const double beyond = distance - std::clamp(distance, 0.0, length());
    return beyond == 0 ? point : point + cubicDirection(cubic, u) * beyond;
}

Vector3 PathCurve::tangentAt(double distance) const
{
    const auto [cubic, u] = locate(wrapped(distance));
    return cubicDirection(cubic, u);
}

qint64 PathCurve::legAt(double distance) const
{
    const qint64 laps = m_closed ? qint64(std::floor(distance / length())) : 0;
    const auto later = std::upper_bound(m_joins.begin(), m_joins.end(), wrapped(distance));
    return laps * legCount() + (later - m_joins.begin()) - 1;
}

double PathCurve::legStart(qint64 leg) const
{
    if (!m_closed)
        return leg < 0 ? -qInf() : leg > legCount() ? qInf() : m_joins[size_t(leg)];
    const auto laps = qint64(std::floor(double(leg) / double(legCount())));
    return double(laps) * length() + m_joins[size_t(leg - laps * legCount())];
}

double PathCurve::detailOf(qint64 leg) const
{
    if (!m_closed && (leg < 0 || leg >= legCount()))
        return length();
    return m_details[size_t((leg % legCount() + legCount()) % legCount())];
}

} // namespace ClipKit::Internal
