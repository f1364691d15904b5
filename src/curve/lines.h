#pragma once

#include "curve/span.h"

namespace ClipKit::Internal {

/// Hears where each line ends. The first starts where the span does.
using LineSink = std::function<void(double time, const Numbers &value)>;

/// The widest turn, in radians, over which blending two quaternions and normalising stays within
/// `tolerance` of their slerp.
CLIPKIT_CORE_EXPORT double widestChord(double tolerance);

/// Follows a span that has no easing with straight lines, whose error is bounded in closed form.
/// A rotation's lines join unit quaternions, and turn by at most `widestTurn` each. A slerp is only
/// cut up; any other is within `tolerance` radians of the lines once they are normalised.
CLIPKIT_CORE_EXPORT void followWithLines(const Span &span, double tolerance, const LineSink &sink,
                                         double widestTurn = 3);

} // namespace ClipKit::Internal
