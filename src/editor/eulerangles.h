#pragma once

#include "curve/rotation.h"
#include "editor/editorglobal.h"

#include <array>

namespace ClipKit::Internal::Editing {

/// Degrees about x, y and z, as QQuaternion::fromEulerAngles() takes them. Qt's own conversions
/// are too coarse to take slopes from, and know nothing of the neighbouring angles.
using Angles = std::array<double, 3>;

CLIPKIT_EDITOR_EXPORT Rotation rotationOf(const Angles &angles);
/// Of all the angles that mean this rotation, the ones closest to `guide`.
CLIPKIT_EDITOR_EXPORT Angles anglesOf(const Rotation &rotation, const Angles &guide);

/// Converts a rate of change at `rotation`, whose angles are `angles`, there and back.
Angles angleSlopes(const Rotation &rotation, const Angles &angles, const Numbers &slopes);
Numbers quaternionSlopes(const Rotation &rotation, const Angles &angles, const Angles &slopes);

} // namespace ClipKit::Internal::Editing
