#pragma once

#include "curve/span.h"

namespace ClipKit::Internal {

/// How often an elastic easing goes to and fro; 0 for any other.
CLIPKIT_CORE_EXPORT double swingsOf(const QEasingCurve &easing);

/// Passes a span on as it is, or, if it is eased, as constant, linear and Bezier spans.
/// `tolerance` is in the span's own units, or radians for a rotation.
CLIPKIT_CORE_EXPORT void bakeEasing(const Span &span, double tolerance, const SpanSink &sink);

/// A linear slerp between unit quaternions, the short way. Other spans pass unchanged.
CLIPKIT_CORE_EXPORT Span withUnitEnds(const Span &span);

/// Replaces a linear slerp by spans whose parts can be evaluated alone and then normalised:
/// straight ones if about `mostChords` will do, and otherwise fewer cubics. Other spans pass
/// unchanged. `tolerance` is in radians.
CLIPKIT_CORE_EXPORT void bakeSlerp(const Span &span, double tolerance, const SpanSink &sink,
                                   int mostChords = 1);

/// Fits such spans to any rotation span. Their quaternions stay close to unit length.
void bakeComponents(const Span &span, double tolerance, const SpanSink &sink);

} // namespace ClipKit::Internal
