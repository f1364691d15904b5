#pragma once

#include "rig/anatomy.h"
#include "rig/spaces.h"

namespace ClipKit::Internal {

/// A limb as a pose has it, seen from the upper bone's parent. There its turns are rigid, whatever
/// scales lie above.
class LimbPose
{
public:
    LimbPose(const Pose &pose, const Anatomy::Limb &limb);

    QVector3D root() const { return m_upper.translation(); }
    const Affine &tip() const { return m_tip; }
    float length() const { return m_first + m_second; }

    /// Turns the two bones in the pose that it was made of. Returns how that has turned the tip.
    QQuaternion reach(Pose &pose, QVector3D goal, std::optional<QVector3D> pole = {},
                      double weight = 1) const;
    /// Follows that, and turns the tip further. `carried` is what it returned, and `wanted` is to
    /// be all of the tip's turn.
    void turnTip(Pose &pose, const QQuaternion &carried, const QQuaternion &wanted) const;

private:
    const Anatomy::Limb &m_limb;
    Affine m_upper;
    Affine m_aboveLower;
    Affine m_aboveTip;
    Affine m_tip;
    QVector3D m_knee;
    float m_first = 0;
    float m_second = 0;
};

} // namespace ClipKit::Internal
