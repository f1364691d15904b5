#pragma once

#include "clip/sharedwork.h"
#include "rig/model.h"

namespace ClipKit::Internal {

/// simplified() for the channels that chooseChannels() gives, shared with others who ask the same.
CLIPKIT_CORE_EXPORT Shared<AnimationClip> sharedSimplified(const AnimationClip &clip,
                                                           Tolerance tolerance, const Model &model,
                                                           const QString &channel,
                                                           const QString &node);

} // namespace ClipKit::Internal
