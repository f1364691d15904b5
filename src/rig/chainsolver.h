#pragma once

#include "rig/pose.h"

#include <limits>
#include <random>

namespace ClipKit::Internal {

/// Inverse kinematics for any number of joints, by damped least squares. It keeps its last
/// solution.
class ChainSolver
{
public:
    /// One way for a node to turn. A node has one or three in a row.
    struct Axis
    {
        int node;
        /// A unit vector in the node's own space.
        QVector3D direction;
        /// A hinge counts from rest, and the three axes of a ball joint from what is animated.
        bool isHinge = false;
        /// In radians.
        double minimum = -std::numeric_limits<double>::infinity();
        double maximum = std::numeric_limits<double>::infinity();
    };
    struct Goal
    {
        QVector3D position;
        std::optional<QQuaternion> rotation;
    };

    /// From the root down, and all at or above the tip.
    void setChain(std::vector<Axis> axes, int tip);
    /// It will start from the animated pose.
    void stop() { m_solution.clear(); }
    /// Returns whether more time would change the result.
    bool solve(Pose &pose, const Goal &goal, double weight, double seconds);

private:
    using Angles = std::vector<double>;
    class Problem;

    /// Looks for a better solution that lies beyond a limit or a dead point.
    void search(Problem &problem, int tries, double margin);
    void show(Pose &pose, double weight) const;

    std::vector<Axis> m_axes;
    int m_tip = -1;
    Angles m_solution;
    double m_miss = 0;
    /// It follows the solution, at a speed that the eye can follow.
    Angles m_shown;
    /// As the root's parent saw it.
    Goal m_goal;
    /// Those that have been made since the goal last moved.
    int m_tries = 0;
    std::minstd_rand m_random; // NOLINT(cert-msc32-c,cert-msc51-cpp): runs are to be alike
};

} // namespace ClipKit::Internal
