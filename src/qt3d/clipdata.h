#pragma once

#include <ClipKit/AnimationClip>

#include <Qt3DAnimation/QAnimationClipData>

namespace ClipKit {

/// Data on which Qt 3D's animators play what valueAt() says, within the clip's tolerance.
/// Keys that Qt 3D plays correctly pass through; the rest are rewritten.
CLIPKIT_QT3D_EXPORT Result<Qt3DAnimation::QAnimationClipData> toClipData(const AnimationClip &clip);

/// The clip that the data stands for, whether or not Qt 3D would play it so.
CLIPKIT_QT3D_EXPORT Result<AnimationClip>
fromClipData(const Qt3DAnimation::QAnimationClipData &data);

} // namespace ClipKit
