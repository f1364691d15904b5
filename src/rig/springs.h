#pragma once

#include "rig/model.h"

namespace ClipKit::Internal {

/// A joint for `top` and for each node below it, with the settings of `like`. The last of a chain
/// has a tail of 0.07, as in VRM 0.
CLIPKIT_CORE_EXPORT QList<Model::SpringJoint> springJointsFrom(const Rig &rig, int top,
                                                               Model::SpringJoint like);

/// VRM's springs. Their settings only mean something at one frame rate, so they always take sixty
/// steps a second, and frames in between are interpolated.
class CLIPKIT_CORE_EXPORT Springs
{
public:
    /// They swing on, if they are the same nodes as before.
    void setJoints(const Rig &rig, const QList<Model::SpringJoint> &joints,
                   const QList<Model::Collider> &colliders = {});
    /// They will start from the animated pose.
    void stop() { m_tails.clear(); }
    /// Returns whether more time would change the result.
    bool swing(Pose &pose, const Affine &scene, double seconds, double weight = 1);

private:
    struct Joint : Model::SpringJoint
    {
        /// The nearest joint above it, or -1.
        int above = -1;
        /// These are among the anchors: the parent of its chain, and its center or -1.
        size_t anchor = 0;
        int centerAnchor = -1;
        /// As animated, from the space of that joint or anchor.
        Affine local = {};
    };
    /// In the scene's space, or else in the center's.
    struct Tail
    {
        QVector3D now;
        QVector3D before;
        /// What it adds to the node's animated rotation, before the node's scale.
        QQuaternion swing;
    };

    bool hasJumped(const std::vector<Affine> &anchors, double seconds, float size);
    void carryTo(const std::vector<Affine> &anchors);
    /// With the anchors that share of the way from the last frame's to these.
    void step(std::vector<Tail> &tails, const std::vector<Affine> &anchors, float share,
              float unit);
    QVector3D collided(const Joint &joint, QVector3D head, QVector3D tail, float unit) const;

    std::vector<Joint> m_joints;
    /// Their nodes are indices of anchors.
    QList<Model::Collider> m_colliders;
    /// The nodes that drive them; -1 is the model.
    QList<int> m_anchorNodes;
    float m_rigSize = 0;

    /// As of the last step.
    std::vector<Tail> m_tails;
    /// As of the last frame that took time.
    std::vector<Affine> m_anchors;
    std::vector<QVector3D> m_speeds;
    std::vector<QQuaternion> m_shown;
    /// Since the last step, in steps.
    double m_phase = 0;
    int m_calmSteps = 0;

    // Room to work in.
    std::vector<Affine> m_between;
    std::vector<Affine> m_worlds;
    std::vector<QVector3D> m_scales;
};

} // namespace ClipKit::Internal
