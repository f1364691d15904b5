#pragma once

#include <QtCore/QSizeF>
#include <QtGui/QMatrix4x4>
#include <QtGui/QQuaternion>

#include <optional>

namespace ClipKit::EditorApp {

struct Ray
{
    QVector3D origin;
    QVector3D direction;

    QVector3D at(float distance) const { return origin + distance * direction; }
    /// Nothing if the plane is behind it or edge-on.
    std::optional<QVector3D> hit(QVector3D planePoint, QVector3D normal) const;
};

/// A perspective view that turns about a point, with y up.
struct OrbitCamera
{
    static constexpr float FieldOfView = 35; // degrees, top to bottom

    QVector3D target = {};
    float distance = 5;
    float yaw = 35;
    float pitch = -18;
    /// Of the picture, in pixels.
    QSizeF size = {1, 1};

    QQuaternion orientation() const { return QQuaternion::fromEulerAngles(pitch, yaw, 0); }
    QVector3D right() const { return orientation() * QVector3D(1, 0, 0); }
    QVector3D up() const { return orientation() * QVector3D(0, 1, 0); }
    QVector3D back() const { return orientation() * QVector3D(0, 0, 1); }
    QVector3D eye() const { return target + distance * back(); }
    float nearest() const { return distance / 100; }

    /// Nothing for what is behind the camera.
    std::optional<QPointF> toScreen(QVector3D point) const;
    Ray rayThrough(QPointF pixel) const;
    /// The length that one pixel covers at a point.
    float pixelSizeAt(QVector3D point) const;

    void orbit(QPointF pixels);
    void pan(QPointF pixels);
    /// What is under the pixel stays there.
    void zoom(float steps, QPointF pixel);
    /// Keeps its direction. A single point is centred at the present distance.
    void frame(const QList<QVector3D> &points);
};

} // namespace ClipKit::EditorApp
