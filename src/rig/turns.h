#pragma once

#include "curve/rotation.h"

// QVector3D::normalized() gives up on short vectors, and QQuaternion's rotationTo() and slerp() on
// small angles.
namespace ClipKit::Internal {

inline float dot(QVector3D a, QVector3D b)
{
    return a.x() * b.x() + a.y() * b.y() + a.z() * b.z();
}

inline QVector3D cross(QVector3D a, QVector3D b)
{
    return QVector3D::crossProduct(a, b);
}

/// Several times as quick as QVector3D::length().
inline float lengthOf(QVector3D v)
{
    if (const float square = dot(v, v); square > 1e-30F && square < 1e30F)
        return std::sqrt(square);
    return float(std::sqrt(double(v.x()) * v.x() + double(v.y()) * v.y() + double(v.z()) * v.z()));
}

/// Null if it has no length.
inline QVector3D directionOf(QVector3D vector)
{
    const float length = lengthOf(vector);
    return length > 0 ? QVector3D(vector.x() / length, vector.y() / length, vector.z() / length)
                      : QVector3D();
}

/// By a unit quaternion.
inline QVector3D turned(const QQuaternion &q, QVector3D vector)
{
    const QVector3D twice = 2 * cross(q.vector(), vector);
    return vector + q.scalar() * twice + cross(q.vector(), twice);
}

/// That share of a turn, from 0 to 1.
inline QQuaternion shareOf(const QQuaternion &turn, double share)
{
    return share >= 1 ? turn
                      : Rotation::of(turn).alignedTo({}).power(std::max(share, 0.0)).toQuaternion();
}

/// The part of `vector` that is at a right angle to the unit vector `axis`.
inline QVector3D across(QVector3D vector, QVector3D axis)
{
    return vector - axis * QVector3D::dotProduct(vector, axis);
}

/// The shortest turn from one direction to another, by at most that many radians. Between opposite
/// ones it is about `axis`, if that is at an angle to them.
inline QQuaternion arcBetween(QVector3D from, QVector3D to, QVector3D axis = {0, 1, 0},
                              double limit = 4)
{
    from = directionOf(from);
    to = directionOf(to);
    QVector3D normal = QVector3D::crossProduct(
        from, to - from * std::copysign(1.0F, QVector3D::dotProduct(from, to)));
    const double angle =
        std::atan2(double(normal.length()), double(QVector3D::dotProduct(from, to)));
    for (const QVector3D other : {axis, QVector3D(1, 0, 0), QVector3D(0, 0, 1)}) {
        if (angle > 1 && normal.length() < 1e-6F)
            normal = across(directionOf(other), from);
    }
    const QVector3D turn = directionOf(normal) * float(std::min(angle, limit));
    return Rotation::fromTurn(turn.x(), turn.y(), turn.z()).toQuaternion();
}

/// The same between unit vectors, without the trigonometry where they are not far apart.
inline QQuaternion quickArc(QVector3D from, QVector3D to, QVector3D axis = {0, 1, 0})
{
    const float cosine = dot(from, to);
    if (cosine < -0.5F)
        return arcBetween(from, to, axis);
    return QQuaternion(1 + cosine, cross(from, to)) * (1 / std::sqrt(2 + 2 * cosine));
}

/// The turn about the unit vector `axis` that takes one direction nearest to another.
inline QQuaternion twistBetween(QVector3D from, QVector3D to, QVector3D axis)
{
    from = across(directionOf(from), axis);
    to = across(directionOf(to), axis);
    const QVector3D turn = axis
        * std::atan2(QVector3D::dotProduct(QVector3D::crossProduct(from, to), axis),
                     QVector3D::dotProduct(from, to));
    return Rotation::fromTurn(turn.x(), turn.y(), turn.z()).toQuaternion();
}

} // namespace ClipKit::Internal
