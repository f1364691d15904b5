#pragma once

#include "curve/span.h"

namespace ClipKit::Internal {

/// How often an elastic easing goes to and fro; 0 for any other.
CLIPKIT_CORE_EXPORT double swingsOf(const QEasingCurve &easing);

/// Passes a span on as it is, or, if it is eased, as constant, linear and Bezier spans.
/// `tolerance` is in the span's own units, or radians for a rotation.
CLIPKIT_CORE_EXPORT void bakeEasing(const Span &span, double tolerance, const SpanSink &sink);

/// Replaces a linear slerp by spans whose parts can be evaluated alone and then normalised.
/// Other spans pass unchanged. `tolerance` is in radians.
CLIPKIT_CORE_EXPORT void bakeSlerp(const Span &span, double tolerance, const SpanSink &sink);

/// Fits such spans to any rotation span. Their quaternions stay close to unit length.
void bakeComponents(const Span &span, double tolerance, const SpanSink &sink);

} // namespace ClipKit::Internal
