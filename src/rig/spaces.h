#pragma once

#include "rig/rigdata.h"
#include "rig/turns.h"

// Constraints do all this for every character in every frame, so it is inline and leaves
// QMatrix4x4 alone.
namespace ClipKit::Internal {

inline QQuaternion rotationIn(const Pose &pose, int node)
{
    const float *q = &pose.numbers()[Pose::rotationIndex(node)];
    return {q[0], q[1], q[2], q[3]};
}

inline QVector3D vectorIn(const Pose &pose, size_t first)
{
    const float *v = &pose.numbers()[first];
    return {v[0], v[1], v[2]};
}

/// It leaves out a rotation that is not finite.
inline void setRotation(Pose &pose, int node, const QQuaternion &q)
{
    const float size = std::sqrt(QQuaternion::dotProduct(q, q));
    if (!(size > 0 && std::isfinite(size)))
        return;
    float *to = &pose.numbers()[Pose::rotationIndex(node)];
    to[0] = q.scalar() / size;
    to[1] = q.x() / size;
    to[2] = q.y() / size;
    to[3] = q.z() / size;
}

inline Affine affineOf(QVector3D at, const QQuaternion &q, QVector3D size = {1, 1, 1})
{
    const float w = q.scalar();
    const float x = q.x();
    const float y = q.y();
    const float z = q.z();
    return {{(1 - 2 * (y * y + z * z)) * size.x(), 2 * (x * y - w * z) * size.y(),
             2 * (x * z + w * y) * size.z(), at.x(), 2 * (x * y + w * z) * size.x(),
             (1 - 2 * (x * x + z * z)) * size.y(), 2 * (y * z - w * x) * size.z(), at.y(),
             2 * (x * z - w * y) * size.x(), 2 * (y * z + w * x) * size.y(),
             (1 - 2 * (x * x + y * y)) * size.z(), at.z()}};
}

/// From a node's space into its parent's.
inline Affine localOf(const Pose &pose, int node)
{
    return affineOf(vectorIn(pose, pose.translationIndex(node)), rotationIn(pose, node),
                    vectorIn(pose, pose.scaleIndex(node)));
}

inline QVector3D mapVector(const Affine &m, QVector3D v)
{
    const auto &r = m.rows;
    return {r[0] * v.x() + r[1] * v.y() + r[2] * v.z(), r[4] * v.x() + r[5] * v.y() + r[6] * v.z(),
            r[8] * v.x() + r[9] * v.y() + r[10] * v.z()};
}

inline QVector3D mapPoint(const Affine &m, QVector3D point)
{
    return mapVector(m, point) + m.translation();
}

/// As `outer * inner`, whose call costs more than one product does.
inline Affine times(const Affine &outer, const Affine &inner)
{
    constexpr std::array<float, 4> LastRow{0, 0, 0, 1};
    Affine product;
    for (size_t row = 0; row < 12; row += 4) {
        for (size_t i = 0; i < 4; ++i) {
            product.rows[row + i] = outer.rows[row] * inner.rows[i]
                + outer.rows[row + 1] * inner.rows[4 + i] + outer.rows[row + 2] * inner.rows[8 + i]
                + outer.rows[row + 3] * LastRow[i];
        }
    }
    return product;
}

/// From a node's space into that of an ancestor, or with -1 into the rig's.
CLIPKIT_CORE_EXPORT Affine spaceBelow(const Pose &pose, int ancestor, int node);

/// False for the node itself, and for -1.
inline bool isBelow(const Rig &rig, int node, int ancestor)
{
    while (node >= 0 && rig.parentOf(node) != ancestor)
        node = rig.parentOf(node);
    return node >= 0 && ancestor >= 0;
}

/// Undoes an Affine. If that flattens space, it gives numbers that are not finite.
class Inverse
{
public:
    explicit Inverse(const Affine &m) : m_origin(m.translation())
    {
        const auto column = [&r = m.rows](size_t i) { return QVector3D(r[i], r[4 + i], r[8 + i]); };
        m_rows = {cross(column(1), column(2)), cross(column(2), column(0)),
                  cross(column(0), column(1))};
        m_factor = 1 / dot(column(0), m_rows[0]);
    }

    QVector3D vector(QVector3D v) const
    {
        return QVector3D(dot(m_rows[0], v), dot(m_rows[1], v), dot(m_rows[2], v)) * m_factor;
    }
    QVector3D point(QVector3D p) const { return vector(p - m_origin); }
    /// The same turn as it is seen inside, where space may be mirrored.
    QQuaternion turn(const QQuaternion &q) const
    {
        return {q.scalar(),
                directionOf(vector(q.vector())) * std::copysign(lengthOf(q.vector()), m_factor)};
    }

private:
    QVector3D m_origin;
    std::array<QVector3D, 3> m_rows;
    float m_factor = 1;
};

/// How much longer it makes things, on average.
inline float scaleOf(const Affine &m)
{
    float sum = 0;
    for (const size_t i : {0U, 1U, 2U, 4U, 5U, 6U, 8U, 9U, 10U})
        sum += m.rows[i] * m.rows[i];
    return std::sqrt(sum / 3);
}

} // namespace ClipKit::Internal
