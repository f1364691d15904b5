#pragma once

#include <Qt3DAnimation/QAbstractClipAnimator>

// Without an animation aspect Qt 3D plays nothing and says nothing, and it has no way to ask.
// These warn at the culprit's line unless an aspect soon shows itself, once for a whole scene.
namespace ClipKit::Qml {

/// A stock animator is started at its end, and should finish.
void checkForAnimationAspect(Qt3DCore::QNode *culprit);

/// Cheaper, for an animator that has just started: the aspect should give its clip a duration.
void checkThatAspectPlays(Qt3DAnimation::QAbstractClipAnimator *culprit);

} // namespace ClipKit::Qml
