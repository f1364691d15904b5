// How Viewport answers the pointer.
#include "tools/editor/viewport/viewport.h"

#include "editor/clipdocument.h"
#include "model/firsthit.h"
#include "tools/editor/viewport/bones.h"

namespace ClipKit::EditorApp {

void Viewport::mousePressEvent(QMouseEvent *event)
{
    forceActiveFocus(Qt::MouseFocusReason);
    if (m_gesture != Gesture::None) {
        if (isDragging() && event->button() == Qt::RightButton)
            cancel();
        return;
    }
    m_button = event->button();
    m_pressPoint = m_lastPoint = event->position();
    m_isClick = true;
    const bool plain = m_button == Qt::LeftButton && !event->modifiers().testFlag(Qt::AltModifier);
    const auto shown = gizmo();
    m_handle = plain && shown ? shown->handleAt(m_pressPoint) : std::nullopt;
    if (plain && isOnPole(m_pressPoint))
        m_gesture = Gesture::Pole;
    else if (m_handle)
        m_gesture = Gesture::Gizmo;
    else if (m_button == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier))
        m_gesture = Gesture::Pan;
    else
        m_gesture = Gesture::Orbit;
    setKeepMouseGrab(true);
}

void Viewport::mouseMoveEvent(QMouseEvent *event)
{
    constexpr double Tremble = 3; // pixels
    const QPointF point = event->position();
    if (m_gesture == Gesture::None || (m_isClick && QLineF(m_pressPoint, point).length() < Tremble))
        return;
    const QPointF step = point - std::exchange(m_lastPoint, point);
    if (std::exchange(m_isClick, false)
        && (m_gesture == Gesture::Gizmo || m_gesture == Gesture::Pole))
        beginDrag();
    if (isDragging()) {
        continueDrag(*event);
    } else if (m_gesture == Gesture::Pan) {
        m_camera.pan(step);
        cameraMovedByHand();
    } else if (m_gesture == Gesture::Orbit) {
        m_camera.orbit(step);
        cameraMovedByHand();
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent *event)
{
    if (m_gesture == Gesture::None || event->button() != m_button)
        return;
    if (isDragging())
        m_rig->document().commitEdit();
    else if (m_isClick && m_button == Qt::LeftButton)
        pickAt(event->position(),
               event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier));
    endGesture();
}

void Viewport::mouseUngrabEvent()
{
    if (isDragging())
        m_rig->document().cancelEdit();
    endGesture();
}

void Viewport::cancel()
{
    if (m_rig->document().isEditing())
        m_rig->document().cancelEdit();
    else if (m_gesture == Gesture::None)
        m_rig->select(-1);
    endGesture();
}

bool Viewport::isOnPole(QPointF point) const
{
    const auto ends = pole();
    const auto handle = ends ? m_camera.toScreen(ends->second) : std::nullopt;
    return handle && QLineF(*handle, point).length() <= 8;
}

void Viewport::pickAt(QPointF point, bool adds)
{
    int node = m_showsBones ? Bones(*m_rig, m_camera).nodeAt(point) : -1;
    // A click on a handle reaches the bones under it, but is no miss.
    if (node < 0 && (m_handle || m_gesture == Gesture::Pole))
        return;
    if (const Ray ray = m_camera.rayThrough(point); node < 0)
        node = Internal::firstHit(m_rig->model(), m_rig->pose(), ray.origin, ray.direction).owner;
    if (adds)
        m_rig->toggle(node);
    else
        m_rig->select(node);
}

void Viewport::beginDrag()
{
    Q_EMIT aboutToKey();
    const auto grabbed = gizmo();
    if (!grabbed)
        return endGesture();
    m_poseDrag = poseDrag();
    if (const auto ends = pole(); ends && m_gesture == Gesture::Pole) {
        m_rig->document().beginEdit(tr("Bend %1").arg(m_rig->selectedLabel()));
        m_draggedPole = ends->second;
        return;
    }
    if (!m_handle)
        return endGesture();
    if (m_tool == Reach && m_poseDrag.carriedFeet().isEmpty()
        && m_poseDrag.reachFor(grabbed->space().local).isEmpty()) {
        m_rig->document().fail(tr("IK needs two bones of a limb above the one that is dragged, as "
                                  "a hand or a foot has. Use Move or Rotate for this one."));
        return endGesture();
    }
    const QString text = part() == Part::Location ? tr("Move %1")
        : m_tool == Rotate                        ? tr("Rotate %1")
                                                  : tr("Scale %1");
    m_rig->document().beginEdit(text.arg(m_rig->selectedLabel()));
    m_drag.emplace(*grabbed, *m_handle, m_pressPoint);
}

void Viewport::continueDrag(const QMouseEvent &event)
{
    if (m_draggedPole) {
        const QVector3D facing = QVector3D::crossProduct(m_camera.right(), m_camera.up());
        m_draggedPole = m_camera.rayThrough(event.position())
                            .hit(*m_draggedPole, facing)
                            .value_or(*m_draggedPole);
        m_rig->key({}, m_poseDrag.bendTowards(*m_draggedPole));
        return;
    }
    const bool snaps = m_snaps != event.modifiers().testFlag(Qt::ControlModifier);
    const Placement wanted = m_drag->moveTo(event.position(), snaps ? m_steps[size_t(part())] : 0);
    setHint(m_drag->amountText());
    const Editing::Falloff falloff{m_rig->document().falloff(), m_rig->document().frameRate()};
    if (m_tool == Reach && m_poseDrag.carriedFeet().isEmpty())
        m_rig->key({}, m_poseDrag.reachFor(wanted, falloff));
    else if (m_tool == Reach || m_pinsFeet)
        m_rig->key({}, m_poseDrag.withFeetPinned(m_poseDrag.follow(part(), wanted)));
    else
        m_rig->key({}, m_poseDrag.follow(part(), wanted));
}

void Viewport::endGesture()
{
    m_gesture = Gesture::None;
    m_drag.reset();
    m_draggedPole.reset();
    m_handle.reset();
    setHint({});
    update();
}

void Viewport::wheelEvent(QWheelEvent *event)
{
    if (isDragging())
        return;
    m_camera.zoom(float(event->angleDelta().y()) / int(QWheelEvent::DefaultDeltasPerStep),
                  event->position());
    cameraMovedByHand();
}

void Viewport::hoverMoveEvent(QHoverEvent *event)
{
    if (m_gesture != Gesture::None)
        return;
    const auto shown = gizmo();
    const auto handle = shown ? shown->handleAt(event->position()) : std::nullopt;
    const int node =
        m_showsBones && !handle ? Bones(*m_rig, m_camera).nodeAt(event->position()) : -1;
    if (handle == m_handle && node == m_hovered)
        return;
    m_handle = handle;
    m_hovered = node;
    setHint(node < 0 ? QString() : m_rig->labelOf(node));
    update();
}

void Viewport::hoverLeaveEvent(QHoverEvent * /*event*/)
{
    m_hovered = -1;
    if (m_gesture == Gesture::None)
        endGesture();
}

void Viewport::setHint(const QString &text)
{
    if (std::exchange(m_hint, text) != text)
        Q_EMIT hintChanged();
}

} // namespace ClipKit::EditorApp
