#include "playback/packing/unpacking.h"

#include "rig/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "playback/packing/unpacking.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "playback/sampling/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace ClipKit::Internal::HWY_NAMESPACE {

using WordTag = hn::RebindToUnsigned<Tag>;
using Words = hn::Vec<WordTag>;
constexpr uint32_t LaneCount = hn::MaxLanes(Tag());

HWY_INLINE Words allWords(uint32_t word)
{
    return hn::Set(WordTag(), word);
}

HWY_INLINE Words pick(Words words, Words indices)
{
    return hn::TableLookupLanes(words, hn::IndicesFromVec(WordTag(), indices));
}

HWY_INLINE Words runningSum(Words words)
{
    HWY_UNROLL(4)
    for (uint32_t gap = 1; gap < LaneCount; gap *= 2) {
        const Words earlier =
            hn::And(hn::Sub(hn::Iota(WordTag(), 0), allWords(gap)), allWords(LaneCount - 1));
        words =
            hn::Add(words, hn::IfThenZeroElse(hn::FirstN(WordTag(), gap), pick(words, earlier)));
    }
    return words;
}

/// fieldWidthOf() for a vector of lanes.
HWY_INLINE Words widthsAt(const uint8_t *bytes, int shift)
{
    const hn::RebindToSigned<Tag> tag;
    const auto both = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<uint8_t, Tag>(), bytes));
    const auto nibble = hn::And(hn::ShiftRightSame(both, shift), hn::Set(tag, 15));
    return hn::BitCast(WordTag(),
                       hn::Max(nibble, hn::Sub(hn::ShiftLeft<2>(nibble), hn::Set(tag, 36))));
}

/// Where a vector of fields lies in any row that has their widths. No field is as wide as a word,
/// so one load holds them all, and shuffles take the place of a gather, which is far slower.
struct Fields
{
    HWY_INLINE Fields(size_t firstBit, Words offsets, Words widths) : firstByte(firstBit / 8)
    {
        const Words bits = hn::Add(offsets, allWords(firstBit % 8));
        low = hn::ShiftRight<5>(bits);
        high = hn::And(hn::Add(low, allWords(1)), allWords(LaneCount - 1));
        down = hn::And(bits, allWords(31));
        up = hn::Xor(down, allWords(31));
        const Words count = hn::Shl(allWords(1), widths);
        mask = hn::Sub(count, allWords(1));
        half = hn::ShiftRight<1>(count);
    }

    /// Each is `half` more than its number.
    HWY_INLINE Words in(const uint8_t *row) const
    {
        const Words words =
            hn::LoadU(WordTag(), reinterpret_cast<const uint32_t *>(row + firstByte));
        const Words above = hn::Shl(hn::ShiftLeft<1>(pick(words, high)), up);
        return hn::And(hn::Or(hn::Shr(pick(words, low), down), above), mask);
    }

    size_t firstByte;
    Words low, high, down, up, mask, half; // NOLINT(readability-isolate-declaration)
};

/// For each lane, the widths of its two kinds of field in the halves of a word, and their running
/// sum within its vector. As a pass of its own, one vector's long wait overlaps the next one's.
HWY_INLINE void findFields(const UnpackJob &job, uint32_t *widths, uint32_t *ends)
{
    for (size_t lane = 0; lane < job.lanes; lane += LaneCount) {
        const Words both =
            hn::Or(widthsAt(job.knotWidths + lane, 0),
                   hn::ShiftLeft<16>(widthsAt(job.residualWidths + lane, job.residualNibble)));
        hn::StoreU(both, WordTag(), widths + lane);
        hn::StoreU(runningSum(both), WordTag(), ends + lane);
    }
}

