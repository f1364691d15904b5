#pragma once

#include "clip/tolerance.h"
#include "curve/fit.h"
#include "motion/timeline/score.h"

namespace ClipKit::Qml {

/// For a course that reaches these values of one cell.
double courseTolerance(const QList<Internal::Numbers> &values, Tolerance tolerance);

/// Spans that follow a function from 0 to `duration`, and end on its very last value.
std::vector<Internal::Span> fittedSpans(const Internal::Function &function,
                                        Internal::Ticks duration, double resolution,
                                        double tolerance);

/// The same for evenly spaced samples. Neighbours further apart than `jump` are not joined.
std::vector<Internal::Span> spansThroughSamples(const QList<double> &samples,
                                                Internal::Ticks duration, double jump,
                                                Tolerance tolerance);

/// Gives the very same course for the same question, so that loops are seen to be alike.
Internal::Planner remembering(Internal::Planner planner);

} // namespace ClipKit::Qml
