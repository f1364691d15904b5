#pragma once

#include "rig/model.h"

namespace ClipKit::Internal {

/// Reduces those of the `chosen` channels that move the nodes of a valid clip's rig, to linear keys
/// that keep the MotionBound of `tolerance.absolute`. By channel; the others are left empty.
QList<std::optional<Channel>> reducedOnRig(const AnimationClip &clip, const QList<bool> &chosen,
                                           Tolerance tolerance, const Model &model);

} // namespace ClipKit::Internal
