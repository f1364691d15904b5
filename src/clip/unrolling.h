#pragma once

#include "clip/animationclip.h"

namespace ClipKit::Internal {

/// The same motion from 0 to a valid clip's length, in channels that hold beyond their keys. Code
/// that samples at key times needs this, since a cycle's corners and seams are at none of them.
CLIPKIT_CORE_EXPORT Result<AnimationClip> withoutExtrapolation(const AnimationClip &clip);

} // namespace ClipKit::Internal
