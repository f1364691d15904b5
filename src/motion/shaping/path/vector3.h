#pragma once

#include <QtGui/QVector3D>

#include <cmath>

namespace ClipKit::Internal {

/// A vector in double precision. QVector3D is single, which is too coarse to differentiate.
struct Vector3
{
    double x = 0;
    double y = 0;
    double z = 0;

    static Vector3 of(QVector3D v) { return {v.x(), v.y(), v.z()}; }

    Vector3 operator+(const Vector3 &o) const { return {x + o.x, y + o.y, z + o.z}; }
    Vector3 operator-(const Vector3 &o) const { return {x - o.x, y - o.y, z - o.z}; }
    Vector3 operator*(double s) const { return {x * s, y * s, z * s}; }

    double dot(const Vector3 &o) const { return x * o.x + y * o.y + z * o.z; }
    Vector3 cross(const Vector3 &o) const
    {
        return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x};
    }
    double length() const { return std::sqrt(dot(*this)); }
    double angleTo(const Vector3 &o) const { return std::atan2(cross(o).length(), dot(o)); }

    /// Zero stays zero.
    Vector3 normalized() const
    {
        const double size = length();
        return size > 0 ? *this * (1 / size) : *this;
    }

    /// The unit vector nearest to this one at a right angle to the unit vector `axis`, or zero.
    Vector3 squareTo(const Vector3 &axis) const { return axis.cross(cross(axis)).normalized(); }
};

} // namespace ClipKit::Internal
