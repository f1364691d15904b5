#include "rig/rigdata.h"

namespace ClipKit {
namespace {

Affine localOf(const Pose &pose, int node)
{
    const float *q = &pose.numbers()[Pose::rotationIndex(node)];
    const float *t = &pose.numbers()[pose.translationIndex(node)];
    const float *s = &pose.numbers()[pose.scaleIndex(node)];
    const float w = q[0], x = q[1], y = q[2], z = q[3];
    return {{(1 - 2 * (y * y + z * z)) * s[0], 2 * (x * y - w * z) * s[1],
             2 * (x * z + w * y) * s[2], t[0], 2 * (x * y + w * z) * s[0],
             (1 - 2 * (x * x + z * z)) * s[1], 2 * (y * z - w * x) * s[2], t[1],
             2 * (x * z - w * y) * s[0], 2 * (y * z + w * x) * s[1],
             (1 - 2 * (x * x + y * y)) * s[2], t[2]}};
}

} // namespace

Affine Affine::fromMatrix(const QMatrix4x4 &matrix)
{
    Affine affine;
    for (int i = 0; i < 12; ++i)
        affine.rows[size_t(i)] = matrix(i / 4, i % 4);
    return affine;
}

QMatrix4x4 Affine::toMatrix() const
{
    QMatrix4x4 matrix;
    for (int i = 0; i < 12; ++i)
        matrix(i / 4, i % 4) = rows[size_t(i)];
    return matrix;
}

QVector3D Affine::map(QVector3D point) const
{
    const auto row = [&](size_t at) {
        return rows[at] * point.x() + rows[at + 1] * point.y() + rows[at + 2] * point.z()
            + rows[at + 3];
    };
    return {row(0), row(4), row(8)};
}

Affine Affine::operator*(const Affine &inner) const
{
    Affine product;
    for (size_t row = 0; row < 12; row += 4) {
        for (size_t column = 0; column < 4; ++column) {
            product.rows[row + column] = rows[row] * inner.rows[column]
                + rows[row + 1] * inner.rows[4 + column] + rows[row + 2] * inner.rows[8 + column];
        }
        product.rows[row + 3] += rows[row + 3];
    }
    return product;
}

void computeWorld(const Pose &pose, std::span<Affine> world)
{
    const Internal::RigData &rig = Internal::RigData::of(pose.rig());
    for (const int node : rig.order) {
        const int parent = rig.parents[node];
        const Affine local = localOf(pose, node);
        world[size_t(node)] = parent < 0 ? local : world[size_t(parent)] * local;
    }
}

Affine worldOf(const Pose &pose, int node)
{
    Affine world;
    for (; node >= 0; node = pose.rig().parentOf(node))
        world = localOf(pose, node) * world;
    return world;
}

QQuaternion worldRotationOf(const Pose &pose, int node)
{
    QQuaternion world;
    for (; node >= 0; node = pose.rig().parentOf(node))
        world = pose.placement(node).rotation * world;
    return world.normalized();
}

void computePalette(const Rig &rig, int skin, std::span<const Affine> world,
                    std::span<Affine> palette)
{
    const QList<int> &joints = rig.skins()[skin].joints;
    const std::vector<Affine> &inverseBinds = Internal::RigData::of(rig).inverseBinds[skin];
    for (size_t i = 0; i < inverseBinds.size(); ++i)
        palette[i] = world[size_t(joints[qsizetype(i)])] * inverseBinds[i];
}

} // namespace ClipKit
