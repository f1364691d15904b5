#include "rig/spaces.h"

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
    return Internal::mapPoint(*this, point);
}

Affine Internal::spaceBelow(const Pose &pose, int ancestor, int node)
{
    if (node == ancestor || node < 0)
        return {};
    const QList<int> &parents = RigData::of(pose.rig()).parents;
    Affine space = localOf(pose, node);
    for (node = parents[node]; node != ancestor && node >= 0; node = parents[node])
        space = times(localOf(pose, node), space);
    return space;
}

Affine worldOf(const Pose &pose, int node)
{
    return Internal::spaceBelow(pose, -1, node);
}

QQuaternion worldRotationOf(const Pose &pose, int node)
{
    QQuaternion world;
    for (; node >= 0; node = pose.rig().parentOf(node))
        world = pose.placement(node).rotation * world;
    return world.normalized();
}

} // namespace ClipKit
