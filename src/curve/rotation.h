#pragma once

#include "curve/numbers.h"

#include <QtGui/QQuaternion>

#include <array>

namespace ClipKit::Internal {

/// A quaternion in double precision. QQuaternion is single, and its slerp clamps and cuts corners.
struct Rotation
{
    double w = 1;
    double x = 0;
    double y = 0;
    double z = 0;

    static Rotation of(const Numbers &n) { return {n[0], n[1], n[2], n[3]}; }
    static Rotation of(const QQuaternion &q) { return {q.scalar(), q.x(), q.y(), q.z()}; }
    Numbers numbers() const { return {w, x, y, z}; }
    QQuaternion toQuaternion() const { return {float(w), float(x), float(y), float(z)}; }

    /// A turn about `(x, y, z)` by that vector's length in radians.
    static Rotation fromTurn(double x, double y, double z)
    {
        const double angle = std::sqrt(x * x + y * y + z * z);
        const double scale = angle < 1e-12 ? 0.5 : std::sin(angle / 2) / angle;
        return {std::cos(angle / 2), x * scale, y * scale, z * scale};
    }

    /// The inverse of fromTurn(), whatever the length.
    std::array<double, 3> toTurn() const
    {
        const double sine = std::sqrt(x * x + y * y + z * z);
        const double scale = sine > 0 ? 2 * std::atan2(sine, w) / sine : 0;
        return {x * scale, y * scale, z * scale};
    }

    double dot(const Rotation &o) const { return w * o.w + x * o.x + y * o.y + z * o.z; }
    double length() const { return std::sqrt(dot(*this)); }
    Rotation scaled(double s) const { return {w * s, x * s, y * s, z * s}; }
    Rotation conjugated() const { return {w, -x, -y, -z}; }

    /// The identity, if there is no direction to keep.
    Rotation normalized() const
    {
        const double size = length();
        return size > 0 ? scaled(1 / size) : Rotation();
    }

    /// The same rotation, with the sign that is the short way from `other`.
    Rotation alignedTo(const Rotation &other) const { return dot(other) < 0 ? scaled(-1) : *this; }

    Rotation operator*(const Rotation &o) const
    {
        return {w * o.w - x * o.x - y * o.y - z * o.z, w * o.x + x * o.w + y * o.z - z * o.y,
                w * o.y - x * o.z + y * o.w + z * o.x, w * o.z + x * o.y - y * o.x + z * o.w};
    }

    /// This turn made `times` times over, as a unit quaternion.
    Rotation power(double times) const
    {
        const auto turn = toTurn();
        return fromTurn(turn[0] * times, turn[1] * times, turn[2] * times);
    }

    /// In radians, 0 to pi, whatever the signs and lengths.
    double angleTo(const Rotation &other) const
    {
        const Rotation d = conjugated() * other;
        return 2 * std::atan2(std::sqrt(d.x * d.x + d.y * d.y + d.z * d.z), std::abs(d.w));
    }

    /// Along the short arc; progress outside 0 to 1 carries on along it.
    Rotation slerpTo(const Rotation &other, double progress) const
    {
        return normalized() * (conjugated() * other.alignedTo(*this)).power(progress);
    }
};

} // namespace ClipKit::Internal
