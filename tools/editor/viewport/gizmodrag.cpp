#include "tools/editor/viewport/gizmodrag.h"

#include "editor/numbertext.h"

#include <QtCore/QtMath>

namespace ClipKit::EditorApp {
namespace {

float snapped(float amount, float step)
{
    return step > 0 ? step * std::round(amount / step) : amount;
}

QString roundedText(float amount)
{
    return Editing::displayText(QString::number(amount, 'g', 4).toDouble());
}

} // namespace

GizmoDrag::GizmoDrag(Gizmo gizmo, GizmoHandle handle, QPointF start)
    : m_gizmo(std::move(gizmo)),
      m_handle(handle),
      m_direction(m_gizmo.directionOf(handle)),
      m_start(start)
{
}

Placement GizmoDrag::moveTo(QPointF point, float step)
{
    if (m_gizmo.tool() == Part::Rotation)
        return turned(point, step);
    if (const auto from = grabbedPoint(m_start), to = grabbedPoint(point); from && to)
        m_offset = *to - *from;
    return m_gizmo.tool() == Part::Scale ? scaled(point, step) : moved(step);
}

/// The point of the handle's line or plane that is under the pointer, from the node's origin.
std::optional<QVector3D> GizmoDrag::grabbedPoint(QPointF point) const
{
    const Ray ray = m_gizmo.camera().rayThrough(point);
    const QVector3D origin = m_gizmo.space().origin;
    const bool line = m_handle.kind == GizmoHandle::Kind::Line;
    const QVector3D toEye = (ray.origin - origin).normalized();
    const QVector3D facing = toEye - QVector3D::dotProduct(toEye, m_direction) * m_direction;
    const auto hit = ray.hit(origin, line ? facing.normalized() : m_direction);
    if (!hit)
        return {};
    return line ? QVector3D::dotProduct(*hit - origin, m_direction) * m_direction : *hit - origin;
}

Placement GizmoDrag::moved(float step)
{
    QVector3D offset;
    for (int axis = 0; axis < 3; ++axis) {
        const QVector3D along = m_gizmo.directionOf({GizmoHandle::Kind::Line, axis});
        offset += snapped(QVector3D::dotProduct(m_offset, along), step) * along;
    }
    m_amountText = roundedText(offset.length());
    Placement placement = m_gizmo.space().local;
    placement.translation += m_gizmo.space().worldToParent.mapVector(offset);
    return placement;
}

Placement GizmoDrag::turned(QPointF point, float step)
{
    const NodeSpace &space = m_gizmo.space();
    const OrbitCamera &camera = m_gizmo.camera();
    const QVector3D toEye = (camera.eye() - space.origin).normalized();
    if (std::abs(QVector3D::dotProduct(toEye, m_direction)) < 0.3F) {
        // A ring seen from the side is rolled, like a wheel under a finger.
        const QVector3D way = QVector3D::crossProduct(m_direction, toEye).normalized();
        const QPointF pixels = point - m_start;
        const QVector3D pushed =
            float(pixels.x()) * camera.right() - float(pixels.y()) * camera.up();
        m_degrees = qRadiansToDegrees(QVector3D::dotProduct(pushed, way) / Gizmo::Radius);
    } else if (const auto from = grabbedPoint(m_start), to = grabbedPoint(point); from && to) {
        const float angle =
            std::atan2(QVector3D::dotProduct(QVector3D::crossProduct(*from, *to), m_direction),
                       QVector3D::dotProduct(*from, *to));
        m_degrees += std::remainder(qRadiansToDegrees(angle) - m_degrees, 360.0F);
    }
    const float degrees = snapped(m_degrees, step);
    m_amountText = roundedText(degrees) + u'°';

    const auto &[x, y, z] = space.parentAxes;
    const QVector3D axis(QVector3D::dotProduct(m_direction, x),
                         QVector3D::dotProduct(m_direction, y),
                         QVector3D::dotProduct(m_direction, z));
    // In a mirrored parent, a turn goes the other way round.
    const float handedness = QVector3D::dotProduct(QVector3D::crossProduct(x, y), z) < 0 ? -1 : 1;
    Placement placement = space.local;
    placement.rotation =
        QQuaternion::fromAxisAndAngle(axis, handedness * degrees) * placement.rotation;
    return placement;
}

Placement GizmoDrag::scaled(QPointF point, float step)
{
    const bool uniform = m_handle.kind == GizmoHandle::Kind::View;
    const QPointF pixels = point - m_start;
    const float grabbedAt =
        QVector3D::dotProduct(grabbedPoint(m_start).value_or(m_direction), m_direction);
    const float pulled = uniform ? std::exp2(float(pixels.x() - pixels.y()) / Gizmo::Radius)
                                 : 1 + QVector3D::dotProduct(m_offset, m_direction) / grabbedAt;
    const float factor = std::max(1 + snapped(pulled - 1, step), 0.01F);
    m_amountText = u'×' + roundedText(factor);

    // A node cannot shear, so each of its axes takes the length that the stretch would give it.
    Placement placement = m_gizmo.space().local;
    const Axes axes = m_gizmo.space().axes();
    for (int i = 0; i < 3; ++i) {
        const float share = uniform ? 1 : QVector3D::dotProduct(axes[size_t(i)], m_direction);
        if (placement.scale[i] == 0) // which no factor would change
            placement.scale[i] =
                std::max(factor - 1, 0.0F) * (share * share < 1e-6F ? 0 : share * share);
        else
            placement.scale[i] *= std::sqrt(1 + (factor * factor - 1) * share * share);
    }
    return placement;
}

} // namespace ClipKit::EditorApp
