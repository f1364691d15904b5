#include "rig/rigdata.h"
#include "rig/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rig/worldkernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ClipKit::Internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// As many rows of a product as a vector has blocks of four. The inner matrix's rows are `stride`
/// floats apart.
template<typename Tag>
HWY_INLINE void multiplySomeRows(Tag tag, const float *outer, const float *inner, size_t stride,
                                 float *product)
{
#if HWY_TARGET == HWY_SCALAR
    for (size_t i = 0; i < 4 * hn::Lanes(tag); ++i)
        product[i] = outer[0] * inner[i] + outer[1] * inner[stride + i]
            + outer[2] * inner[2 * stride + i] + (i == 3 ? outer[3] : 0);
#else
    alignas(16) static constexpr std::array<float, 4> LastRow{0, 0, 0, 1};
    const auto rows = hn::LoadU(tag, outer);
    const auto first = hn::MulAdd(hn::Broadcast<0>(rows), hn::LoadDup128(tag, inner),
                                  hn::Mul(rows, hn::LoadDup128(tag, LastRow.data())));
    const auto second =
        hn::MulAdd(hn::Broadcast<1>(rows), hn::LoadDup128(tag, inner + stride),
                   hn::Mul(hn::Broadcast<2>(rows), hn::LoadDup128(tag, inner + 2 * stride)));
    hn::StoreU(hn::Add(first, second), tag, product);
#endif
}

HWY_INLINE void multiplyRows(const float *outer, const float *inner, size_t stride, float *product)
{
    const hn::CappedTag<float, 8> wide;
    const hn::CappedTag<float, 4> narrow;
    multiplySomeRows(wide, outer, inner, stride, product);
    if (hn::Lanes(wide) < 8)
        multiplySomeRows(narrow, outer + 4, inner, stride, product + 4);
    multiplySomeRows(narrow, outer + 8, inner, stride, product + 8);
}

/// The local matrices of one vector of nodes. All the nodes' first rows come before the second.
template<typename Tag>
HWY_INLINE void storeLocalRows(Tag tag, const Pose &pose, int node, float *rows, size_t stride)
{
    using Vector = hn::Vec<Tag>;
    const float *numbers = pose.numbers().data();
    Vector w, x, y, z, tx, ty, tz, sx, sy, sz; // NOLINT(readability-isolate-declaration)
    hn::LoadInterleaved4(tag, numbers + Pose::rotationIndex(node), w, x, y, z);
    hn::LoadInterleaved3(tag, numbers + pose.translationIndex(node), tx, ty, tz);
    hn::LoadInterleaved3(tag, numbers + pose.scaleIndex(node), sx, sy, sz);
    const Vector one = hn::Set(tag, 1);
    const Vector x2 = hn::Add(x, x);
    const Vector y2 = hn::Add(y, y);
    const Vector z2 = hn::Add(z, z);
    const Vector wx = hn::Mul(w, x2);
    const Vector wy = hn::Mul(w, y2);
    const Vector wz = hn::Mul(w, z2);
    float *first = rows + 4 * size_t(node);
    hn::StoreInterleaved4(hn::Mul(hn::NegMulAdd(y, y2, hn::NegMulAdd(z, z2, one)), sx),
                          hn::Mul(hn::MulSub(x, y2, wz), sy), hn::Mul(hn::MulAdd(x, z2, wy), sz),
                          tx, tag, first);
    hn::StoreInterleaved4(hn::Mul(hn::MulAdd(x, y2, wz), sx),
                          hn::Mul(hn::NegMulAdd(x, x2, hn::NegMulAdd(z, z2, one)), sy),
                          hn::Mul(hn::MulSub(y, z2, wx), sz), ty, tag, first + stride);
    hn::StoreInterleaved4(hn::Mul(hn::MulSub(x, z2, wy), sx), hn::Mul(hn::MulAdd(y, z2, wx), sy),
                          hn::Mul(hn::NegMulAdd(x, x2, hn::NegMulAdd(y, y2, one)), sz), tz, tag,
                          first + 2 * stride);
}

void placeNodes(const Pose &pose, float *rows, Affine *world)
{
    const RigData &rig = RigData::of(pose.rig());
    const int count = int(rig.parents.size());
    const size_t stride = 4 * size_t(count);
    const hn::CappedTag<float, 16> wide;
    const int lanes = int(hn::Lanes(wide));
    // The last vector overlaps the one before it.
    for (int node = 0; node < count && count >= lanes; node += lanes)
        storeLocalRows(wide, pose, std::min(node, count - lanes), rows, stride);
    for (int node = 0; node < count && count < lanes; ++node)
        storeLocalRows(hn::CappedTag<float, 1>(), pose, node, rows, stride);

    const Affine identity;
    const int *parents = rig.parents.constData();
    for (const int node : rig.byDepth) {
        const Affine &parent = parents[node] < 0 ? identity : world[parents[node]];
        multiplyRows(parent.rows.data(), rows + 4 * size_t(node), stride, world[node].rows.data());
    }
}

void multiplyEach(const Affine *outer, std::span<const int> outerIndices, const Affine *inner,
                  Affine *products)
{
    for (const int index : outerIndices)
        multiplyRows(outer[index].rows.data(), inner++->rows.data(), 4, products++->rows.data());
}

} // namespace ClipKit::Internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ClipKit {
namespace Internal {

HWY_EXPORT(multiplyEach);
HWY_EXPORT(placeNodes);

namespace {

// The names that Highway dispatches by are only known in this namespace.
auto multiplier()
{
    return &HWY_DYNAMIC_DISPATCH(multiplyEach);
}

auto placer()
{
    return &HWY_DYNAMIC_DISPATCH(placeNodes);
}

} // namespace
} // namespace Internal

Affine Affine::operator*(const Affine &inner) const
{
    Affine product;
    Internal::multiplier()(this, std::array{0}, &inner, &product);
    return product;
}

void computeWorld(const Pose &pose, std::span<Affine> world)
{
    thread_local std::vector<float> rows;
    rows.resize(std::max(rows.size(), 12 * size_t(pose.rig().nodeCount())));
    Internal::placer()(pose, rows.data(), world.data());
}

void computePalette(const Rig &rig, int skin, std::span<const Affine> world,
                    std::span<Affine> palette)
{
    const Internal::RigData &data = Internal::RigData::of(rig);
    const QList<int> &joints = data.parts.skins[skin].joints;
    Internal::multiplier()(world.data(), {joints.constData(), size_t(joints.size())},
                           data.inverseBinds[skin].data(), palette.data());
}

} // namespace ClipKit
#endif
