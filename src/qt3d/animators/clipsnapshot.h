#pragma once

#include "qt3d/reach.h"

#include <Qt3DAnimation/QAbstractClipBlendNode>
#include <Qt3DAnimation/QAnimationClip>

#include <QtCore/QPointer>

#include <memory>

namespace ClipKit {
class AnimationClip;
}

namespace ClipKit::Internal {

/// A copy of a clip that never changes. It is deleted with its last user, or with its parent.
using ClipSnapshot = std::shared_ptr<const QPointer<Qt3DAnimation::QAbstractAnimationClip>>;

/// `home` becomes the parent; if that is the clip itself, its snapshots are shared. `data` takes
/// the place of the clip's own, if it is valid.
ClipSnapshot snapshotOf(Qt3DAnimation::QAbstractAnimationClip *clip, Qt3DCore::QNode *home,
                        Qt3DAnimation::QAnimationClipData data = {});

/// A blend tree as Qt 3D can play it.
///
/// Qt 3D lays a tree out while it is loading the clips, on another thread, and does so again a
/// frame late. It follows missing inputs, and writes to shared nodes from parallel jobs. So each
/// animator plays a complete copy of its own, on snapshots that were loaded a frame before.
class TreeSnapshot : public QObject
{
    Q_OBJECT

public:
    /// If `naming` is given, channels are named as they are in that clip. `onLoss` is called when
    /// the copy can no longer be played.
    TreeSnapshot(Qt3DCore::QNode *tree, Qt3DCore::QNode *animator, const AnimationClip *naming,
                 const std::function<void()> &onLoss);
    ~TreeSnapshot() override;

    /// Null if the tree has nothing to play.
    Qt3DAnimation::QAbstractClipBlendNode *root() const { return m_root; }

Q_SIGNALS:
    void factorChanged();

private:
    using ClipsData = QHash<const QObject *, Qt3DAnimation::QAnimationClipData>;

    Qt3DAnimation::QAbstractClipBlendNode *copy(Qt3DCore::QNode *node, const ClipsData &data);

    NodeWatch m_watch;
    Qt3DCore::QNode *m_animator;
    QPointer<Qt3DCore::QNode> m_group;
    QHash<Qt3DCore::QNode *, Qt3DAnimation::QAbstractClipBlendNode *> m_copies;
    QList<ClipSnapshot> m_clips;
    Qt3DAnimation::QAbstractClipBlendNode *m_root = nullptr;
};

} // namespace ClipKit::Internal
