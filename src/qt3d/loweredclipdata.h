#pragma once

#include "lowering/loweredclip.h"

#include <Qt3DAnimation/QAnimationClipData>

namespace ClipKit::Internal {

/// Field for field, so that unlike QAnimationClipData's own, its == misses nothing.
LoweredClip toLoweredClip(const Qt3DAnimation::QAnimationClipData &data);
Qt3DAnimation::QAnimationClipData fromLoweredClip(const LoweredClip &clip);

} // namespace ClipKit::Internal
