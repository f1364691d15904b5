#include "playback/packing/bitrows.h"

#include "playback/sampling/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace ClipKit::Internal {
namespace {

using KnotWeights = std::array<int32_t, 4>;
constexpr int EighthsPerKnot = 1 << BitRows::Spacing::WidestKnots;

/// Lagrange's, for each eighth of the way from one of four knots to the next. They are rounded so
/// that a straight line is still met exactly.
constexpr auto WeightsByEighth = [] {
    constexpr int One = 1 << WeightBits;
    const auto rounded = [](double weight) {
        return int32_t(weight * One + (weight < 0 ? -0.5 : 0.5));
    };
    std::array<KnotWeights, 3 * EighthsPerKnot + 1> all{};
    for (int i = 0; i < int(all.size()); ++i) {
        const double x = double(i) / EighthsPerKnot;
        const int32_t first = rounded((1 - x) * (x - 2) * (x - 3) / 6);
        const int32_t last = rounded(x * (x - 1) * (x - 2) / 6);
        const int32_t third = i * One / EighthsPerKnot - One + first - 2 * last;
        all[size_t(i)] = {first, One - first - third - last, third, last};
    }
    return all;
}();

/// The last may lie past the last frame.
size_t knotCountOf(size_t frames, int shift)
{
    return ((frames - 2) >> shift) + 2;
}

/// The first of the four knots that predict the frames after this one.
size_t firstKnotNear(size_t knot, size_t knotCount)
{
    return std::min(knot - (knot > 0), std::max<size_t>(knotCount, 4) - 4);
}

const KnotWeights &weightsOfFrame(size_t frame, size_t firstKnot, int shift)
{
    return WeightsByEighth[(frame - (firstKnot << shift))
                           << (BitRows::Spacing::WidestKnots - shift)];
}

/// Among the rows of its segment, for a frame that is no knot.
size_t residualRowOf(size_t frame, BitRows::Spacing spacing)
{
    const size_t within = frame & ((size_t(1) << spacing.segment) - 1);
    return within - (within >> spacing.knots) - 1;
}

int32_t predicted(const std::vector<int32_t> &knots, size_t frame, int shift)
{
    const size_t first = firstKnotNear(frame >> shift, knots.size());
    const KnotWeights &weights = weightsOfFrame(frame, first, shift);
    int64_t sum = 1 << (WeightBits - 1);
    for (size_t i = 0; i < 4; ++i)
        sum += int64_t(weights[i]) * knots[first + i];
    return wrapped(sum >> WeightBits);
}

/// The nibble of the narrowest field for it. A field of n bits holds from -2^(n-1) to below +that.
uint8_t nibbleFor(int32_t number)
{
    const int bits =
        number == 0 ? 0 : int(std::bit_width(uint32_t(number < 0 ? ~number : number))) + 1;
    return uint8_t(bits <= 12 ? bits : (bits + 39) / 4);
}

/// What goes into the fields, and their widths.
struct RowContents
{
    RowContents(const Lanes &lanes, int shift)
        : knots(lanes.count, knotCountOf(lanes.frames, shift)), residuals(lanes.count, lanes.frames)
    {
        const size_t last = lanes.frames - 1;
        std::vector<int32_t> own(knots.frames);
        for (size_t lane = 0; lane < lanes.count; ++lane) {
            const int32_t *numbers = lanes[lane];
            for (size_t knot = 0; knot < own.size(); ++knot)
                own[knot] = numbers[std::min(knot << shift, last)];
            if (const size_t beyond = ((own.size() - 1) << shift) - last; beyond > 0) {
                // The cubic is bent to meet the last frame.
                const size_t first = own.size() - 4;
                const int64_t miss = numbers[last] - predicted(own, last, shift);
                own.back() = wrapped(
                    own.back() + miss * (1 << WeightBits) / weightsOfFrame(last, first, shift)[3]);
            }
            std::ranges::copy(own, knots[lane]);
            for (size_t frame = 0; frame <= last; ++frame) {
                if (frame % (size_t(1) << shift) != 0)
                    residuals[lane][frame] = wrapped(numbers[frame] - predicted(own, frame, shift));
            }
        }
    }

