#pragma once

#include <ClipKit/Global>

#include <Qt3DAnimation/QAbstractAnimationClip>
#include <Qt3DAnimation/QAbstractClipAnimator>
#include <Qt3DAnimation/QAbstractClipBlendNode>

namespace ClipKit::Internal {

/// None unless it is a BlendedClipAnimator.
CLIPKIT_QT3D_EXPORT QList<Qt3DAnimation::QAbstractClipBlendNode *>
blendNodesOf(const Qt3DAnimation::QAbstractClipAnimator *animator);

/// The one clip of a ClipAnimator, or those in a BlendedClipAnimator's tree.
CLIPKIT_QT3D_EXPORT QList<Qt3DAnimation::QAbstractAnimationClip *>
clipsOf(const Qt3DAnimation::QAbstractClipAnimator *animator);

/// The top of the tree that a node is in.
inline Qt3DCore::QNode *rootOf(Qt3DCore::QNode *node)
{
    while (node->parentNode())
        node = node->parentNode();
    return node;
}

enum class Lookup : quint8 {
    Fresh,
    /// May miss animators made during this turn of the event loop, and is cheap to repeat.
    OncePerTurn,
};

/// The animators in the same tree that use this clip or mapper. Qt 3D keeps no such list.
CLIPKIT_QT3D_EXPORT QList<Qt3DAnimation::QAbstractClipAnimator *>
animatorsUsing(Qt3DCore::QNode *clipOrMapper, Lookup lookup);

/// Keeps one of our own helper animators out of animatorsUsing().
void hideFromLookup(Qt3DAnimation::QAbstractClipAnimator *animator);

} // namespace ClipKit::Internal
