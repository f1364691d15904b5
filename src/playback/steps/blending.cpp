#include "playback/sampling/kernels.h"
#include "playback/steps/steps.h"
#include "rig/simd.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "playback/steps/blending.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "playback/sampling/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace ClipKit::Internal::HWY_NAMESPACE {

/// Reads `count` items of `Width` floats a vector at a time, and never past their end.
template<size_t Width>
struct Items
{
    size_t count;

    HWY_INLINE Vectors<Width> load(const float *first, size_t item) const
    {
        std::array<float, Width * WidestVector> padded;
        first += Width * item;
        if (HWY_UNLIKELY(count < hn::Lanes(Tag()))) {
            for (size_t i = 0; i < Width * hn::Lanes(Tag()); ++i)
                padded[i] = first[i % (Width * count)];
            first = padded.data();
        }
        return loadLanes<Width>(first);
    }

    /// Stores what `compute` makes of each vector of items, which may read what it replaces.
    template<typename Compute>
    HWY_INLINE void transform(float *first, const Compute &compute) const
    {
        const size_t lanes = hn::Lanes(Tag());
        if (HWY_UNLIKELY(count < lanes)) {
            std::array<float, Width * WidestVector> padded;
            if (count > 0)
                storeLanes(compute(0), padded.data());
            std::copy_n(padded.data(), Width * count, first);
            return;
        }
        // The last vector overlaps the one before it, so it is worked out before that is stored.
        const size_t last = count - lanes;
        const Vectors<Width> tail = compute(last);
        for (size_t item = 0; item < last; item += lanes)
            storeLanes(compute(item), first + Width * item);
        storeLanes(tail, first + Width * last);
    }
};

/// As slerpTermsFor(), in a few steps.
HWY_INLINE int termsFor(Vector cosine)
{
    constexpr std::array<std::pair<float, int>, 3> Terms{{{0.999F, 2}, {0.94F, 4}, {0.7F, 8}}};
    for (const auto &[smallest, terms] : Terms) {
        if (hn::AllTrue(Tag(), hn::Gt(cosine, all(smallest))))
            return terms;
    }
    return int(SlerpSeries.size());
}

/// Turns `value` to the sign that is nearer to `other`, and returns their dot product.
HWY_INLINE Vector align(Vectors<4> &value, const Vectors<4> &other)
{
    const Vector cosine = dot(value, other);
    const Vector sign = hn::And(cosine, hn::SignBit(Tag()));
    HWY_UNROLL(4)
    for (Vector &component : value.at)
        component = hn::Xor(component, sign);
    return hn::Abs(cosine);
}

/// A slerp's two factors for one share, as polynomials in 1 less the cosine. Stretching the last
/// term stands for all the later ones (Eberly), which keeps it within 0.003 degrees.
struct SlerpFactors
{
    static constexpr size_t Terms = 8;

    explicit SlerpFactors(float share)
    {
        constexpr float Stretch = 1.85298F;
        from[0] = 1 - share;
        to[0] = share;
        HWY_UNROLL(8)
        for (size_t i = 0; i < Terms; ++i) {
            const auto [constant, perSquare] = SlerpSeries[i];
            const float stretch = i + 1 == Terms ? Stretch : 1;
            from[i + 1] = from[i] * (stretch * (constant - perSquare * from[0] * from[0]));
            to[i + 1] = to[i] * (stretch * (constant - perSquare * share * share));
        }
    }

    std::array<float, Terms + 1> from;
    std::array<float, Terms + 1> to;
};

struct Blender
{
    const Steps::Blend &step;
    uint32_t first;
    size_t count;

    HWY_INLINE auto takesAt(size_t item) const
    {
        return hn::Ne(step.mask ? Items<1>{count}.load(step.mask + first, item).at[0] : all(1),
                      all(0));
    }
};

struct TurnBlender : Blender
{
    const SlerpFactors &factors;

    HWY_INLINE Vectors<4> operator()(size_t item) const
    {
        const auto takes = takesAt(item);
        auto value = Items<4>{count}.load(step.frame + first, item);
        const auto to = Items<4>{count}.load(step.other + first, item);
        const Vector cosine = dot(value, to);
        const Vector gap = hn::Sub(all(1), hn::Abs(cosine));
        Vector fromShare = all(factors.from.back());
        Vector toShare = all(factors.to.back());
        HWY_UNROLL(8)
        for (size_t i = 1; i <= SlerpFactors::Terms; ++i) {
            fromShare = hn::MulAdd(fromShare, gap, all(factors.from[SlerpFactors::Terms - i]));
            toShare = hn::MulAdd(toShare, gap, all(factors.to[SlerpFactors::Terms - i]));
        }
        // One step of Newton's method keeps it at unit length.
        const Vector square =
            hn::MulAdd(fromShare, hn::MulAdd(hn::Add(toShare, toShare), hn::Abs(cosine), fromShare),
                       hn::Mul(toShare, toShare));
        const Vector scale = hn::NegMulAdd(square, all(0.5F), all(1.5F));
        fromShare = hn::IfThenElse(takes, hn::Mul(fromShare, scale), all(1));
        toShare = hn::IfThenElseZero(
            takes, hn::Xor(hn::Mul(toShare, scale), hn::And(cosine, hn::SignBit(Tag()))));
        HWY_UNROLL(4)
        for (size_t i = 0; i < 4; ++i)
            value.at[i] = hn::MulAdd(value.at[i], fromShare, hn::Mul(to.at[i], toShare));
        return value;
    }
};

