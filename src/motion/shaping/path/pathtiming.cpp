#include "motion/shaping/path/pathtiming.h"

#include "curve/numbers.h"
#include "curve/segment.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

// An easing is taken to go one way only within each of this many steps.
constexpr int EasingSteps = 512;
constexpr qint64 MostLaps = 100;

} // namespace

PathTiming::PathTiming(const PathCurve &curve, const PathMotion &motion)
    : m_curve(curve),
      m_easing(motion.easing),
      m_start(keyTimeNear(motion.startTime)),
      m_end(keyTimeNear(motion.endTime))
{
}

double PathTiming::easedDistance(double time) const
{
    const double progress = std::clamp((time - m_start) / (m_end - m_start), 0.0, 1.0);
    // Some easings miss their ends, but the journey must not.
    const bool atEnd = progress == 0 || progress == 1;
    return m_curve.length() * (atEnd ? progress : easedProgress(m_easing, progress));
}

double PathTiming::timeOfCrossing(double distance, double early, double late) const
{
    const bool rises = easedDistance(late) > easedDistance(early);
    for (int i = 0; i < 48 && float(early) != float(late); ++i) {
        const double middle = (early + late) / 2;
        ((easedDistance(middle) < distance) == rises ? early : late) = middle;
    }
    return keyTimeNear(late);
}

std::vector<PathVisit> PathTiming::visits() const
{
    // The path's very end belongs to its last leg.
    const auto legOf = [this](double distance) {
        return distance == m_curve.length() ? m_curve.legCount() - 1 : m_curve.legAt(distance);
    };
    std::vector<PathVisit> visits;
    PathVisit visit{.leg = 0, .start = m_start};
    qint64 crossings = 0;
    for (int step = 0; step < EasingSteps; ++step) {
        const double early = std::lerp(m_start, m_end, double(step) / EasingSteps);
        const double late = std::lerp(m_start, m_end, double(step + 1) / EasingSteps);
        const double distance = easedDistance(late);
        if (std::isnan(distance) || std::abs(distance) > MostLaps * m_curve.length())
            return {};
        for (const qint64 goal = legOf(distance); visit.leg != goal;) {
            if (++crossings > MostLaps * m_curve.legCount())
                return {};
            const qint64 next = visit.leg + (goal > visit.leg ? 1 : -1);
            const double join = m_curve.legStart(std::max(visit.leg, next));
            visit.end = std::max(visit.start, timeOfCrossing(join, early, late));
            visit.endCorrection = join - easedDistance(visit.end);
            // More than rounding means that the easing itself jumps here.
            if (std::abs(visit.endCorrection) > 1e-4 * m_curve.length())
                visit.endCorrection = 0;
            if (visit.end > visit.start)
                visits.push_back(visit);
            visit = {.leg = next, .start = visit.end, .startCorrection = visit.endCorrection};
        }
    }
    visit.end = m_end;
    if (visit.end > visit.start)
        visits.push_back(visit);
    visits.front().startCorrection = 0;
    visits.back().endCorrection = 0;
    return visits;
}

double PathTiming::distanceAt(double time, const PathVisit &visit, double margin) const
{
    const double fraction = (time - visit.start) / (visit.end - visit.start);
    const double distance =
        easedDistance(time) + std::lerp(visit.startCorrection, visit.endCorrection, fraction);
    const double first = m_curve.legStart(visit.leg);
    const double last = m_curve.legStart(visit.leg + 1);
    if (distance < first - margin || distance > last + margin)
        return distance; // a swing too brief to count as a visit
    return std::max(first + margin, std::min(distance, last - margin));
}

double PathTiming::resolution() const
{
    return m_easing.type() == QEasingCurve::Linear ? 0 : (m_end - m_start) / EasingSteps;
}

} // namespace ClipKit::Internal