    Lanes knots;
    Lanes residuals;
};

/// Rows whose fields have the same widths.
struct RowSet
{
    /// Every `skipped`th frame has no row, unless that is 0.
    RowSet(const Lanes &lanes, size_t first, size_t count, size_t skipped) : nibbles(lanes.count)
    {
        const size_t end = std::min(first + count, lanes.frames);
        for (size_t frame = first; frame < end; ++frame) {
            if (skipped == 0 || frame % skipped != 0)
                frames.push_back(frame);
        }
        for (size_t lane = 0; lane < lanes.count; ++lane) {
            const auto [low, high] = std::minmax_element(lanes[lane] + first, lanes[lane] + end);
            nibbles[lane] = std::max(nibbleFor(*low), nibbleFor(*high));
            rowSize += size_t(fieldWidthOf(nibbles[lane]));
        }
        rowSize = (rowSize + 7) / 8;
    }

    void appendTo(QByteArray &bytes, const Lanes &lanes) const
    {
        qsizetype at = bytes.size();
        bytes.resize(at + qsizetype(frames.size() * rowSize));
        char *data = bytes.data();
        for (const size_t frame : frames) {
            uint64_t waiting = 0;
            int count = 0;
            for (size_t lane = 0; lane < lanes.count; ++lane) {
                const int width = fieldWidthOf(nibbles[lane]);
                waiting |= uint64_t(lanes[lane][frame] + (1 << width >> 1)) << count;
                for (count += width; count >= (lane + 1 < lanes.count ? 8 : 1);
                     count -= 8, waiting >>= 8)
                    data[at++] = char(waiting);
            }
        }
    }

    std::vector<uint8_t> nibbles;
    std::vector<size_t> frames;
    size_t rowSize = 0;
};

/// The knots' and then each segment's.
std::vector<RowSet> rowSetsOf(const RowContents &contents, BitRows::Spacing spacing)
{
    std::vector<RowSet> sets{{contents.knots, 1, contents.knots.frames, 0}};
    const size_t length = size_t(1) << spacing.segment;
    for (size_t first = 0; first + 1 < contents.residuals.frames; first += length)
        sets.emplace_back(contents.residuals, first, length, size_t(1) << spacing.knots);
    return sets;
}

int32_t fieldAt(const uint8_t *row, size_t bit, int width)
{
    uint32_t word = 0;
    std::memcpy(&word, row + bit / 8, sizeof(word));
    return int32_t((word >> bit % 8) & ((1U << width) - 1)) - (1 << width >> 1);
}

} // namespace

static_assert(std::endian::native == std::endian::little, "the kernel reads rows as words");

bool BitRows::Spacing::suits(size_t frames) const
{
    return knots <= WidestKnots && segment >= ShortestSegment && segment <= LongestSegment
        && (knots == 0 || knotCountOf(frames, knots) >= 4);
}

BitRows::Spacing BitRows::bestSpacingFor(const Lanes &lanes)
{
    Spacing best;
    size_t least = SIZE_MAX;
    for (Spacing spacing; spacing.suits(lanes.frames); ++spacing.knots) {
        const RowContents contents(lanes, spacing.knots);
        for (Spacing tried = spacing; tried.suits(lanes.frames); --tried.segment) {
            const std::vector<RowSet> sets = rowSetsOf(contents, tried);
            size_t size = (sets.size() + 1) / 2 * lanes.count;
            for (const RowSet &set : sets)
                size += sizeof(Segment) + set.frames.size() * set.rowSize;
            if (size < least)
                best = tried;
            least = std::min(least, size);
        }
    }
    return best;
}

