// What kernels have in common. It follows <hwy/highway.h>, once for each instruction set.
#if defined(CLIPKIT_VECTORS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CLIPKIT_VECTORS_H
#undef CLIPKIT_VECTORS_H
#else
#define CLIPKIT_VECTORS_H
#endif

#include "playback/sampling/kernels.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ClipKit::Internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, WidestVector>;
using Vector = hn::Vec<Tag>;

template<size_t Width>
struct Vectors
{
    Vector at[Width];
};

HWY_INLINE Vector all(float number)
{
    return hn::Set(Tag(), number);
}

template<size_t Width>
HWY_INLINE Vectors<Width> loadLanes(const float *first)
{
    static_assert(Width == 1 || Width == 4);
    Vectors<Width> v{};
    if constexpr (Width == 1)
        v.at[0] = hn::LoadU(Tag(), first);
    else
        hn::LoadInterleaved4(Tag(), first, v.at[0], v.at[1], v.at[2], v.at[3]);
    return v;
}

template<size_t Width>
HWY_INLINE void storeLanes(const Vectors<Width> &v, float *result)
{
    if constexpr (Width == 1)
        hn::StoreU(v.at[0], Tag(), result);
    else if constexpr (Width == 2)
        hn::StoreInterleaved2(v.at[0], v.at[1], Tag(), result);
    else if constexpr (Width == 3)
        hn::StoreInterleaved3(v.at[0], v.at[1], v.at[2], Tag(), result);
    else
        hn::StoreInterleaved4(v.at[0], v.at[1], v.at[2], v.at[3], Tag(), result);
}

HWY_INLINE Vector dot(const Vectors<4> &a, const Vectors<4> &b)
{
    return hn::Add(hn::MulAdd(a.at[0], b.at[0], hn::Mul(a.at[1], b.at[1])),
                   hn::MulAdd(a.at[2], b.at[2], hn::Mul(a.at[3], b.at[3])));
}

HWY_INLINE void slerp(Vectors<4> &value, const Vectors<4> &to, Vector t, int terms)
{
    const Vector gap = hn::Sub(all(1), dot(value, to));
    const Vector s = hn::Sub(all(1), t);
    Vector fromShare = all(1);
    Vector toShare = all(1);
    for (int i = terms - 1; i >= 0; --i) {
        const Vector constant = hn::Mul(gap, all(SlerpSeries[size_t(i)].constant));
        const Vector perSquare = hn::Mul(gap, all(SlerpSeries[size_t(i)].perSquare));
        fromShare =
            hn::MulAdd(hn::NegMulAdd(perSquare, hn::Mul(s, s), constant), fromShare, all(1));
        toShare = hn::MulAdd(hn::NegMulAdd(perSquare, hn::Mul(t, t), constant), toShare, all(1));
    }
    fromShare = hn::Mul(fromShare, s);
    toShare = hn::Mul(toShare, t);
    HWY_UNROLL(4)
    for (size_t i = 0; i < 4; ++i)
        value.at[i] = hn::MulAdd(value.at[i], fromShare, hn::Mul(to.at[i], toShare));
}

/// Gives the identity where there is no direction to keep.
HWY_INLINE void normalize(Vectors<4> &value)
{
    const Vector square = dot(value, value);
    const auto usable = hn::Gt(square, all(1e-30F));
    const Vector scale = hn::IfThenElseZero(usable, hn::Div(all(1), hn::Sqrt(square)));
    HWY_UNROLL(4)
    for (Vector &component : value.at)
        component = hn::Mul(component, scale);
    value.at[0] = hn::IfThenElse(usable, value.at[0], all(1));
}

/// The same for those that are within some 1e-4 of unit length, by one step of Newton's method.
HWY_INLINE void renormalize(Vectors<4> &value)
{
    const Vector scale = hn::NegMulAdd(dot(value, value), all(0.5F), all(1.5F));
    HWY_UNROLL(4)
    for (Vector &component : value.at)
        component = hn::Mul(component, scale);
}

} // namespace ClipKit::Internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
