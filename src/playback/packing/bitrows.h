#pragma once

#include "playback/packing/unpacking.h"

#include <QtCore/QByteArray>

#include <vector>

namespace ClipKit::Internal {

/// Signed numbers of WidestField bits, for each lane in turn all its frames. The first is 0.
struct Lanes
{
    Lanes(size_t count, size_t frames) : count(count), frames(frames), numbers(count * frames) { }

    int32_t *operator[](size_t lane) { return numbers.data() + lane * frames; }
    const int32_t *operator[](size_t lane) const { return numbers.data() + lane * frames; }

    size_t count;
    size_t frames;
    std::vector<int32_t> numbers;
};

/// What is left of a number in a field of the widest kind.
constexpr int32_t wrapped(int64_t number)
{
    return int32_t(uint32_t(number) << WeightBits) >> WeightBits;
}

/// Lanes of at least two frames, without loss and in few bits, so that any frame can be read alone.
///
/// Every few frames is a knot, which holds its numbers outright. A frame between knots holds what
/// the cubic through the four nearest misses by. Either is a row of fields, one for each lane. A
/// lane's fields are as wide as its largest needs: among all knots, or in a segment of frames.
class BitRows
{
public:
    /// As powers of two, in frames.
    struct Spacing
    {
        static constexpr int WidestKnots = 3;
        static constexpr int ShortestSegment = WidestKnots;
        static constexpr int LongestSegment = 7;

        uint8_t knots = 0;
        uint8_t segment = LongestSegment;

        bool suits(size_t frames) const;
    };

    BitRows() = default;
    BitRows(const Lanes &lanes, Spacing spacing);

    /// The one that takes least room.
    static Spacing bestSpacingFor(const Lanes &lanes);

    Spacing spacing() const { return m_spacing; }
    qsizetype byteSize() const { return m_bytes.size(); }

    /// Sets what the job needs to read this frame and the next, which there must be.
    void aim(UnpackJob &job, uint32_t frame) const;
    Lanes lanes() const;

private:
    /// Where its rows are. These come first in the bytes; then knots, residuals and widths.
    struct Segment
    {
        uint32_t first;
        uint32_t rowSize;
    };

    QByteArray m_bytes;
    uint32_t m_laneCount = 0;
    uint32_t m_frames = 0;
    Segment m_knots = {};
    /// A nibble for each lane's knots, and one for each segment. A lane's byte holds two.
    uint32_t m_widths = 0;
    Spacing m_spacing;
};

} // namespace ClipKit::Internal
