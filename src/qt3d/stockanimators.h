#pragma once

#include <ClipKit/Global>

#include <Qt3DAnimation/QAbstractClipAnimator>

// What can be done from outside for an animator that is not one of ClipKit's.
namespace ClipKit::Internal {

enum class Change : quint8 {
    Values,
    /// Channels or mappings came, went or moved.
    Layout,
};

/// Those in the same tree that use this clip, blend node or mapper. Qt 3D keeps no such list.
CLIPKIT_QT3D_EXPORT QList<Qt3DAnimation::QAbstractClipAnimator *>
stockAnimatorsUsing(Qt3DCore::QNode *node);

/// Makes them show the node's new state, whether they run or not.
void refreshStockAnimators(Qt3DCore::QNode *node, Change change);

/// For those that have the node by the time that it has a parent: lets them fall idle safely.
void guardComingStockAnimators(Qt3DCore::QNode *node);

/// Whether any blended one is in the same tree.
bool hasStockBlends(Qt3DCore::QNode *node);

} // namespace ClipKit::Internal
