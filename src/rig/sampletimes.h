#pragma once

#include "rig/posebinding.h"

namespace ClipKit::Internal {

/// The times between which a valid clip's poses change smoothly: 0, its length, those of its keys,
/// and the float before each jump. It does not see extrapolation.
CLIPKIT_CORE_EXPORT QList<float> cornerTimesOf(const PoseBinding &binding);

/// With each gap cut evenly into at least `fewestSteps`, none much longer than `longestStep`,
/// but into no more than `mostSteps`.
CLIPKIT_CORE_EXPORT QList<float> subdivided(const QList<float> &times, double longestStep,
                                            int fewestSteps, int mostSteps);

} // namespace ClipKit::Internal
