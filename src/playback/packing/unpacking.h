#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ClipKit::Internal {

/// Whole numbers are this wide, and all arithmetic on them wraps round.
constexpr int WidestField = 24;
/// The weights of four knots add up to 1 in this many binary places.
constexpr int WeightBits = 32 - WidestField;

/// The bits of a field, from the four that say so. Wide fields are rare, so they go in fours.
constexpr int fieldWidthOf(int nibble)
{
    return nibble <= 12 ? nibble : 4 * nibble - 36;
}

/// Two neighbouring frames of BitRows, and what turns their whole numbers into values.
struct UnpackJob
{
    struct Frame
    {
        std::array<int32_t, 4> weights;
        const uint8_t *residuals;
        int32_t residualMask; // 0 on a knot, which has none; a branch would be a coin toss
    };

    std::array<const uint8_t *, 4> knots;
    int32_t firstKnotMask; // 0 for the very first, which is 0 and has no row
    std::array<Frame, 2> frames;
    const uint8_t *knotWidths;
    const uint8_t *residualWidths;
    int residualNibble; // 0 or 4: where in those bytes
    float fraction;
    int slerpTerms;

    size_t lanes;
    size_t turnCount;
    const float *steps; // by lane
    /// What the values are counted from: planes of the rotations' w, x, y and z, then the numbers.
    const float *origins;
    float *scratch; // of unpackingScratchFor() floats
    float *result;  // the rotations, each with its numbers together, and then the other lanes
};

constexpr size_t unpackingScratchFor(size_t lanes)
{
    return 2 * ((lanes + 31) / 16 * 16);
}

using UnpackFunction = void (*)(const UnpackJob &job);

/// The kernel for the best instruction set that this processor has.
UnpackFunction unpackFunction();

} // namespace ClipKit::Internal
