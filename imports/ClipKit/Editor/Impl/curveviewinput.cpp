// How CurveView answers the pointer.
#include "ClipKit/Editor/Impl/curveview.h"

#include <QtCore/QLocale>
#include <QtGui/QCursor>

namespace ClipKit::Qml {

static QString lockedText(QStringList bindings)
{
    bindings.removeAll(QString());
    return bindings.isEmpty() ? QString()
                              : CurveView::tr("\nLocked by %1").arg(bindings.join(u", "));
}

static QString lockedText(const Editing::KeyLock &lock)
{
    return lockedText(QStringList{lock.time, lock.value});
}

void CurveView::mousePressEvent(QMouseEvent *event)
{
    forceActiveFocus(Qt::MouseFocusReason);
    setHint({});
    if (!m_gestures)
        return;
    m_followsLayout = false;
    m_document->clearError();
    if (event->button() == Qt::RightButton) {
        if (m_gestures->isActive())
            cancel();
        else
            requestMenu(*event);
    } else if (!m_gestures->isActive()) {
        m_button = event->button();
        m_pointer = event->position();
        m_scrubs = m_button == Qt::LeftButton && m_pointer.y() < plot().top();
        setKeepMouseGrab(true); // a Flickable round the editor must not take the drag over
        m_gestures->press(event->position(), m_button, event->modifiers());
    }
}

void CurveView::requestMenu(const QMouseEvent &event)
{
    const QPointF point = event.position();
    if (point.y() < plot().top()) {
        Q_EMIT markerMenuRequested(point, Editing::markerAt(m_scene, point),
                                   m_gestures->timeAt(point, event.modifiers()));
        return;
    }
    if (const auto picked = Editing::keysAt(m_scene, point)) {
        if (!Editing::includes(m_scene.selection, picked->keys))
            m_document->select(picked->keys);
    } else if (const auto id = m_dopeSheet ? std::nullopt : Editing::curveAt(m_scene, point)) {
        m_document->setCurrentCurve(*id);
    }
    Q_EMIT keyMenuRequested(point);
}

void CurveView::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_gestures || !m_gestures->isActive())
        return;
    const Editing::Interval time = m_scene.time.range();
    const Editing::Interval value = m_scene.value.range();
    const QRectF box = m_scene.box;
    m_gestures->move(event->position(), event->modifiers());
    if (m_dopeSheet && m_button == Qt::MiddleButton)
        Q_EMIT rowsScrolled(m_pointer.y() - event->position().y());
    m_pointer = event->position();
    m_modifiers = event->modifiers();
    if (m_gestures->isBoxing() && !m_scrolling.isActive())
        m_scrolling.start();
    // Scrubbing changes none of these, and so costs no repaint.
    if (time.low != m_scene.time.range().low || value.low != m_scene.value.range().low
        || box != m_scene.box)
        viewChanged();
}

void CurveView::scrollTowardsPointer()
{
    if (!m_gestures || !m_gestures->isBoxing())
        return m_scrolling.stop();
    // The foot of the plot may be the foot of the screen, so scrolling starts inside it.
    const QRectF calm = plot().adjusted(0, 0, 0, -m_rowHeight / 2);
    const auto beyond = [](double at, double low, double high) {
        return std::clamp(at - std::max(low, std::min(at, high)), -40.0, 40.0);
    };
    if (const double x = beyond(m_pointer.x(), calm.left(), calm.right()); x != 0) {
        m_scene.time.pan(-x);
        viewChanged();
    }
    if (const double y = beyond(m_pointer.y(), calm.top(), calm.bottom()); y != 0 && m_dopeSheet)
        Q_EMIT rowsScrolled(y);
    m_gestures->move(m_pointer, m_modifiers); // also after the wheel has scrolled
}

void CurveView::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_gestures || event->button() != m_button)
        return;
    const bool edited = m_gestures->isEditing();

    m_gestures->release();
    readContent();
    if (edited)
        revealSelection(false);
    else if (m_scrubs && m_document)
        revealPlayhead();
}

