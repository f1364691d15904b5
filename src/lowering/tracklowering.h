#pragma once

#include "curve/track.h"
#include "lowering/curvelowering.h"

namespace ClipKit::Internal {

/// One list of keys per component; none if extrapolation would take too many keys.
using LoweredKeys = QList<QList<LoweredKey>>;

/// For a component that Qt 3D evaluates on its own. A rotation is right once normalised.
LoweredKeys lowerSeparately(const Track &track, double length, double tolerance,
                            CurveLowering::Range range);

/// For a rotation that Qt 3D will slerp. None, too, if it would get that wrong.
LoweredKeys lowerForSlerp(const Track &track, double length, double tolerance);

} // namespace ClipKit::Internal