struct NumberBlender : Blender
{
    HWY_INLINE Vectors<1> operator()(size_t item) const
    {
        const Vector from = Items<1>{count}.load(step.frame + first, item).at[0];
        const Vector to = Items<1>{count}.load(step.other + first, item).at[0];
        const Vector mixed =
            step.share == 1 ? to : hn::MulAdd(hn::Sub(to, from), all(step.share), from);
        return {{hn::IfThenElse(takesAt(item), mixed, from)}};
    }
};

void blendFrames(const Steps::Blend &given, const Layout &layout)
{
    const Steps::Blend step = given; // or every store might have changed it
    const SlerpFactors factors(step.share);
    for (const auto [first, count] : layout.turns()) {
        if (HWY_LIKELY(step.share >= 0 && step.share <= 1)) {
            Items<4>{count / 4}.transform(step.frame + first,
                                          TurnBlender{{step, first, count / 4}, factors});
            continue;
        }
        // An easing may overshoot, where the factors do not hold. That is never under a mask.
        for (uint32_t i = first; i < first + count; i += 4)
            storeRotation(
                rotationAt(step.frame + i).slerpTo(rotationAt(step.other + i), step.share),
                step.frame + i);
    }
    for (const auto [first, count] : layout.numbers())
        Items<1>{count}.transform(step.frame + first, NumberBlender{{step, first, count}});
}

struct TurnAverager
{
    std::span<const Steps::Average::Input> inputs;
    uint32_t first;
    Items<4> items;

    /// The weighted sum of the inputs, each with the sign that is nearer to `guess`. With
    /// `byAngle`, each counts its angle over its sine more, which makes the mean a fixed point.
    HWY_INLINE Vectors<4> sumNear(const Vectors<4> &guess, size_t item, bool byAngle) const
    {
        Vectors<4> sum{{all(0), all(0), all(0), all(0)}};
        for (const auto &[frame, weight] : inputs) {
            auto value = items.load(frame + first, item);
            const Vector cosine = align(value, guess);
            Vector factor = all(1);
            for (int i = byAngle ? termsFor(cosine) : 0; i-- > 0;) {
                const Vector term =
                    hn::Mul(hn::Sub(all(1), cosine), all(SlerpSeries[size_t(i)].constant));
                factor = hn::MulAdd(term, factor, all(1));
            }
            HWY_UNROLL(4)
            for (size_t i = 0; i < 4; ++i)
                sum.at[i] = hn::MulAdd(value.at[i], hn::Mul(factor, all(weight)), sum.at[i]);
        }
        return sum;
    }

    HWY_INLINE Vectors<4> operator()(size_t item) const
    {
        constexpr int MostRounds = 24;
        // The longest sum has the signs that agree best.
        Vectors<4> mean{{all(0), all(0), all(0), all(0)}};
        for (const auto &input : inputs) {
            const auto sum = sumNear(items.load(input.frame + first, item), item, false);
            const auto isLonger = hn::Gt(dot(sum, sum), dot(mean, mean));
            HWY_UNROLL(4)
            for (size_t i = 0; i < 4; ++i)
                mean.at[i] = hn::IfThenElse(isLonger, sum.at[i], mean.at[i]);
        }
        normalize(mean);
        for (int round = 0; round < MostRounds; ++round) {
            Vectors<4> change = mean;
            mean = sumNear(mean, item, true);
            normalize(mean);
            HWY_UNROLL(4)
            for (size_t i = 0; i < 4; ++i)
                change.at[i] = hn::Sub(change.at[i], mean.at[i]);
            if (hn::AllTrue(Tag(), hn::Lt(dot(change, change), all(1e-12F))))
                break;
        }
        return mean;
    }
};

void averageFrames(const Steps::Average &step, const Layout &layout)
{
    for (const auto [first, count] : layout.turns()) {
        const Items<4> items{count / 4};
        items.transform(step.frame + first, TurnAverager{step.inputs, first, items});
    }
    // As a running mean, which is exact where the inputs are equal.
    for (const auto [first, count] : layout.numbers()) {
        if (step.inputs[0].frame != step.frame)
            std::copy_n(step.inputs[0].frame + first, count, step.frame + first);
        float total = step.inputs[0].weight;
        for (const auto &[frame, weight] : step.inputs.subspan(1)) {
            total += weight;
            const Steps::Blend blend{step.frame, frame, total > 0 ? weight / total : 0};
            Items<1>{count}.transform(step.frame + first, NumberBlender{{blend, first, count}});
        }
    }
}

} // namespace ClipKit::Internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ClipKit::Internal {

HWY_EXPORT(averageFrames);
HWY_EXPORT(blendFrames);

void Steps::run(const Blend &step, const Layout &layout)
{
    HWY_DYNAMIC_DISPATCH(blendFrames)(step, layout);
    if (!layout.choices().isEmpty())
        choose(step, layout);
}

void Steps::run(const Average &step, const Layout &layout)
{
    HWY_DYNAMIC_DISPATCH(averageFrames)(step, layout);
    choose(
        {step.frame, std::ranges::max_element(step.inputs, {}, &Average::Input::weight)->frame, 1},
        layout);
}

} // namespace ClipKit::Internal
#endif
