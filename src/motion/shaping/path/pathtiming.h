#pragma once

#include "motion/shaping/path/pathcurve.h"

namespace ClipKit::Internal {

/// A stretch of time that is spent on one leg of the path.
struct PathVisit
{
    qint64 leg = 0;
    double start = 0;
    double end = 0;
    /// What has to be added to the distance at either end, because its time was rounded.
    double startCorrection = 0;
    double endCorrection = 0;
};

/// Where on the path the journey is at each time.
class PathTiming
{
public:
    PathTiming(const PathCurve &curve, const PathMotion &motion);

    /// In order, from the start to the end. Empty if the easing goes round too many times.
    std::vector<PathVisit> visits() const;

    /// Stays `margin` clear of the leg's ends, so that a corner is seen from this side of it.
    double distanceAt(double time, const PathVisit &visit, double margin = 0) const;

    /// The widest gap between samples that misses no swing of the easing; 0 if there is none.
    double resolution() const;

private:
    double easedDistance(double time) const;
    double timeOfCrossing(double distance, double early, double late) const;

    const PathCurve &m_curve;
    QEasingCurve m_easing;
    double m_start;
    double m_end;
};

} // namespace ClipKit::Internal
