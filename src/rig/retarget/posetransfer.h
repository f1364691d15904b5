#pragma once

#include "rig/posebinding.h"
#include "rig/retarget/bonematch.h"
#include "rig/retarget/stance.h"

namespace ClipKit::Internal {

/// Gives one rig the poses of another. Each bone turns away from the common stance as its source
/// does in the rig's space, which folds a bone that the target lacks into its children.
class PoseTransfer
{
public:
    /// `motion` has some of the source's poses, and at least one.
    PoseTransfer(const Rig &target, BoneMatch match, const QList<Pose> &motion);

    Pose operator()(const Pose &source) const;
    /// Whether what this channel of the source does has any say in the target's poses.
    bool passesOn(const PoseBinding::Drive &drive) const;

private:
    void findTravellers(const QList<Pose> &motion);
    /// A way in the source's space, in the target's.
    QVector3D carried(QVector3D way) const;
    void placeHips(Pose &pose, const Figure &source) const;

    Rig m_sourceRig;
    Pose m_targetRest;
    BoneMatch m_match;
    Figure m_fromRest;
    Figure m_toRest;
    Stance m_from;
    Stance m_to;
    float m_scale = 1;
    /// The target's nodes that move as their sources do. In a humanoid they are above the hips.
    QList<int> m_movers;
    /// By the source's node: whether it, or one below it, has a match.
    QList<bool> m_leadsToMatch;
};

} // namespace ClipKit::Internal
