#pragma once

#include "rig/model.h"
#include "rig/posebinding.h"

#include <functional>

namespace ClipKit::Internal {

/// What it means for other motion to stay within a distance of a clip's. It has to hold, at and
/// between keys, for every node and for the points round it: as far as a sixtieth of the rig's
/// size, or as its mesh or its bone's end reaches where that is further.
class CLIPKIT_CORE_EXPORT MotionBound
{
public:
    /// The clip is valid and has a rig. The model may be null; its nodes go by their names.
    MotionBound(const AnimationClip &clip, const Model &model);

    const PoseBinding &binding() const { return m_binding; }

    /// How far an error of one unit, or radian, in this channel can move a point. 0 for weights.
    double leverOf(const PoseBinding::Drive &drive) const;
    /// A distance says nothing of a node that it would let turn right round. That may carry more
    /// than is known here, so its channels keep the tolerances that a clip without a rig has.
    bool isHeldBy(double distance, const PoseBinding::Drive &drive) const;
    /// The animated nodes on the longest chain through a node, whose errors can add up.
    int chainThrough(int node) const { return m_nodes[size_t(node)].chain; }

    /// For other motion that has keys where the clip has none.
    void addCorners(const QList<float> &times);
    /// By node, how far these poses of the rig take any of its points from where the clip has it.
    /// They are asked for in order of time. `roughly` looks only at the keys.
    std::vector<double> straysOf(const std::function<Pose(double seconds)> &poseAt,
                                 bool roughly = false) const;
    double worstStrayOf(const std::function<Pose(double seconds)> &poseAt) const;
    /// The share of a distance that worstStrayOf() may use. The rest is for between its times.
    static constexpr double Margin = 0.95;

private:
    /// Each figure is the most that it gets in the clip.
    struct Node
    {
        /// Of the points round it, along its own axes and in its own units.
        QVector3D radii;
        /// In the rig's space: the lengths of its axes, and the ways to its parent and to the
        /// furthest point that it carries.
        QVector3D stretches;
        float boneLength = 0;
        double reach = 0;
        double scale = 1;
        double parentScale = 1;
        int chain = 0;
    };

    void sampleExactly(int fewestSteps);
    void measure();
    void findRadii(const Model &model);
    void findLevers();
    void countChains();
    const Affine &exact(qsizetype time, int node) const
    {
        return m_exact[size_t(time) * m_nodes.size() + size_t(node)];
    }

    Rig m_rig;
    PoseBinding m_binding;
    QList<float> m_corners;
    QList<float> m_times;
    std::vector<Node> m_nodes;
    /// In the rig's space, by time and node.
    std::vector<Affine> m_exact;
};

/// The diagonal of the box round the scene's nodes and the ends of their bones.
CLIPKIT_CORE_EXPORT double rigSizeOf(const Pose &pose);

} // namespace ClipKit::Internal