void CurveView::mouseUngrabEvent()
{
    if (m_gestures)
        m_gestures->cancel();
    update();
}

void CurveView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const QPointF point = event->position();
    if (!m_gestures || event->button() != Qt::LeftButton)
        return;
    if (!m_scene.markerLane().contains(point)) {
        m_gestures->doubleClick(point, event->modifiers());
        return;
    }
    m_gestures->cancel();
    if (const int marker = Editing::markerAt(m_scene, point); marker >= 0)
        Q_EMIT markerNameRequested(marker);
    else
        addMarker(m_gestures->timeAt(point, event->modifiers()));
}

void CurveView::wheelEvent(QWheelEvent *event)
{
    constexpr double PixelsPerNotch = 60;
    if (!m_gestures)
        return;
    m_followsLayout = false;
    setHint({});
    QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    // Some platforms turn the wheel sideways while a modifier is held.
    if (event->modifiers() && notches.y() == 0)
        notches = notches.transposed();
    if (std::abs(notches.x()) > std::abs(notches.y()))
        m_scene.time.pan(notches.x() * PixelsPerNotch);
    else if (m_dopeSheet && !event->modifiers() && plot().contains(event->position()))
        Q_EMIT rowsScrolled(-notches.y() * PixelsPerNotch);
    else
        m_gestures->zoom(event->position(), notches.y(), event->modifiers());
    viewChanged();
}

QString CurveView::describeKey(const Editing::KeyId &key) const
{
    const Editing::Curve &curve = m_scene.curves[key.curve];
    const QLocale locale;
    const double time = curve.keyTime(key.index);
    const QString when = m_showFrames
        ? tr("frame %1").arg(locale.toString(time * m_scene.frameRate))
        : tr("%1 s").arg(locale.toString(time));
    if (m_dopeSheet)
        return when;
    const QString name =
        curve.channel().node() + u' ' + curve.channel().name() + u' ' + curve.label();
    return tr("%1: %2 at %3")
        .arg(name.trimmed(), locale.toString(curve.keyValue(key.index), 'g', 5), when);
}

void CurveView::hoverMoveEvent(QHoverEvent *event)
{
    const QPointF point = event->position();
    // Qt Quick repeats the last hover on every frame.
    if (!m_gestures || m_gestures->isActive() || point == event->oldPosF())
        return;
    const bool grip = m_gestures->gripAt(point).has_value();
    const int marker = Editing::markerAt(m_scene, point);
    const bool valueGrip = m_gestures->valueGripAt(point).has_value();
    const auto [bar, end] = m_gestures->barAt(point);
    setCursor(grip || marker >= 0 || end ? Qt::SizeHorCursor
                  : valueGrip            ? Qt::SizeVerCursor
                                         : Qt::ArrowCursor);
    if (bar >= 0)
        setHint(m_scene.bars[bar].label
                    + lockedText(QStringList(m_scene.bars[bar].locks.begin(),
                                             m_scene.bars[bar].locks.end())),
                point);
    else if (valueGrip)
        setHint(tr("Drag to scale the selected keys' values"), point);
    else if (grip)
        setHint(tr("Drag to scale the selected keys in time"), point);
    else if (marker >= 0)
        setHint(markerName(marker), point);
    else if (m_scene.markerLane().contains(point))
        setHint(tr("Double-click to add a marker"), point);
    else if (const auto picked = Editing::keysAt(m_scene, point))
        setHint(describeKey(picked->nearest)
                    + lockedText(
                        m_scene.locks.value(picked->nearest.curve).value(picked->nearest.index)),
                point);
    else
        setHint({});
}

void CurveView::hoverLeaveEvent(QHoverEvent * /*event*/)
{
    setHint({});
}

void CurveView::setHint(const QString &text, QPointF point)
{
    if (std::exchange(m_hint, text) == text)
        return;
    m_hintPoint = point;
    Q_EMIT hintChanged();
}

} // namespace ClipKit::Qml
