#include "rig/pose.h"

namespace ClipKit {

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

Affine worldOf(const Pose &pose, int node)
{
    Affine world;
    for (; node >= 0; node = pose.rig().parentOf(node))
        world = Affine::fromMatrix(pose.placement(node).matrix()) * world;
    return world;
}

QQuaternion worldRotationOf(const Pose &pose, int node)
{
    QQuaternion world;
    for (; node >= 0; node = pose.rig().parentOf(node))
        world = pose.placement(node).rotation * world;
    return world.normalized();
}

} // namespace ClipKit
