#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ClipKit::Internal {

/// The most floats in a vector. Kernels work in whole vectors, so they read up to this many lanes
/// past the last, and write as many.
constexpr size_t WidestVector = 16;

constexpr size_t inWholeVectors(size_t count)
{
    return (count + WidestVector - 1) / WidestVector * WidestVector;
}

/// What 1 is in a packed quaternion, and the most radians that rounding to that turns it by.
constexpr float PackedUnit = 32767;
constexpr double PackingError = 2 / double(PackedUnit);

/// How the numbers between two knots are worked out.
struct Form
{
    enum class Kind : uint8_t { Linear, Hermite, Weighted, Slerp };

    Kind kind = Kind::Linear;
    uint8_t width = 1; // 1 to 4 numbers that share their timing
    bool rotation = false;
    bool packed = false; // a slerp whose planes are 16 bits wide

    bool isCubic() const { return kind == Kind::Hermite || kind == Kind::Weighted; }

    /// The floats that a knot takes: its values; on a cubic, the slopes by the curve's parameter
    /// at both ends of the segment that follows; if weighted, two coefficients of its time curve.
    size_t planeCount() const
    {
        return size_t(width) * (isCubic() ? 3 : 1) + (kind == Kind::Weighted ? 2 : 0);
    }

    bool operator==(const Form &) const = default;
};

/// One segment in each of many lanes. A plane has a float for each lane.
struct BlendJob
{
    const float *from = nullptr; // the planes of the first knot, in Form's order
    const float *to = nullptr;   // the value planes of the second
    const float *endSlopes =
        nullptr; // the planes of the slopes at the second, before endSlopeScale
    const int16_t *packedFrom = nullptr; // in place of those, if the form is packed
    const int16_t *packedTo = nullptr;
    size_t stride = 0; // from one plane to the next
    size_t lanes = 0;
    float endSlopeScale = 1;
    int slerpTerms = 0;

    /// The planes of each lane's start and end time. If null, all lanes are `fraction` along.
    const float *starts = nullptr;
    const float *ends = nullptr;
    float fraction = 0;
    float time = 0;
    float timeRemainder = 0; // what the time lost in becoming a float

    float *result = nullptr; // lane after lane, each with its numbers together
};

using BlendFunction = void (*)(const BlendJob &job);

/// The kernel for the best instruction set that this processor has.
BlendFunction blendFunctionFor(Form form);

/// Lists the lanes whose segment does not hold `time`, and returns their number.
size_t findStaleLanes(const float *starts, const float *ends, size_t lanes, float time,
                      uint32_t *stale);

/// sin(t a) / sin(a) = t (1 + b1 (1 + b2 (...))), where bi = (i² - t²) (1 - cos a) / (i (2i + 1)).
/// This needs no trigonometry and no division, and stays exact as the angle goes to zero.
struct SlerpTerm
{
    float constant;
    float perSquare;
};

constexpr auto SlerpSeries = [] {
    std::array<SlerpTerm, 24> terms{};
    for (size_t index = 0; index < terms.size(); ++index) {
        const auto i = double(index + 1);
        terms[index] = {float(i / (2 * i + 1)), float(1 / (i * (2 * i + 1)))};
    }
    return terms;
}();

/// How many terms of the series make a slerp exact in floats, between unit quaternions whose dot
/// product is at least `smallestDot`, which is not negative.
int slerpTermsFor(double smallestDot);

} // namespace ClipKit::Internal
