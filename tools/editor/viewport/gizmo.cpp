#include "tools/editor/viewport/gizmo.h"

#include "tools/editor/viewport/screenshapes.h"

#include <QtGui/QPainter>

#include <numbers>

namespace ClipKit::EditorApp {
namespace {

using Kind = GizmoHandle::Kind;

constexpr Axes WorldAxes{QVector3D(1, 0, 0), QVector3D(0, 1, 0), QVector3D(0, 0, 1)};
constexpr int RingSteps = 72;

/// The perpendicular unit axes that are nearest to these: the polar decomposition, by Newton's
/// method.
std::optional<Axes> nearestRigid(Axes axes)
{
    for (int step = 0; step < 12; ++step) {
        const float longest = std::max({axes[0].length(), axes[1].length(), axes[2].length()});
        for (QVector3D &axis : axes)
            axis /= longest;
        const auto cross = QVector3D::crossProduct;
        const Axes duals{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
        const float volume = QVector3D::dotProduct(axes[0], duals[0]);
        if (!(std::abs(volume) > 1e-9F))
            return {};
        const float size = std::cbrt(std::abs(volume));
        for (size_t i = 0; i < 3; ++i)
            axes[i] = (axes[i] / size + duals[i] * size / volume) / 2;
    }
    return axes;
}

QPolygonF circleAbout(QPointF centre, double radius)
{
    QPolygonF circle;
    for (int i = 0; i <= RingSteps; ++i)
        circle.append(centre + QLineF::fromPolar(radius, 360.0 * i / RingSteps).p2());
    return circle;
}

void paintTip(QPainter &painter, const QLineF &arm, Part tool)
{
    if (tool == Part::Scale) {
        painter.drawRect(QRectF(arm.p2() - QPointF(5, 5), QSizeF(10, 10)));
        return;
    }
    const QPointF along = (arm.p2() - arm.p1()) / arm.length();
    const QPointF across(-along.y(), along.x());
    const QPointF base = arm.p2() - 10 * along;
    painter.drawPolygon(
        QPolygonF({arm.p2() + 5 * along, base + 5.5 * across, base - 5.5 * across}));
}

} // namespace

std::optional<NodeSpace> NodeSpace::of(const Pose &pose, int node)
{
    const QMatrix4x4 parent = worldOf(pose, pose.rig().parentOf(node)).toMatrix();
    const auto axes = nearestRigid({parent.column(0).toVector3D(), parent.column(1).toVector3D(),
                                    parent.column(2).toVector3D()});
    if (!axes)
        return {};
    return NodeSpace{pose.placement(node), worldOf(pose, node).translation(), parent.inverted(),
                     *axes};
}

Axes NodeSpace::axes() const
{
    Axes own;
    for (size_t i = 0; i < 3; ++i) {
        const QVector3D turned = local.rotation * WorldAxes[i];
        own[i] =
            turned.x() * parentAxes[0] + turned.y() * parentAxes[1] + turned.z() * parentAxes[2];
    }
    return own;
}

Gizmo::Gizmo(Part tool, const NodeSpace &space, bool localAxes, const OrbitCamera &camera)
    : m_tool(tool), m_space(space), m_camera(camera), m_axes(localAxes ? space.axes() : WorldAxes)
{
    if (!camera.toScreen(space.origin))
        return;
    if (tool == Part::Rotation)
        addRings();
    else
        addArms();
}

QVector3D Gizmo::directionOf(GizmoHandle handle) const
{
    return handle.kind == Kind::View ? m_camera.back() : m_axes[size_t(handle.axis)];
}

/// `offset` is in radii.
QPointF Gizmo::project(QVector3D offset) const
{
    const QVector3D origin = m_space.origin;
    return m_camera.toScreen(origin + offset * Radius * m_camera.pixelSizeAt(origin))
        .value_or(*m_camera.toScreen(origin));
}

void Gizmo::addRings()
{
    const QVector3D toEye = (m_camera.eye() - m_space.origin).normalized();
    for (int axis = 0; axis < 3; ++axis) {
        const QVector3D u = m_axes[size_t(axis + 1) % 3];
        const QVector3D v = m_axes[size_t(axis + 2) % 3];
        // The far half would only be in the way, unless the ring is seen from the front.
        const bool whole = std::abs(QVector3D::dotProduct(m_axes[size_t(axis)], toEye)) > 0.9F;
        const float nearest =
            std::atan2(QVector3D::dotProduct(v, toEye), QVector3D::dotProduct(u, toEye));
        const int steps = whole ? RingSteps / 2 : RingSteps / 4 + 1;
        QPolygonF outline;
        for (int i = -steps; i <= steps; ++i) {
            const float angle = nearest + 2 * std::numbers::pi_v<float> * float(i) / RingSteps;
            outline.append(project(std::cos(angle) * u + std::sin(angle) * v));
        }
        m_shapes.append({{Kind::Ring, axis}, outline});
    }
    m_shapes.append({{Kind::View}, circleAbout(project({}), 1.2 * Radius)});
}

void Gizmo::addArms()
{
    const QVector3D toEye = (m_camera.eye() - m_space.origin).normalized();
    m_shapes.append({{Kind::View}, circleAbout(project({}), 9)});
    for (int axis = 0; axis < 3; ++axis) {
        const QVector3D arm = m_axes[size_t(axis)];
        const QVector3D u = m_axes[size_t(axis + 1) % 3];
        const QVector3D v = m_axes[size_t(axis + 2) % 3];
        const float facing = std::abs(QVector3D::dotProduct(arm, toEye));
        if (facing < 0.97F)
            m_shapes.append({{Kind::Line, axis}, QPolygonF({project(0.2F * arm), project(arm)})});
        if (facing > 0.25F && m_tool == Part::Location) {
            const auto corner = [&](float a, float b) { return project(a * u + b * v); };
            m_shapes.append(
                {{Kind::Plane, axis},
                 QPolygonF({corner(0.3F, 0.3F), corner(0.52F, 0.3F), corner(0.52F, 0.52F),
                            corner(0.3F, 0.52F), corner(0.3F, 0.3F)})});
        }
    }
}

std::optional<GizmoHandle> Gizmo::handleAt(QPointF point) const
{
    std::optional<GizmoHandle> found;
    double nearest = 8;
    for (const auto &[handle, outline] : m_shapes) {
        const bool filled = m_tool != Part::Rotation && handle.kind != Kind::Line;
        const double distance = filled && outline.containsPoint(point, Qt::OddEvenFill)
            ? 0
            : distanceToPolyline(point, outline);
        if (distance < nearest) {
            nearest = distance;
            found = handle;
        }
    }
    return found;
}

void Gizmo::paint(QPainter &painter, std::optional<GizmoHandle> active, bool dragging) const
{
    for (const auto &[handle, outline] : m_shapes) {
        if (dragging && handle != active)
            continue;
        QColor color = handle == active ? 0xffe94d
            : handle.axis < 0           ? 0xe6e6e6
                                        : AxisColors[size_t(handle.axis)];
        const double width = handle.kind == Kind::Line || handle.kind == Kind::Ring ? 2.5 : 1.5;
        // The dark edge keeps it visible on a mesh of its own colour.
        painter.setPen(QPen(QColor(0, 0, 0, 110), width + 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawPolyline(outline);
        painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
        painter.drawPolyline(outline);
        painter.setPen(Qt::NoPen);
        if (handle.kind == Kind::Line) {
            painter.setBrush(color);
            paintTip(painter, {outline.first(), outline.last()}, m_tool);
        } else if (m_tool != Part::Rotation) {
            color.setAlpha(110);
            painter.setBrush(color);
            painter.drawPolygon(outline);
        }
    }
}

} // namespace ClipKit::EditorApp