HWY_INLINE void unpackFrames(const UnpackJob &job, float *from, float *to)
{
    auto *allWidths = reinterpret_cast<uint32_t *>(from);
    auto *allEnds = reinterpret_cast<uint32_t *>(to);
    findFields(job, allWidths, allEnds);
    size_t knotBit = 0;
    size_t residualBit = 0;
    for (size_t lane = 0; lane < job.lanes; lane += LaneCount) {
        const Words widths = hn::LoadU(WordTag(), allWidths + lane);
        const Words starts = hn::Sub(hn::LoadU(WordTag(), allEnds + lane), widths);
        const Words lowHalf = allWords(0xffff);
        const Fields ofKnots(knotBit, hn::And(starts, lowHalf), hn::And(widths, lowHalf));
        const Fields ofResiduals(residualBit, hn::ShiftRight<16>(starts),
                                 hn::ShiftRight<16>(widths));
        uint32_t totals = 0;
        hwy::CopyBytes<sizeof(totals)>(allEnds + lane + LaneCount - 1, &totals);
        knotBit += totals & 0xffff;
        residualBit += totals >> 16;

        const Words a = hn::Or(hn::And(allWords(job.firstKnotMask), ofKnots.in(job.knots[0])),
                               hn::AndNot(allWords(job.firstKnotMask), ofKnots.half));
        const Words b = ofKnots.in(job.knots[1]);
        const Words c = ofKnots.in(job.knots[2]);
        const Words d = ofKnots.in(job.knots[3]);
        const Words rounding =
            hn::Sub(allWords(1 << (WeightBits - 1)), hn::ShiftLeft<WeightBits>(ofKnots.half));
        const Vector steps = hn::LoadU(Tag(), job.steps + lane);
        HWY_UNROLL(2)
        for (size_t i = 0; i < 2; ++i) {
            const auto &[weights, residuals, mask] = job.frames[i];
            Words sum = hn::Add(
                hn::Add(hn::Mul(a, allWords(weights[0])), hn::Mul(b, allWords(weights[1]))),
                hn::Add(hn::Mul(c, allWords(weights[2])), hn::Mul(d, allWords(weights[3]))));
            const Words residual =
                hn::And(hn::Sub(ofResiduals.in(residuals), ofResiduals.half), allWords(mask));
            sum = hn::Add(hn::Add(sum, rounding), hn::ShiftLeft<WeightBits>(residual));
            const auto whole =
                hn::ShiftRight<WeightBits>(hn::BitCast(hn::RebindToSigned<Tag>(), sum));
            hn::StoreU(hn::Mul(hn::ConvertTo(Tag(), whole), steps), Tag(),
                       (i == 0 ? from : to) + lane);
        }
    }
}

/// As rotationOfProjected().
HWY_INLINE Vectors<4> turnsAt(const float *planes, size_t stride)
{
    const Vector x = hn::LoadU(Tag(), planes);
    const Vector y = hn::LoadU(Tag(), planes + stride);
    const Vector z = hn::LoadU(Tag(), planes + 2 * stride);
    const Vector scale =
        hn::Div(all(2), hn::MulAdd(x, x, hn::MulAdd(y, y, hn::MulAdd(z, z, all(1)))));
    return {{hn::Sub(scale, all(1)), hn::Mul(x, scale), hn::Mul(y, scale), hn::Mul(z, scale)}};
}

HWY_INLINE Vectors<4> turnedFrom(const float *origins, size_t stride, const Vectors<4> &turn)
{
    const Vector w = hn::LoadU(Tag(), origins);
    const Vector x = hn::LoadU(Tag(), origins + stride);
    const Vector y = hn::LoadU(Tag(), origins + 2 * stride);
    const Vector z = hn::LoadU(Tag(), origins + 3 * stride);
    const auto &t = turn.at;
    return {
        {hn::NegMulAdd(x, t[1], hn::NegMulAdd(y, t[2], hn::NegMulAdd(z, t[3], hn::Mul(w, t[0])))),
         hn::MulAdd(x, t[0], hn::MulAdd(y, t[3], hn::NegMulAdd(z, t[2], hn::Mul(w, t[1])))),
         hn::NegMulAdd(x, t[3], hn::MulAdd(y, t[0], hn::MulAdd(z, t[1], hn::Mul(w, t[2])))),
         hn::MulAdd(x, t[2], hn::NegMulAdd(y, t[1], hn::MulAdd(z, t[0], hn::Mul(w, t[3]))))}};
}

void unpack(const UnpackJob &given)
{
    const UnpackJob job = given; // or every store might have changed it
    float *from = job.scratch;
    float *to = from + unpackingScratchFor(job.lanes) / 2;
    unpackFrames(job, from, to);

    const size_t turns = job.turnCount;
    for (size_t lane = 0; lane < turns; lane += LaneCount) {
        Vectors<4> value = turnsAt(from + lane, turns);
        Vectors<4> next = turnsAt(to + lane, turns);
        const Vector sign = hn::And(dot(value, next), hn::SignBit(Tag()));
        HWY_UNROLL(4)
        for (Vector &component : next.at)
            component = hn::Xor(component, sign);
        slerp(value, next, all(job.fraction), job.slerpTerms);
        storeLanes(turnedFrom(job.origins + lane, turns, value), job.result + 4 * lane);
    }
    for (size_t lane = 3 * turns; lane < job.lanes; lane += LaneCount) {
        const Vector start = hn::LoadU(Tag(), from + lane);
        const Vector change =
            hn::MulAdd(hn::Sub(hn::LoadU(Tag(), to + lane), start), all(job.fraction), start);
        hn::StoreU(hn::Add(hn::LoadU(Tag(), job.origins + turns + lane), change), Tag(),
                   job.result + turns + lane);
    }
}

UnpackFunction chooseUnpack()
{
    return &unpack;
}

} // namespace ClipKit::Internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ClipKit::Internal {

HWY_EXPORT(chooseUnpack);

UnpackFunction unpackFunction()
{
    return HWY_DYNAMIC_DISPATCH(chooseUnpack)();
}

} // namespace ClipKit::Internal
#endif
