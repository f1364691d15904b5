#pragma once

#include "motion/shaping/path/pathshapes.h"

namespace ClipKit::Internal {

/// Cubics, end to end, addressed by the distance along them. Beyond its ends, a closed path goes
/// round again and an open one goes straight on.
class PathCurve
{
public:
    /// There must be a cubic, and each must have some length.
    PathCurve(std::vector<PathCubic> cubics, bool closed);

    bool isClosed() const { return m_closed; }
    double length() const { return m_joins.back(); }
    Vector3 pointAt(double distance) const;
    /// Of unit length. At a corner it is the way out.
    Vector3 tangentAt(double distance) const;

    /// A leg is the stretch of one cubic. They count on through further laps, or end with the two
    /// endless straight ones, -1 and legCount().
    qint64 legCount() const { return qint64(m_cubics.size()); }
    qint64 legAt(double distance) const;
    double legStart(qint64 leg) const;
    /// The leg's length or its tightest radius, whichever is less.
    double detailOf(qint64 leg) const;

    /// From 0 to the length, so close together that the path does nothing sudden between them.
    const std::vector<double> &landmarks() const { return m_cellStarts; }

private:
    /// A stretch over which the cubic's parameter is, closely enough, a cubic of the distance.
    struct Cell
    {
        size_t cubic;
        double length;
        std::array<double, 4> parameters;
    };

    void addCells(size_t cubic, double first, double last, double shortest);
    double wrapped(double distance) const;
    std::pair<const PathCubic &, double> locate(double distance) const;

    std::vector<PathCubic> m_cubics;
    bool m_closed;
    std::vector<double> m_joins = {0};
    std::vector<double> m_details;
    std::vector<Cell> m_cells;
    std::vector<double> m_cellStarts = {0}; // ends with the length
};

} // namespace ClipKit::Internal
