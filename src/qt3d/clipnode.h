#pragma once

#include <ClipKit/AnimationClip>

#include <Qt3DAnimation/QAnimationClip>

namespace ClipKit {

/// A node for QClipAnimator::setClip(). Null on errors. Its clipData() is filled in only once one
/// of Qt 3D's own animators or blend nodes takes it.
CLIPKIT_QT3D_EXPORT Result<Qt3DAnimation::QAnimationClip *>
createClip(const AnimationClip &clip, Qt3DCore::QNode *parent = nullptr);

/// Gives a node a new clip, and sees to it that its animators show that, running or stopped;
/// QAnimationClip::setClipData() alone does not. On errors the node stays as it was.
CLIPKIT_QT3D_EXPORT Diagnostics updateClip(Qt3DAnimation::QAnimationClip &node,
                                           const AnimationClip &clip);

} // namespace ClipKit
