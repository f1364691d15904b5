#include "tools/editor/viewport/orbitcamera.h"

#include <QtCore/QtMath>

namespace ClipKit::EditorApp {
namespace {

/// The length that a pixel covers at a depth of 1.
float pixelAngle(QSizeF size)
{
    return 2 * std::tan(qDegreesToRadians(OrbitCamera::FieldOfView / 2)) / float(size.height());
}

} // namespace

std::optional<QVector3D> Ray::hit(QVector3D planePoint, QVector3D normal) const
{
    const float approach = QVector3D::dotProduct(direction, normal);
    const float distance = QVector3D::dotProduct(planePoint - origin, normal) / approach;
    if (std::abs(approach) < 1e-3F || distance <= 0)
        return {};
    return at(distance);
}

std::optional<QPointF> OrbitCamera::toScreen(QVector3D point) const
{
    const QVector3D seen = orientation().conjugated() * (point - target);
    const float depth = distance - seen.z();
    if (!(depth > nearest()) || !std::isfinite(seen.lengthSquared()))
        return {};
    const float pixel = depth * pixelAngle(size);
    return QPointF(size.width() / 2 + seen.x() / pixel, size.height() / 2 - seen.y() / pixel);
}

Ray OrbitCamera::rayThrough(QPointF pixel) const
{
    const QVector3D offset(float(pixel.x() - size.width() / 2),
                           float(size.height() / 2 - pixel.y()), 0);
    return {eye(), (orientation() * (offset * pixelAngle(size) - QVector3D(0, 0, 1))).normalized()};
}

float OrbitCamera::pixelSizeAt(QVector3D point) const
{
    return QVector3D::dotProduct(eye() - point, back()) * pixelAngle(size);
}

void OrbitCamera::orbit(QPointF pixels)
{
    constexpr float DegreesPerPixel = 0.4F;
    yaw = std::remainder(yaw - DegreesPerPixel * float(pixels.x()), 360.0F);
    pitch = std::clamp(pitch - DegreesPerPixel * float(pixels.y()), -90.0F, 90.0F);
}

void OrbitCamera::pan(QPointF pixels)
{
    target += pixelSizeAt(target) * (float(pixels.y()) * up() - float(pixels.x()) * right());
}

void OrbitCamera::zoom(float steps, QPointF pixel)
{
    // Closer than this, floats could no longer tell the eye from the target.
    const float closest = std::max(1e-5F, target.length() * 1e-4F);
    const float factor = std::clamp(distance * std::pow(0.85F, steps), closest, 1e12F) / distance;
    const QVector3D anchor = rayThrough(pixel).hit(target, back()).value_or(target);
    target = anchor + (target - anchor) * factor;
    distance *= factor;
}

void OrbitCamera::frame(const QList<QVector3D> &points)
{
    constexpr float Filled = 0.8F;
    if (points.isEmpty())
        return;
    const QQuaternion toView = orientation().conjugated();
    QVector3D low = toView * points.first();
    QVector3D high = low;
    for (const QVector3D point : points) {
        const QVector3D seen = toView * point;
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], seen[axis]);
            high[axis] = std::max(high[axis], seen[axis]);
        }
    }
    target = orientation() * ((low + high) / 2);
    if ((high - low).length() <= 1e-5F * target.length())
        return;
    const float reach = Filled * pixelAngle(size) / 2;
    distance = 0.6F * (high - low).length();
    for (const QVector3D point : points) {
        const QVector3D seen = toView * (point - target);
        distance =
            std::max({distance, seen.z() + std::abs(seen.x()) / (reach * float(size.width())),
                      seen.z() + std::abs(seen.y()) / (reach * float(size.height()))});
    }
}

} // namespace ClipKit::EditorApp