BitRows::BitRows(const Lanes &lanes, Spacing spacing)
    : m_laneCount(uint32_t(lanes.count)), m_frames(uint32_t(lanes.frames)), m_spacing(spacing)
{
    const RowContents contents(lanes, spacing.knots);
    const std::vector<RowSet> sets = rowSetsOf(contents, spacing);
    m_bytes.resize((std::ssize(sets) - 1) * qsizetype(sizeof(Segment)));
    for (size_t i = 0; i < sets.size(); ++i) {
        const Segment place{uint32_t(m_bytes.size()), uint32_t(sets[i].rowSize)};
        std::memcpy(i == 0 ? static_cast<void *>(&m_knots)
                           : m_bytes.data() + (i - 1) * sizeof(place),
                    &place, sizeof(place));
        sets[i].appendTo(m_bytes, i == 0 ? contents.knots : contents.residuals);
    }

    // The kernel loads whole vectors, from the very end of the rows and of the widths.
    m_widths = uint32_t(m_bytes.size());
    const size_t size =
        std::max((sets.size() + 1) / 2 * lanes.count + WidestVector, 4 * WidestVector);
    m_bytes.append(qsizetype(size), '\0');
    m_bytes.squeeze();
    auto *widths = reinterpret_cast<uint8_t *>(m_bytes.data()) + m_widths;
    for (size_t i = 0; i < sets.size(); ++i) {
        for (size_t lane = 0; lane < lanes.count; ++lane)
            widths[i / 2 * lanes.count + lane] |= uint8_t(sets[i].nibbles[lane] << (i % 2 * 4));
    }
}

void BitRows::aim(UnpackJob &job, uint32_t frame) const
{
    const auto *bytes = reinterpret_cast<const uint8_t *>(m_bytes.constData());
    const int shift = m_spacing.knots;
    const size_t knotCount = knotCountOf(m_frames, shift);
    const size_t firstKnot = firstKnotNear(frame >> shift, knotCount);
    for (size_t i = 0; i < 4; ++i)
        job.knots[i] = bytes + m_knots.first
            + (std::clamp<size_t>(firstKnot + i, 1, knotCount - 1) - 1) * m_knots.rowSize;
    job.firstKnotMask = -int32_t(firstKnot > 0);

    const size_t index = frame >> m_spacing.segment;
    Segment segment{};
    std::memcpy(&segment, bytes + index * sizeof(segment), sizeof(segment));
    for (size_t i = 0; i < 2; ++i) {
        const size_t own = frame + i;
        const int32_t mask = -int32_t(own % (size_t(1) << shift) != 0);
        job.frames[i] = {weightsOfFrame(own, firstKnot, shift),
                         bytes + segment.first
                             + (residualRowOf(own, m_spacing) & size_t(mask)) * segment.rowSize,
                         mask};
    }
    job.lanes = m_laneCount;
    job.knotWidths = bytes + m_widths;
    job.residualWidths = job.knotWidths + (index + 1) / 2 * m_laneCount;
    job.residualNibble = int((index + 1) % 2 * 4);
}

Lanes BitRows::lanes() const
{
    Lanes lanes(m_laneCount, m_frames);
    UnpackJob job{};
    for (uint32_t frame = 0; frame < m_frames; ++frame) {
        const bool isLast = frame + 1 == m_frames;
        aim(job, frame - isLast);
        const auto &[weights, residuals, mask] = job.frames[isLast];
        size_t knotBit = 0;
        size_t residualBit = 0;
        for (size_t lane = 0; lane < m_laneCount; ++lane) {
            const int knotWidth = fieldWidthOf(job.knotWidths[lane] & 15);
            const int width = fieldWidthOf(job.residualWidths[lane] >> job.residualNibble & 15);
            int64_t sum = 1 << (WeightBits - 1);
            for (size_t i = job.firstKnotMask == 0; i < 4; ++i)
                sum += int64_t(weights[i]) * fieldAt(job.knots[i], knotBit, knotWidth);
            lanes[lane][frame] =
                wrapped((sum >> WeightBits) + (fieldAt(residuals, residualBit, width) & mask));
            knotBit += size_t(knotWidth);
            residualBit += size_t(width);
        }
    }
    return lanes;
}

} // namespace ClipKit::Internal
