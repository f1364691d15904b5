#pragma once

#include "curve/rotation.h"
#include "playback/sampling/program.h"

namespace ClipKit::Internal {

/// Every number that one player mixes. Both lists are whole vectors long, and start with the
/// pose, if the target has one.
struct Frame
{
    /// Unit quaternions, as w, x, y, z.
    Floats turns;
    Floats numbers;

    /// Where a number is, or the first of a quaternion's.
    struct Place
    {
        uint32_t index = 0;
        bool isTurn = false;
    };

    float *at(Place place) { return &(place.isTurn ? turns : numbers)[place.index]; }
    const float *at(Place place) const { return &(place.isTurn ? turns : numbers)[place.index]; }
    /// What is added is no rotation, or 0.
    void growTo(size_t turnFloats, size_t numberFloats);

    bool operator==(const Frame &) const = default;
};

/// How much of each rotation and number a layer takes: `turns` has one float for each quaternion.
using Mask = Frame;

/// Borrows a frame of this thread's, so that working allocates nothing once they have grown.
class ScratchFrame
{
public:
    ScratchFrame();
    ~ScratchFrame();
    Q_DISABLE_COPY_MOVE(ScratchFrame)

    Frame &operator*() const { return *m_frame; }
    Frame *operator->() const { return m_frame; }

    /// Grows as many to this size.
    static void reserve(int count, const Frame &like);

private:
    Frame *m_frame;
};

inline Rotation rotationAt(const float *numbers)
{
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

inline void storeRotation(const Rotation &rotation, float *numbers)
{
    numbers[0] = float(rotation.w);
    numbers[1] = float(rotation.x);
    numbers[2] = float(rotation.y);
    numbers[3] = float(rotation.z);
}

/// Moves `frame` that share of the way to `other`, with rotations on the short arc.
void blendInto(Frame &frame, const Frame &other, double share, const Mask *mask = nullptr);

/// One copy of each mask, for all the players that have it.
std::shared_ptr<const Mask> sharedMask(Mask mask);

} // namespace ClipKit::Internal
