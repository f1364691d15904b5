#pragma once

#include "motion/shaping/path/followpath.h"
#include "motion/shaping/path/vector3.h"

#include <array>
#include <vector>

namespace ClipKit::Internal {

/// A cubic Bezier's control points.
using PathCubic = std::array<Vector3, 4>;

/// The cubics that the points stand for, leaving out any of no length. The number of points must
/// suit the shape.
std::vector<PathCubic> pathCubics(const QList<QVector3D> &points, PathShape shape, bool closed);

} // namespace ClipKit::Internal
