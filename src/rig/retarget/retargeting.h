#pragma once

#include "clip/sharedwork.h"
#include "rig/retarget/retarget.h"

namespace ClipKit::Internal {

/// mirrored() if `mirror`, and then retargeted() if there is a target, with the warnings of both.
/// It is shared with others who ask the same.
CLIPKIT_CORE_EXPORT Shared<AnimationClip> sharedRetargeted(const AnimationClip &clip, bool mirror,
                                                           const std::optional<Rig> &target,
                                                           const BoneNames &corrections);

/// For a warning: "Rotation of Jaw, Eye_L; Location of Tail".
QString listOfChannels(const QList<Channel> &channels);

} // namespace ClipKit::Internal
