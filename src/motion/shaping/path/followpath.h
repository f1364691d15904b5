#pragma once

#include <ClipKit/AnimationClip>

QT_FORWARD_DECLARE_CLASS(QPainterPath)

namespace ClipKit {

enum class PathShape : quint8 {
    Smooth, ///< A spline through the points. Points spread evenly round a circle give that circle.
    Bezier, ///< A point, then two control points and a point for each cubic.
    Polyline, ///< Straight lines.
};

/// The two axes that the x and y of a flat path lie along.
enum class PathPlane : quint8 { XY, XZ, YZ };

/// A journey along a path. Progress is measured by arc length.
struct PathMotion
{
    QList<QVector3D> points = {};
    PathShape shape = PathShape::Smooth;
    /// Returns to the first point, which need not be given twice.
    bool closed = false;

    double startTime = 0;
    double endTime = 1;
    /// Where it overshoots, the journey goes on round a closed path, or straight on off an open
    /// one.
    QEasingCurve easing = {};

    /// Faces along the path.
    bool orient = true;
    /// The object's own axes. The defaults are a camera's.
    QVector3D forward = {0, 0, -1};
    QVector3D up = {0, 1, 0};
    /// Which way is up in the scene; the same as `up` unless set.
    std::optional<QVector3D> worldUp = {};
    /// Faces the point this much further along the path, in the path's own units.
    double lookAhead = 0;
    /// Faces this point instead, whatever `orient` says.
    std::optional<QVector3D> lookAt = {};
    /// Leans into turns: at 1, as an aircraft would at the mean speed, if the unit is a metre.
    double banking = 0;

    QString node = {};
    Tolerance tolerance = {};

    bool operator==(const PathMotion &) const = default;
};

/// A clip with a "Location" channel and, if the motion faces anything, a "Rotation" channel.
CLIPKIT_CORE_EXPORT Result<AnimationClip> followPath(const PathMotion &motion);

/// A flat path as points for PathShape::Bezier. Straight lines bridge the gaps between its parts.
CLIPKIT_CORE_EXPORT QList<QVector3D> bezierPoints(const QPainterPath &path, PathPlane plane,
                                                  QVector3D origin = {});

} // namespace ClipKit
