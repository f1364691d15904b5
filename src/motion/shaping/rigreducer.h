#pragma once

#include "clip/animationclip.h"

#include <functional>

namespace ClipKit::Internal {

/// Gives a channel fewer keys, within a tolerance in its own units, or in radians.
using ChannelReducer = std::function<Channel(const Channel &, double tolerance)>;

/// Reduces the channels that move the nodes of a valid clip's rig, so that no node strays further
/// than `distance` in the rig's space. By channel; the others are left empty.
QList<std::optional<Channel>> reducedOnRig(const AnimationClip &clip, double distance,
                                           const ChannelReducer &reduce);

} // namespace ClipKit::Internal
