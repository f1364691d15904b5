#pragma once

#include "playback/mixing/frame.h"
#include "rig/pose.h"

namespace ClipKit::Internal {

/// A move, and then a turn about y: a step over the ground, or a place on it.
struct Stride
{
    double x = 0;
    double y = 0;
    double z = 0;
    double angle = 0; // in radians

    /// This, and from there the next.
    Stride then(const Stride &next) const;
    Stride inverse() const;
    Stride repeated(qint64 times) const;
    /// For blending.
    Stride operator*(double weight) const
    {
        return {x * weight, y * weight, z * weight, angle * weight};
    }
    Stride operator+(const Stride &o) const { return {x + o.x, y + o.y, z + o.z, angle + o.angle}; }

    QVector3D translation() const { return {float(x), float(y), float(z)}; }
    QQuaternion rotation() const;

    bool operator==(const Stride &) const = default;
};

/// Where in a frame the node is whose motion is the root motion.
struct RootTrack
{
    /// The node's translation and rotation, where a clip has them.
    std::array<std::optional<uint32_t>, 3> translation = {};
    std::optional<uint32_t> turn = {};
    bool isVertical = false;

    /// Takes what lies above the node to be at rest. Without this there is nothing above it.
    void setRig(const Rig &rig, int node);

    /// The node's place on the ground and its heading.
    Stride placeIn(const Frame &frame) const;
    /// Puts the node at the origin, heading as it does at rest.
    void takeOutOf(Frame &frame) const;

private:
    Placement localIn(const Frame &frame) const;

    Placement m_rest;
    Affine m_parent;
    Affine m_intoParent;
    QQuaternion m_parentRotation;
};

} // namespace ClipKit::Internal
