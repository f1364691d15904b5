#pragma once

#include "rig/retarget/bonematch.h"
#include "rig/retarget/stance.h"

namespace ClipKit::Internal {

/// Gives one rig the poses of another. Each bone turns away from the common stance as its source
/// does in the rig's space, which folds a bone that the target lacks into its children.
class PoseTransfer
{
public:
    enum class Kind : quint8 { Retarget, Mirror };

    /// `motion` has some of the source's poses, and at least one.
    PoseTransfer(const Rig &target, BoneMatch match, const QList<Pose> &motion, Kind kind);

    Pose operator()(const Pose &source) const;

private:
    /// A way in the source's space, in the target's.
    QVector3D carried(QVector3D way) const;
    static void moveTo(Pose &pose, int node, QVector3D position);
    void placeHips(Pose &pose, const Figure &source) const;

    Pose m_targetRest;
    BoneMatch m_match;
    Kind m_kind;
    Figure m_fromRest;
    Figure m_toRest;
    Stance m_from;
    Stance m_to;
    float m_scale = 1;
    /// The target's nodes that move as their sources do, other than a humanoid's hips.
    QList<int> m_movers;
};

} // namespace ClipKit::Internal
