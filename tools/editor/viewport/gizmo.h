#pragma once

#include "tools/editor/rig/keying.h"
#include "tools/editor/viewport/orbitcamera.h"

#include <ClipKit/Pose>

#include <QtGui/QPolygonF>

class QPainter;

namespace ClipKit::EditorApp {

using Axes = std::array<QVector3D, 3>;

/// Where a node stands in the world, and how the world looks from its parent.
struct NodeSpace
{
    Placement local;
    QVector3D origin;
    QMatrix4x4 worldToParent;
    /// The parent's axes without their stretch and shear. A mirror stays in them.
    Axes parentAxes;

    /// Nothing if a scale of 0 above the node has left it no space to move in.
    static std::optional<NodeSpace> of(const Pose &pose, int node);
    /// The node's own axes in the world.
    Axes axes() const;
};

/// One thing to take hold of.
struct GizmoHandle
{
    /// Line and Plane go along and across `axis`. A View handle works in the plane of the screen.
    enum class Kind : quint8 { Line, Plane, Ring, View };

    Kind kind;
    int axis = -1;

    bool operator==(const GizmoHandle &) const = default;
};

/// The handles of one tool about a node, as one camera sees them: always the same size on screen.
class Gizmo
{
public:
    static constexpr float Radius = 80; // pixels

    struct Shape
    {
        GizmoHandle handle;
        QPolygonF outline;
    };

    Gizmo(Part tool, const NodeSpace &space, bool localAxes, const OrbitCamera &camera);

    Part tool() const { return m_tool; }
    const NodeSpace &space() const { return m_space; }
    const OrbitCamera &camera() const { return m_camera; }
    /// In the world. For a View handle, towards the eye.
    QVector3D directionOf(GizmoHandle handle) const;
    /// Without the handles that are seen too nearly edge-on to be dragged.
    const QList<Shape> &shapes() const { return m_shapes; }

    std::optional<GizmoHandle> handleAt(QPointF point) const;
    /// While dragging, only the `active` handle is drawn.
    void paint(QPainter &painter, std::optional<GizmoHandle> active, bool dragging) const;

private:
    QPointF project(QVector3D offset) const;
    void addRings();
    void addArms();

    Part m_tool;
    NodeSpace m_space;
    OrbitCamera m_camera;
    Axes m_axes;
    QList<Shape> m_shapes;
};

} // namespace ClipKit::EditorApp
