// What Viewport shows. How it answers the pointer is in viewportinput.cpp.
#include "tools/editor/viewport/viewport.h"

#include "editor/clipdocument.h"
#include "editor/numbertext.h"
#include "tools/editor/viewport/bones.h"
#include "tools/editor/viewport/meshqueries.h"
#include "tools/editor/viewport/screenshapes.h"

#include <QtGui/QPainter>

namespace ClipKit::EditorApp {

Viewport::Viewport(QQuickItem *parent) : QQuickPaintedItem(parent)
{
    setAcceptedMouseButtons(Qt::LeftButton | Qt::MiddleButton | Qt::RightButton);
    setAcceptHoverEvents(true);
    setActiveFocusOnTab(true);
    setAntialiasing(true);
    connect(this, &Viewport::settingsChanged, this, &Viewport::tracePath);
    connect(this, &Viewport::cameraChanged, this, [this] { update(); });
}

void Viewport::setRig(PosedModel *rig)
{
    if (m_rig || !rig)
        return;
    m_rig = rig;
    connect(rig, &PosedModel::modelChanged, this, &Viewport::showNewModel);
    connect(rig, &PosedModel::motionChanged, this, &Viewport::tracePath);
    connect(rig, &PosedModel::selectedChanged, this, &Viewport::tracePath);
    connect(rig, &PosedModel::poseChanged, this, [this] { update(); });
    // The drag ends with its edit, also if undo or a refused key has ended that.
    connect(&rig->document(), &ClipDocument::editingChanged, this, [this] {
        if (isDragging() && !m_rig->document().isEditing())
            endGesture();
    });
    showNewModel();
    Q_EMIT rigChanged();
}

void Viewport::showNewModel()
{
    m_hovered = -1;
    const auto body = Internal::Humanoid::of(m_rig->model().rig());
    m_body = body ? std::optional(*body) : std::nullopt;
    // Without a skin, every part of the model would be a bone.
    m_showsBones = m_rig->isStandIn() || m_rig->model().parts().attachments.isEmpty()
        || !m_rig->model().rig().skins().isEmpty();
    m_camera = {.size = m_camera.size};
    frameAll();
    float radius = 0;
    for (const QVector3D point : std::as_const(m_framed))
        radius = std::max(radius, point.distanceToPoint(m_camera.target));
    m_gridSpacing = radius > 0 ? std::pow(10.0F, std::round(std::log10(radius / 3))) : 1;
    m_steps[Move] = m_gridSpacing / 10;
    Q_EMIT gridChanged();
    Q_EMIT settingsChanged();
}

void Viewport::tracePath()
{
    m_path = m_rig && m_showsPath && m_rig->selected() >= 0
        ? MotionPath::of(*m_rig, m_rig->selected(), m_rig->document().length())
        : MotionPath();
    update();
}

std::optional<Gizmo> Viewport::gizmo() const
{
    if (m_rig->selected() < 0)
        return {};
    const auto space = NodeSpace::of(m_rig->pose(), m_rig->selected());
    return space ? std::optional(Gizmo(part(), *space, m_localAxes, m_camera)) : std::nullopt;
}

PoseDrag Viewport::poseDrag() const
{
    return {m_rig->pose(),
            m_rig->selection(),
            m_localAxes && m_handle && m_handle->kind != GizmoHandle::Kind::View,
            m_rig->binding(),
            m_rig->document().currentTime(),
            m_body};
}

std::optional<std::pair<QVector3D, QVector3D>> Viewport::pole() const
{
    auto found = m_tool == Reach && !m_drag ? poseDrag().pole() : std::nullopt;
    if (found && m_draggedPole)
        found->second = *m_draggedPole;
    return found;
}

void Viewport::paintPole(QPainter &painter) const
{
    const auto ends = pole();
    const auto joint = ends ? m_camera.toScreen(ends->first) : std::nullopt;
    const auto handle = ends ? m_camera.toScreen(ends->second) : std::nullopt;
    if (!joint || !handle)
        return;
    const QColor color(0xd9, 0x8c, 0xff);
    painter.setPen(QPen(color, 1.5, Qt::DashLine));
    painter.drawLine(*joint, *handle);
    painter.setPen(QPen(Qt::black, 1));
    painter.setBrush(color);
    painter.drawEllipse(*handle, 6, 6);
}

QString Viewport::stepText() const
{
    return Editing::displayText(m_steps[size_t(part())]);
}

void Viewport::setStepText(const QString &text)
{
    const double step = Editing::typedNumber(text).value_or(0);
    if (!(step >= 1e-9 && step <= 1e9)) {
        m_rig->document().fail(
            tr("\"%1\" is no step to snap to; it takes a number above 0.").arg(text));
        return;
    }
    m_steps[size_t(part())] = float(step);
    Q_EMIT settingsChanged();
}

void Viewport::frameAll()
{
    // The whole clip has to stay in view, not just this moment of it.
    constexpr int Moments = 12;
    QList<QVector3D> points = outlineOf(m_rig->model(), m_rig->pose());
    const double length = m_rig->document().length();
    for (int i = 0; length > 0 && i <= Moments; ++i)
        points.append(outlineOf(m_rig->model(), m_rig->binding().poseAt(length * i / Moments)));
    if (m_rig->isStandIn())
        points << QVector3D(-1.5F, 0, -1.5F) << QVector3D(1.5F, 0, 1.5F); // room to move it in
    frame(points);
}

void Viewport::frameSelection()
{
    if (m_rig->selected() < 0)
        return frameAll();
    frame(outlineOf(m_rig->model(), m_rig->pose(), m_rig->selected()) + m_path.points);
}

void Viewport::lookFrom(float yaw, float pitch)
{
    m_camera.yaw = yaw;
    m_camera.pitch = pitch;
    frame(m_framed);
}

void Viewport::frame(const QList<QVector3D> &points)
{
    m_framed = points;
    m_camera.frame(points);
    Q_EMIT cameraChanged();
}

void Viewport::cameraMovedByHand()
{
    m_framed.clear();
    Q_EMIT cameraChanged();
}

void Viewport::geometryChange(const QRectF &newGeometry, const QRectF &oldGeometry)
{
    QQuickPaintedItem::geometryChange(newGeometry, oldGeometry);
    m_camera.size = newGeometry.size().expandedTo({1, 1});
    frame(m_framed);
}

void Viewport::paint(QPainter *painter)
{
    if (!m_rig)
        return;
    if (m_showsBones)
        Bones(*m_rig, m_camera).paint(*painter, m_hovered);
    m_path.paint(*painter, m_camera);
    if (const auto shown = gizmo())
        shown->paint(*painter, m_handle, m_drag.has_value());
    paintPole(*painter);
    paintCompass(*painter);
}

void Viewport::paintCompass(QPainter &painter) const
{
    const QPointF centre(42, height() - 42);
    for (int axis = 0; axis < 3; ++axis) {
        const QPointF way(m_camera.right()[axis], -m_camera.up()[axis]);
        painter.setPen(QPen(QColor(AxisColors[size_t(axis)]), 1.5));
        painter.drawLine(centre, centre + 22 * way);
        painter.drawText(QRectF(centre + 31 * way - QPointF(10, 10), QSizeF(20, 20)),
                         Qt::AlignCenter, QChar(u'X' + axis));
    }
}

} // namespace ClipKit::EditorApp
