#pragma once

#include "lowering/loweredclip.h"
#include "playback/body/poseholder.h"
#include "qt3d/reach.h"

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QAbstractSkeleton>
#include <QtCore/QPointer>

namespace ClipKit::Internal {

/// The target behind a SkeletonMapping. Only Qt 3D's back end can pose a skeleton by its joints'
/// indices, so each pose goes to a stock animator, as a clip of one key.
class SkeletonFeed : public QObject, public PoseHolder
{
public:
    /// The channels are joints' locations, rotations and scales, from a clip on that rig. The
    /// skeleton must be in the same scene as `home`. It does nothing more once either has moved.
    SkeletonFeed(Qt3DCore::QAbstractSkeleton *skeleton, Qt3DCore::QNode *home,
                 const QList<Channel> &channels, const Rig &rigOfClip);
    ~SkeletonFeed() override { delete m_animator; }

    static bool takes(const Channel &channel, const Qt3DCore::QAbstractSkeleton &skeleton);
    /// What the feed's rig calls that joint.
    static QString nodeName(int joint) { return QStringLiteral("joint %1").arg(joint); }

private:
    void poseWritten() override;

    /// Null once it is out of reach.
    Qt3DCore::QAbstractSkeleton *m_skeleton;
    Qt3DCore::QNode *m_home;
    NodeWatch m_watch;
    LoweredClip m_pose;
    /// Where each of its channels is in the pose.
    std::vector<size_t> m_firsts;
    QPointer<Qt3DAnimation::QClipAnimator> m_animator;
    QPointer<Qt3DAnimation::QAnimationClip> m_clip;
};

} // namespace ClipKit::Internal
