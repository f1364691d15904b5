#pragma once

#include "clip/tolerance.h"
#include "curve/fit.h"
#include "motion/timeline/score.h"

namespace ClipKit::Internal {

/// For a course that reaches these values of one cell.
double courseTolerance(const QList<Numbers> &values, Tolerance tolerance);

/// Spans that follow a function from 0 to `duration`, and end on its very last value.
std::vector<Span> fittedSpans(const Function &function, Ticks duration, double resolution,
                              double tolerance);

/// The same for evenly spaced samples. Neighbours further apart than `jump` are not joined.
std::vector<Span> spansThroughSamples(const QList<double> &samples, Ticks duration, double jump,
                                      Tolerance tolerance);

/// Gives the very same course for the same question, so that loops are seen to be alike.
Planner remembering(Planner planner);

} // namespace ClipKit::Internal
