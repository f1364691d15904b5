#pragma once

#include "curve/segment.h"

namespace ClipKit::Internal {

enum class TimeSlack : quint8 {
    TwoFloatSteps,
    /// For a quaternion, which leaves its path if its components are not equally late.
    None,
};

/// Whether Qt 3D, given these handle times, plays a Bezier segment within `tolerance` at every
/// moment, give or take the slack.
///
/// Its solver goes wrong in bands too narrow to find by sampling, so this bounds the error from
/// the coefficients instead. It may say no to a segment that would just have passed.
bool solverFollows(const Segment &segment, float outTime, float inTime, double tolerance,
                   TimeSlack slack);

} // namespace ClipKit::Internal
