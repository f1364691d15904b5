#pragma once

#include "clip/channel.h"
#include "clip/tolerance.h"
#include "playback/sampling/kernels.h"

#include <vector>

namespace ClipKit::Internal {

/// Neighbouring components of a channel that share their timing, as knots from time 0 to the
/// clip's length. Two knots at one time are a jump.
struct Strand
{
    Form form;
    /// A strand that never changes has one knot.
    std::vector<float> times;
    /// `form.planeCount()` floats for each knot.
    std::vector<float> planes;
    /// A Hermite strand with no corner, so that a segment's end slopes follow from the next one's
    /// start slopes. Those of the last knot are set for this, as if its segment came again.
    bool smooth = false;
    /// A slerp whose tolerance has room for knots of 16 bits.
    bool mayBePacked = false;
    /// Of a slerp's neighbouring knots.
    double smallestDot = 1;
};

/// The strands of a valid channel, in the order of its components.
Result<std::vector<Strand>> strandsOf(const Channel &channel, double length, Tolerance tolerance);

/// A kernel call costs about as much as following this many strands on their own.
constexpr size_t FewestStrandsToShare = 8;

/// Gives straight strands and slerps all of each other's times, if those are mostly the same ones,
/// as when simplifying has thinned out frames. Their curves do not change. A row of shared times is
/// sampled several times as fast, and is no larger than the frames were.
void shareTimes(std::vector<Strand> &strands);

} // namespace ClipKit::Internal
