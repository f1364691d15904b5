#include "rig/rigdata.h"
#include "rig/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rig/worldkernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ClipKit::Internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The inner matrix's rows are `stride` floats apart.
HWY_INLINE void multiplyRows(const float *outer, const float *inner, size_t stride, float *product)
{
    const hn::CappedTag<float, 4> tag;
    constexpr std::array<float, 4> LastRow{0, 0, 0, 1};
    for (size_t column = 0; column < 4; column += hn::Lanes(tag)) {
        const auto x = hn::LoadU(tag, inner + column);
        const auto y = hn::LoadU(tag, inner + stride + column);
        const auto z = hn::LoadU(tag, inner + 2 * stride + column);
        const auto w = hn::LoadU(tag, LastRow.data() + column);
        HWY_UNROLL(3)
        for (size_t row = 0; row < 12; row += 4) {
            const auto first =
                hn::MulAdd(hn::Set(tag, outer[row]), x, hn::Mul(hn::Set(tag, outer[row + 1]), y));
            const auto second = hn::MulAdd(hn::Set(tag, outer[row + 2]), z,
                                           hn::Mul(hn::Set(tag, outer[row + 3]), w));
            hn::StoreU(hn::Add(first, second), tag, product + row + column);
        }
    }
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
    const hn::CappedTag<float, 8> wide;
    const int lanes = int(hn::Lanes(wide));
    // The last vector overlaps the one before it.
    for (int node = 0; node < count && count >= lanes; node += lanes)
        storeLocalRows(wide, pose, std::min(node, count - lanes), rows, stride);
    for (int node = 0; node < count && count < lanes; ++node)
        storeLocalRows(hn::CappedTag<float, 1>(), pose, node, rows, stride);

    const Affine identity;
    const int *parents = rig.parents.constData();
    for (const int node : rig.order) {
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
