#pragma once

#include "tools/editor/viewport/gizmo.h"

namespace ClipKit::EditorApp {

/// Turns a pointer's way from one handle of a gizmo into the node's place in its parent's space.
class GizmoDrag
{
public:
    GizmoDrag(Gizmo gizmo, GizmoHandle handle, QPointF start);

    GizmoHandle handle() const { return m_handle; }
    /// With a `step` above 0, the distance, the degrees or the factor is a multiple of it.
    Placement moveTo(QPointF point, float step);
    /// How far it has got, such as "15°".
    const QString &amountText() const { return m_amountText; }

private:
    std::optional<QVector3D> grabbedPoint(QPointF point) const;
    Placement moved(float step);
    Placement turned(QPointF point, float step);
    Placement scaled(QPointF point, float step);

    Gizmo m_gizmo;
    GizmoHandle m_handle;
    QVector3D m_direction;
    QPointF m_start;
    // What the pointer last meant; it stands while the pointer is beyond the horizon.
    QVector3D m_offset;
    float m_degrees = 0;
    QString m_amountText;
};

} // namespace ClipKit::EditorApp
