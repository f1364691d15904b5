#include "playback/sampling/kernels.h"

#include "rig/simd.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "playback/sampling/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "playback/sampling/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace ClipKit::Internal::HWY_NAMESPACE {

using Kind = Form::Kind;

template<size_t Width>
HWY_INLINE Vectors<Width> loadPlanes(const float *first, size_t stride)
{
    Vectors<Width> planes{};
    HWY_UNROLL(4)
    for (size_t i = 0; i < Width; ++i)
        planes.at[i] = hn::LoadU(Tag(), first + i * stride);
    return planes;
}

HWY_INLINE Vector fractionsAt(const BlendJob &job, size_t lane)
{
    if (!job.starts)
        return all(job.fraction);
    const Vector start = hn::LoadU(Tag(), job.starts + lane);
    const Vector duration = hn::Sub(hn::LoadU(Tag(), job.ends + lane), start);
    const Vector passed = hn::Add(hn::Sub(all(job.time), start), all(job.timeRemainder));
    // A time that rounds to a knot's is that knot's.
    return hn::IfThenZeroElse(hn::Eq(all(job.time), start), hn::Div(passed, duration));
}

/// Newton's method on the time curve, which compiling has made sure is nowhere near level.
HWY_INLINE Vector parametersAt(Vector fraction, const Vectors<2> &timing, size_t lanesLeft)
{
    constexpr int FewestSteps = 3;
    constexpr int MostSteps = 16;
    const Vector linear = timing.at[0];
    const Vector square = timing.at[1];
    const Vector cube = hn::Sub(hn::Sub(all(1), linear), square);
    const auto inUse = hn::FirstN(Tag(), HWY_MIN(lanesLeft, WidestVector));
    Vector u = fraction;
    for (int count = 1; count <= MostSteps; ++count) {
        const Vector inner = hn::MulAdd(cube, u, square);
        const Vector outer = hn::MulAdd(inner, u, linear);
        const Vector slope = hn::MulAdd(hn::MulAdd(cube, u, inner), u, outer);
        const Vector step = hn::Div(hn::MulSub(outer, u, fraction), slope);
        u = hn::Min(hn::Max(hn::Sub(u, step), all(0)), all(1));
        // What is left is about the square of the last step.
        if (count >= FewestSteps
            && hn::AllFalse(Tag(), hn::And(inUse, hn::Gt(hn::Abs(step), all(2e-4F)))))
            break;
    }
    return u;
}

template<size_t Width>
HWY_INLINE void cubic(Vectors<Width> &value, const Vectors<Width> &to, Vector u,
                      const BlendJob &job, size_t lane)
{
    const auto startSlope = loadPlanes<Width>(job.from + Width * job.stride + lane, job.stride);
    const auto endSlope = loadPlanes<Width>(job.endSlopes + lane, job.stride);
    const Vector v = hn::Sub(all(1), u);
    const Vector square = hn::Mul(u, u);
    const Vector riseShare = hn::Mul(square, hn::MulAdd(v, all(2), all(1)));
    const Vector startShare = hn::Mul(u, hn::Mul(v, v));
    const Vector endShare = hn::Mul(square, hn::Mul(v, all(-job.endSlopeScale)));
    HWY_UNROLL(4)
    for (size_t i = 0; i < Width; ++i) {
        // The change is summed first, so that a small motion far from zero is rounded once.
        const Vector bend =
            hn::MulAdd(startSlope.at[i], startShare, hn::Mul(endSlope.at[i], endShare));
        const Vector change = hn::MulAdd(hn::Sub(to.at[i], value.at[i]), riseShare, bend);
        value.at[i] = hn::Add(value.at[i], change);
    }
}

template<Kind kind, size_t Width, bool normalized = false>
void blend(const BlendJob &given)
{
    const BlendJob job = given; // or every store might have changed it
    for (size_t lane = 0; lane < job.lanes; lane += hn::Lanes(Tag())) {
        Vector u = fractionsAt(job, lane);
        auto value = loadPlanes<Width>(job.from + lane, job.stride);
        const auto to = loadPlanes<Width>(job.to + lane, job.stride);
        if constexpr (kind == Kind::Weighted) {
            const auto timing = loadPlanes<2>(job.from + 3 * Width * job.stride + lane, job.stride);
            u = parametersAt(u, timing, job.lanes - lane);
        }
        if constexpr (kind == Kind::Linear) {
            HWY_UNROLL(4)
            for (size_t i = 0; i < Width; ++i)
                value.at[i] = hn::MulAdd(hn::Sub(to.at[i], value.at[i]), u, value.at[i]);
        } else if constexpr (kind == Kind::Slerp) {
            slerp(value, to, u, job.slerpTerms);
        } else {
            cubic(value, to, u, job, lane);
        }
        if constexpr (normalized)
            normalize(value);
        storeLanes(value, job.result + lane * Width);
    }
}

