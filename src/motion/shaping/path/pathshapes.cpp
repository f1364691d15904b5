#include "motion/shaping/path/pathshapes.h"

#include <QtGui/QPainterPath>

#include <algorithm>
#include <numbers>

namespace ClipKit::Internal {
namespace {

PathCubic straightCubic(const Vector3 &from, const Vector3 &to)
{
    const Vector3 third = (to - from) * (1.0 / 3);
    return {from, from + third, to - third, to};
}

/// Points closer than this differ by rounding alone, so the direction between them means nothing.
double roundingDistance(const QList<QVector3D> &points)
{
    double magnitude = 0;
    for (const QVector3D point : points)
        magnitude = std::max(magnitude, Vector3::of(point).length());
    return 5e-7 * magnitude;
}

/// A closed path's first point comes again at the end.
std::vector<Vector3> distinctPoints(const QList<QVector3D> &points, bool closed)
{
    const double rounding = roundingDistance(points);
    std::vector<Vector3> distinct;
    for (const QVector3D point : points) {
        if (distinct.empty() || (Vector3::of(point) - distinct.back()).length() > rounding)
            distinct.push_back(Vector3::of(point));
    }
    if (closed && distinct.size() > 1) {
        if ((distinct.back() - distinct.front()).length() <= rounding)
            distinct.pop_back();
        distinct.push_back(distinct.front());
    }
    return distinct;
}

/// The handle at the point where chord `own` meets chord `other`, pointing the way they run.
///
/// It halves the turn and shrinks beside a shorter chord, as in a centripetal Catmull-Rom spline.
/// Between equal chords its length is the one that draws a circular arc. That is at most 0.4 of
/// the chord, so the curve always advances along it and cannot loop.
Vector3 smoothHandle(const Vector3 &own, const Vector3 &other)
{
    const double turn = own.angleTo(other);
    const double arc = 1 / std::pow(std::cos(std::min(turn, std::numbers::pi / 2) / 4), 2);
    const double hairpin = std::min(1.0, std::numbers::sqrt2 * std::cos(turn / 2));
    const double share = std::min(1.0, 2 / (1 + std::sqrt(own.length() / other.length())));
    const double fullness = std::lerp(std::cos(turn / 2), arc * hairpin, share * share);
    return (own.normalized() + other.normalized()).normalized()
        * (own.length() / 3 * share * fullness);
}

void smoothJoins(std::vector<PathCubic> &cubics, bool closed)
{
    for (size_t i = 0; i + (closed ? 0 : 1) < cubics.size(); ++i) {
        PathCubic &before = cubics[i];
        PathCubic &after = cubics[(i + 1) % cubics.size()];
        const Vector3 arriving = before[3] - before[0];
        const Vector3 leaving = after[3] - after[0];
        before[2] = before[3] - smoothHandle(arriving, leaving);
        after[1] = after[0] + smoothHandle(leaving, arriving);
    }
    // Open ends have no curvature, so the journey starts and ends without a jerk.
    if (!closed && cubics.size() > 1) {
        cubics.front()[1] = (cubics.front()[0] + cubics.front()[2]) * 0.5;
        cubics.back()[2] = (cubics.back()[3] + cubics.back()[1]) * 0.5;
    }
}

std::vector<PathCubic> explicitCubics(const QList<QVector3D> &points, bool closed)
{
    const double rounding = roundingDistance(points);
    const Vector3 first = Vector3::of(points.first());
    std::vector<PathCubic> cubics;
    Vector3 reached = first;
    for (qsizetype i = 1; i + 1 < points.size(); i += 3) {
        const PathCubic cubic{reached, Vector3::of(points[i]), Vector3::of(points[i + 1]),
                              Vector3::of(points[(i + 2) % points.size()])};
        const auto isApart = [&](const Vector3 &p) { return (p - reached).length() > rounding; };
        if (std::any_of(cubic.begin(), cubic.end(), isApart)) {
            cubics.push_back(cubic);
            reached = cubic[3];
        }
    }
    if (closed && (reached - first).length() > rounding)
        cubics.push_back(straightCubic(reached, first));
    else if (closed && !cubics.empty())
        cubics.back()[3] = first;
    return cubics;
}

} // namespace

std::vector<PathCubic> pathCubics(const QList<QVector3D> &points, PathShape shape, bool closed)
{
    if (shape == PathShape::Bezier)
        return explicitCubics(points, closed);
    const std::vector<Vector3> distinct = distinctPoints(points, closed);
    std::vector<PathCubic> cubics;
    for (size_t i = 0; i + 1 < distinct.size(); ++i)
        cubics.push_back(straightCubic(distinct[i], distinct[i + 1]));
    if (shape == PathShape::Smooth)
        smoothJoins(cubics, closed);
    return cubics;
}

} // namespace ClipKit::Internal

QList<QVector3D> ClipKit::bezierPoints(const QPainterPath &path, PathPlane plane, QVector3D origin)
{
    const QVector3D xAxis = plane == PathPlane::YZ ? QVector3D(0, 1, 0) : QVector3D(1, 0, 0);
    const QVector3D yAxis = plane == PathPlane::XY ? QVector3D(0, 1, 0) : QVector3D(0, 0, 1);
    QList<QVector3D> points;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        const QVector3D point = origin + xAxis * float(element.x) + yAxis * float(element.y);
        if (i > 0 && (element.isMoveTo() || element.isLineTo())) {
            const QVector3D from = points.last();
            points << from + (point - from) / 3 << point + (from - point) / 3;
        }
        points.append(point);
    }
    return points;
}
