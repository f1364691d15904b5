#pragma once

#include "playback/steps/frame.h"
#include "rig/pose.h"

#include <functional>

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
struct CLIPKIT_CORE_EXPORT RootTrack
{
    struct Place
    {
        Stride onGround;
        /// Nearly upside down, where the least wobble turns its heading right round.
        bool isUpturned = false;
    };

    /// The node's translation and rotation, where a clip has them.
    std::array<std::optional<uint32_t>, 3> translation = {};
    std::optional<uint32_t> turn = {};
    bool isVertical = false;
    bool isTurning = true;

    /// Takes what lies above the node to be at rest. Without this there is nothing above it.
    void setRig(const Rig &rig, int node);
    Runs runs() const;

    Place placeIn(const float *frame) const;
    void takeOutOf(float *frame, const Stride &place) const;

private:
    Placement localIn(const float *frame) const;

    Placement m_rest;
    Affine m_parent;
    Affine m_intoParent;
    QQuaternion m_parentRotation;
};

/// The way of a clip's root over the ground.
class RootPath
{
public:
    RootPath(double length, std::function<RootTrack::Place(double)> sample, const RootTrack &track);

    const RootTrack &track() const { return m_track; }
    /// While the root is upturned, its heading goes evenly from the one before to the one after.
    Stride at(double time);
    /// From one time to another that is that many loops later.
    Stride between(double start, double end, qint64 loops);

private:
    struct Heading
    {
        double time = -1;
        std::optional<double> angle = {};
    };

    /// Where the root is last or next upright. It has no angle if that is never.
    Heading uprightFrom(double time, double step) const;

    double m_length;
    std::function<RootTrack::Place(double)> m_sample;
    const RootTrack &m_track;
    std::pair<double, Stride> m_latest = {-1, {}};
    // The ends of the latest upturned stretch.
    Heading m_before;
    Heading m_after;
    Stride m_loop;
};

} // namespace ClipKit::Internal
