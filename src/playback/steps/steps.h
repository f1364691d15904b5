#pragma once

#include "playback/steps/roottrack.h"

#include <span>

// All that is ever done to a frame. A step keeps nothing between runs, and calls nobody.

namespace ClipKit::Internal {
class Cursor;
class Route;
} // namespace ClipKit::Internal

namespace ClipKit::Internal::Steps {

/// A clip's values at a time, over a copy of `start`.
struct Sample
{
    float *frame;
    const float *start;
    Cursor *cursor;
    double time;
    /// Its constants are in `start`. Either route may be null.
    const Route *settledRoute;
    const Route *route;
};

/// Those runs, or without any the whole frame.
struct Copy
{
    float *frame;
    const float *from;
    const Runs *runs = nullptr;
};

/// Moves that share of the way to the other frame, with rotations on the short arc, wherever the
/// mask is not 0.
struct Blend
{
    float *frame;
    const float *other;
    float share;
    const float *mask = nullptr;
};

/// The weighted mean, whatever the order of the inputs. For rotations that is the one which is
/// nearest to them all, by the squares of the angles.
struct Average
{
    struct Input
    {
        const float *frame;
        /// They add up to 1.
        float weight;
    };

    /// It may be the first input's.
    float *frame;
    std::span<const Input> inputs;
};

/// Makes the frame its change since the reference, with a rotation in the reference's own axes.
struct Subtract
{
    float *frame;
    const float *reference;
};

/// Applies that much of such a change. A number whose mask is -1 changes by a share of itself.
struct Add
{
    float *frame;
    const float *change;
    float weight;
    const float *mask = nullptr;
};

/// Makes the frame its offset from the other, times a factor. A rotation becomes 0 and then its
/// axis times its angle.
struct Offset
{
    float *frame;
    const float *other;
    float factor = 1;
};

/// Adds what is left, after `time`, of an offset that comes to rest at 0 within `duration`. It
/// starts with the sum of the two velocities, and never crosses 0.
struct Inertialise
{
    float *frame;
    const float *offset;
    const float *velocity;
    const float *moreVelocity;
    double time;
    double duration;
};

/// Puts the root, which is at that place, at the origin and heading as it does at rest.
struct TakeOutRoot
{
    float *frame;
    const RootTrack *track;
    Stride place;
};

/// The part of a blend that is about choices: the other frame's, from a share of a half.
void choose(const Blend &step, const Layout &layout);

CLIPKIT_CORE_EXPORT void run(const Sample &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const Copy &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const Blend &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const Average &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const Subtract &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const Add &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const Offset &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const Inertialise &step, const Layout &layout);
CLIPKIT_CORE_EXPORT void run(const TakeOutRoot &step, const Layout &layout);

} // namespace ClipKit::Internal::Steps