HWY_INLINE Vectors<4> loadPacked(const int16_t *first, size_t stride)
{
    Vectors<4> planes{};
    HWY_UNROLL(4)
    for (size_t i = 0; i < 4; ++i) {
        const auto narrow = hn::LoadU(hn::Rebind<int16_t, Tag>(), first + i * stride);
        planes.at[i] =
            hn::Mul(hn::ConvertTo(Tag(), hn::PromoteTo(hn::RebindToSigned<Tag>(), narrow)),
                    all(1 / PackedUnit));
    }
    return planes;
}

void blendPacked(const BlendJob &given)
{
    const BlendJob job = given;
    for (size_t lane = 0; lane < job.lanes; lane += hn::Lanes(Tag())) {
        auto value = loadPacked(job.packedFrom + lane, job.stride);
        slerp(value, loadPacked(job.packedTo + lane, job.stride), all(job.fraction),
              job.slerpTerms);
        renormalize(value);
        storeLanes(value, job.result + lane * 4);
    }
}

template<Kind kind>
BlendFunction ofWidth(size_t width)
{
    return std::array{&blend<kind, 1>, &blend<kind, 2>, &blend<kind, 3>,
                      &blend<kind, 4>}[width - 1];
}

BlendFunction chooseBlend(Form form)
{
    switch (form.kind) {
    case Kind::Linear:
        return ofWidth<Kind::Linear>(form.width);
    case Kind::Hermite:
        return form.rotation ? &blend<Kind::Hermite, 4, true> : ofWidth<Kind::Hermite>(form.width);
    case Kind::Weighted:
        return form.rotation ? &blend<Kind::Weighted, 4, true>
                             : ofWidth<Kind::Weighted>(form.width);
    case Kind::Slerp:
        break;
    }
    return form.packed ? &blendPacked : &blend<Kind::Slerp, 4>;
}

size_t listStaleLanes(const float *starts, const float *ends, size_t lanes, float time,
                      uint32_t *stale)
{
    size_t count = 0;
    for (size_t lane = 0; lane < lanes; lane += hn::Lanes(Tag())) {
        const auto outside = hn::Or(hn::Lt(all(time), hn::LoadU(Tag(), starts + lane)),
                                    hn::Ge(all(time), hn::LoadU(Tag(), ends + lane)));
        const auto wanted =
            hn::And(outside, hn::FirstN(Tag(), HWY_MIN(lanes - lane, WidestVector)));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
        // Only here is compressing one instruction, and only if it is not straight to memory.
        const hn::RebindToUnsigned<Tag> indexTag;
        const auto indices = hn::Add(hn::Iota(indexTag, 0), hn::Set(indexTag, uint32_t(lane)));
        hn::StoreU(hn::Compress(indices, hn::RebindMask(indexTag, wanted)), indexTag,
                   stale + count);
        count += hn::CountTrue(Tag(), wanted);
#else
        std::array<uint8_t, 8> bytes{};
        hn::StoreMaskBits(Tag(), wanted, bytes.data());
        for (unsigned bits = bytes[0] | unsigned(bytes[1]) << 8; bits != 0; bits &= bits - 1)
            stale[count++] = uint32_t(lane + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits));
#endif
    }
    return count;
}

} // namespace ClipKit::Internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ClipKit::Internal {

HWY_EXPORT(chooseBlend);
HWY_EXPORT(listStaleLanes);

BlendFunction blendFunctionFor(Form form)
{
    return HWY_DYNAMIC_DISPATCH(chooseBlend)(form);
}

size_t findStaleLanes(const float *starts, const float *ends, size_t lanes, float time,
                      uint32_t *stale)
{
    return HWY_DYNAMIC_DISPATCH(listStaleLanes)(starts, ends, lanes, time, stale);
}

int slerpTermsFor(double smallestDot)
{
    int terms = 0;
    double size = 1;
    for (const SlerpTerm &term : SlerpSeries) {
        size *= term.constant * (1 - smallestDot);
        if (size < 3e-8)
            break;
        ++terms;
    }
    return terms;
}

} // namespace ClipKit::Internal
#endif
