#pragma once

#include <ClipKit/Global>

#include <Qt3DAnimation/QAbstractAnimationClip>
#include <Qt3DAnimation/QAbstractClipAnimator>
#include <Qt3DAnimation/QAbstractClipBlendNode>

// What an animator was given. ClipKit's own give their base class nothing, so ask them through
// these.
namespace ClipKit::Internal {

class NodeWatch;

/// Its clip, or the root of its blend tree.
CLIPKIT_QT3D_EXPORT Qt3DCore::QNode *sourceOf(const Qt3DAnimation::QAbstractClipAnimator *animator);
CLIPKIT_QT3D_EXPORT Qt3DAnimation::QChannelMapper *
mapperOf(const Qt3DAnimation::QAbstractClipAnimator *animator);

/// Those that it is a component of, or else the one that it is a child of.
CLIPKIT_QT3D_EXPORT QList<Qt3DCore::QEntity *>
entitiesOf(const Qt3DAnimation::QAbstractClipAnimator *animator);

/// A blend's two inputs or a leaf's clip, any of which may be null.
CLIPKIT_QT3D_EXPORT QList<Qt3DCore::QNode *> inputsOf(const Qt3DCore::QNode *node);
/// The source and all below it, each once.
QList<Qt3DCore::QNode *> nodesOf(Qt3DCore::QNode *source);
CLIPKIT_QT3D_EXPORT QList<Qt3DAnimation::QAbstractAnimationClip *> clipsOf(Qt3DCore::QNode *source);

/// Makes it a change when a node of a blend tree gets another input, or a clip other contents.
CLIPKIT_QT3D_EXPORT void watchSource(Qt3DCore::QNode *source, NodeWatch &watch);

} // namespace ClipKit::Internal
