#include "editor/view/gestures.h"

#include <algorithm>

namespace ClipKit::Internal::Editing {
namespace {

// The platform's drag distance is meant for drag and drop, and too coarse for nudging a key.
constexpr double DragDistance = 4;
constexpr double ZoomPerNotch = 1.2;

} // namespace

bool Gestures::snaps(Qt::KeyboardModifiers modifiers) const
{
    return snapsToFrames != modifiers.testFlag(Qt::ControlModifier);
}

double Gestures::snapped(double time, Qt::KeyboardModifiers modifiers) const
{
    return std::max(0.0, snaps(modifiers) ? m_document.nearestFrame(time) : time);
}

double Gestures::timeAt(QPointF point, Qt::KeyboardModifiers modifiers) const
{
    return snapped(m_scene.time.fromPixel(point.x()), modifiers);
}

double Gestures::timeTravelled(QPointF point) const
{
    return m_scene.time.fromPixel(point.x()) - m_pressTime;
}

std::optional<Side> Gestures::gripAt(QPointF point) const
{
    const QRectF bar = m_scene.rangeBar();
    const Side side = point.x() < bar.center().x() ? Side::Left : Side::Right;
    const double x = side == Side::Left ? bar.left() : bar.right();
    if (bar.isNull() || !QRectF(x - 6, bar.top() - 2, 12, bar.height() + 4).contains(point))
        return {};
    return side;
}

std::optional<Side> Gestures::valueGripAt(QPointF point) const
{
    const QRectF bar = m_scene.valueBar();
    const Side side = point.y() < bar.center().y() ? Side::Right : Side::Left;
    const double y = side == Side::Right ? bar.top() : bar.bottom();
    if (bar.isNull() || !QRectF(bar.left() - 2, y - 6, bar.width() + 4, 12).contains(point))
        return {};
    return side;
}

std::pair<qsizetype, std::optional<Side>> Gestures::barAt(QPointF point) const
{
    for (qsizetype i = 0; i < m_scene.bars.size(); ++i) {
        const QRectF rect = m_scene.barRect(i);
        const double grip = std::min(6.0, rect.width() / 4);
        if (rect.adjusted(-3, 0, 3, 1).contains(point))
            return {i,
                    point.x() < rect.left() + grip        ? Side::Left
                        : point.x() > rect.right() - grip ? std::optional(Side::Right)
                                                          : std::nullopt};
    }
    return {-1, {}};
}

double Gestures::tidied(CurveId id, double value) const
{
    const double step = std::pow(
        10,
        std::floor(std::log10(m_scene.scales.value(id).unit / std::abs(m_scene.value.scale()))));
    return m_document.isFromQml() ? step * std::round(value / step) : value;
}

void Gestures::press(QPointF point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    cancel();
    m_pressPoint = point;
    m_pressTime = m_scene.time.fromPixel(point.x());
    m_pressValue = m_scene.value.fromPixel(point.y());
    if (button == Qt::MiddleButton) {
        dragView();
        if (m_scene.plot().contains(point))
            m_click = [=, this] { addKeyAt(point, modifiers); };
    } else if (const int marker = markerAt(m_scene, point); marker >= 0) {
        dragMarker(marker);
    } else if (const auto [bar, side] = barAt(point); bar >= 0) {
        dragBar(bar, side);
    } else if (point.y() < m_scene.plot().top()) {
        m_drag = [this](QPointF at, Qt::KeyboardModifiers held) {
            m_document.setCurrentTime(timeAt(at, held));
        };
        m_dragging = true;
        m_drag(point, modifiers);
    } else if (m_scene.plot().contains(point)) {
        pressPlot(point, modifiers);
    } else {
        dragView();
    }
}

void Gestures::move(QPointF point, Qt::KeyboardModifiers modifiers)
{
    m_dragging = m_dragging || (point - m_pressPoint).manhattanLength() >= DragDistance;
    if (!m_drag || !m_dragging)
        return;
    m_click = {};
    // A copy, because a handler of the document's signals may end the gesture.
    const Drag step = m_drag;
    step(point, modifiers);
}

void Gestures::release()
{
    const auto click = std::exchange(m_click, {});
    if (std::exchange(m_editing, false))
        m_document.commitEdit();
    cancel();
    if (click)
        click();
}

void Gestures::cancel()
{
    m_drag = {};
    m_click = {};
    m_dragging = false;
    m_boxes = false;
    m_scene.box = {};
    if (std::exchange(m_editing, false))
        m_document.cancelEdit();
}

void Gestures::setEditingDrag(const QString &text, const Drag &step)
{
    m_drag = [this, text, step](QPointF point, Qt::KeyboardModifiers modifiers) {
        if (!m_editing) {
            m_document.beginEdit(text);
            m_editing = true;
        }
        m_document.reviseEdit();
        step(point, modifiers);
    };
}

void Gestures::pressPlot(QPointF point, Qt::KeyboardModifiers modifiers)
{
    if (const auto side = gripAt(point)) {
        dragGrip(*side);
    } else if (const auto end = valueGripAt(point)) {
        dragValueGrip(*end);
    } else if (const auto handle = handleAt(m_scene, point)) {
        dragHandle(*handle);
    } else if (const auto picked = keysAt(m_scene, point)) {
        pressKeys(*picked, modifiers);
    } else if (m_scene.rangeBar().contains(point)) {
        dragKeys(m_scene.curves.timesOf(m_scene.selection).low, true);
    } else if (modifiers & Qt::AltModifier) {
        dragView();
    } else {
        dragBox(modifiers);
        m_click = [=, this] {
            if (!(modifiers & (Qt::ShiftModifier | Qt::ControlModifier)))
                m_document.clearSelection();
            if (const auto id = m_scene.dopeSheet ? std::nullopt : curveAt(m_scene, point))
                m_document.setCurrentCurve(*id);
        };
    }
}

void Gestures::pressKeys(const PickedKeys &picked, Qt::KeyboardModifiers modifiers)
{
    const bool adds = modifiers & (Qt::ShiftModifier | Qt::ControlModifier);
    const Selection before = m_document.selection();
    dragKeys(m_scene.curves[picked.nearest.curve].keyTime(picked.nearest.index), m_scene.dopeSheet);
    m_document.setCurrentCurve(picked.nearest.curve);
    // A press on a selected key may be the start of moving them all, so only a click narrows.
    if (includes(before, picked.keys))
        m_click = [=, this] {
            m_document.select(adds ? without(before, picked.keys) : picked.keys);
        };
    else
        m_document.select(adds ? united(before, picked.keys) : picked.keys);
}

void Gestures::addKeyAt(QPointF point, Qt::KeyboardModifiers modifiers)
{
    if (m_scene.dopeSheet) {
        doubleClick(point, modifiers);
        return;
    }
    std::optional<CurveId> id = curveAt(m_scene, point);
    if (!id && m_scene.shown.contains(m_scene.current))
        id = m_scene.current;
    if (!id)
        id = curveAt(m_scene, point, qInf());
    if (id
        && m_document.addKey(*id, timeAt(point, modifiers),
                             tidied(*id, m_scene.fromY(*id, point.y()))))
        m_document.setCurrentCurve(*id);
}

bool Gestures::doubleClick(QPointF point, Qt::KeyboardModifiers modifiers)
{
    if (!m_scene.plot().contains(point) || keysAt(m_scene, point) || handleAt(m_scene, point))
        return false;
    QList<CurveId> ids;
    if (m_scene.dopeSheet)
        ids = rowAt(m_scene, point);
    else if (const auto id = curveAt(m_scene, point))
        ids = {*id};
    if (ids.isEmpty())
        return false;
    cancel();
    m_document.setCurrentCurve(ids.first());
    return m_document.insertKeys(ids, timeAt(point, modifiers));
}

void Gestures::zoom(QPointF point, double steps, Qt::KeyboardModifiers modifiers)
{
    const double factor = std::pow(ZoomPerNotch, std::clamp(steps, -50.0, 50.0));
    const bool timeOnly =
        m_scene.dopeSheet || (modifiers & Qt::ControlModifier) || point.y() < m_scene.plot().top();
    const bool valueOnly =
        !timeOnly && ((modifiers & Qt::ShiftModifier) || point.x() < m_scene.plot().left());
    if (!valueOnly)
        m_scene.time.zoom(factor, point.x());
    if (!timeOnly)
        m_scene.value.zoom(factor, point.y());
}

void Gestures::dragView()
{
    const bool valueOnly = m_scene.valueLabels().contains(m_pressPoint);
    m_drag = [this, valueOnly](QPointF point, Qt::KeyboardModifiers) {
        if (!valueOnly)
            m_scene.time.pan(point.x() - m_scene.time.toPixel(m_pressTime));
        if (!m_scene.dopeSheet)
            m_scene.value.pan(point.y() - m_scene.value.toPixel(m_pressValue));
    };
}

void Gestures::dragMarker(int index)
{
    const double time = m_scene.markers.at(index).time;
    m_click = [=, this] { m_document.setCurrentTime(time); };
    setEditingDrag(tr("Move Marker"), [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
        m_document.moveMarker(index, snapped(time + timeTravelled(point), modifiers));
    });
}

void Gestures::dragKeys(double grabbedTime, bool timeOnly)
{
    setEditingDrag(tr("Move Keys"), [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
        const QPointF way = point - m_pressPoint;
        const bool locked = modifiers & Qt::ShiftModifier;
        const bool level = timeOnly || (locked && std::abs(way.x()) >= std::abs(way.y()));
        KeyMove move;
        if (level || !locked)
            move.delay = snapped(grabbedTime + timeTravelled(point), modifiers) - grabbedTime;
        if (isSameMoment(grabbedTime + move.delay, grabbedTime))
            move.delay = 0;
        if (!level && way.y() != 0) {
            const double lift = m_scene.value.fromPixel(point.y()) - m_pressValue;
            move.value = [this, lift](CurveId id, double value) {
                return tidied(id, value + lift * m_scene.scales.value(id).unit);
            };
        }
        m_document.moveKeys(move);
    });
}

void Gestures::dragGrip(Side side)
{
    const Interval times = m_scene.curves.timesOf(m_scene.selection);
    const double grabbed = side == Side::Left ? times.low : times.high;
    const double pivot = side == Side::Left ? times.high : times.low;
    setEditingDrag(tr("Scale Keys"), [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
        const double rate = snaps(modifiers) ? m_document.frameRate() : 0;
        const double least = rate > 0 ? std::min(1.0, 1 / (rate * times.size())) : 1e-3;
        const double end = snapped(grabbed + timeTravelled(point), modifiers);
        m_document.moveKeys({.pivot = pivot,
                             .stretch = std::max(least, (end - pivot) / (grabbed - pivot)),
                             .frameRate = rate});
    });
}

void Gestures::dragValueGrip(Side side)
{
    const QRectF bar = m_scene.valueBar();
    const double grabbed = side == Side::Right ? bar.top() : bar.bottom();
    const double pivot = side == Side::Right ? bar.bottom() : bar.top();
    setEditingDrag(tr("Scale Keys"), [=, this](QPointF point, Qt::KeyboardModifiers) {
        const double gain = (grabbed + point.y() - m_pressPoint.y() - pivot) / (grabbed - pivot);
        m_document.moveKeys({.value =
                                 [=, this](CurveId id, double value) {
                                     const double still = m_scene.fromY(id, pivot);
                                     return std::abs(m_scene.toY(id, value) - pivot) < 1e-6
                                         ? value
                                         : tidied(id, std::lerp(still, value, gain));
                                 },
                             .gain = gain});
    });
}

void Gestures::dragBar(qsizetype index, std::optional<Side> side)
{
    const double grabbed =
        side == Side::Right ? m_scene.bars[index].end() : m_scene.bars[index].start();
    setEditingDrag(side ? tr("Trim Nested Clip") : tr("Move Nested Clip"),
                   [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
                       m_document.moveBar(index, side,
                                          snapped(grabbed + timeTravelled(point), modifiers));
                   });
}

void Gestures::dragHandle(const PickedHandle &picked)
{
    const CurveId id = picked.key.curve;
    const Handle handle = picked.handle;
    m_document.setCurrentCurve(id);
    setEditingDrag(tr("Move Handle"), [=, this](QPointF point, Qt::KeyboardModifiers modifiers) {
        const double lift = m_scene.value.fromPixel(point.y()) - m_pressValue;
        const double rise = handle.rise() + lift * m_scene.scales.value(id).unit;
        const double weight = std::max(1e-3, handle.weight + timeTravelled(point) / handle.reach);
        HandleChange change{picked.side, rise / (weight * handle.reach)};
        if (!(modifiers & Qt::ShiftModifier))
            change.weight = weight;
        change.breaks = modifiers & Qt::AltModifier;
        m_document.moveHandles({{id, {picked.key.index}}}, change);
    });
}

void Gestures::dragBox(Qt::KeyboardModifiers modifiers)
{
    m_boxes = true;
    const bool coversRows = m_scene.rowOffset > 0 && m_scene.summaryRect().contains(m_pressPoint);
    const double unscrolled =
        coversRows ? m_scene.plot().top() : m_pressPoint.y() + m_scene.rowOffset;
    m_drag = [this, modifiers, unscrolled, before = m_document.selection()](QPointF point,
                                                                            Qt::KeyboardModifiers) {
        // The first corner stays with the keys as they scroll.
        const QRectF plot = m_scene.plot();
        const QPointF corner(m_scene.time.toPixel(m_pressTime),
                             m_scene.dopeSheet ? unscrolled - m_scene.rowOffset : m_pressPoint.y());
        m_scene.box = QRectF(corner,
                             QPointF(std::clamp(point.x(), plot.left(), plot.right()),
                                     std::clamp(point.y(), plot.top(), plot.bottom())))
                          .normalized();
        const Selection inside = keysIn(m_scene, m_scene.box);
        if (modifiers & Qt::ControlModifier)
            m_document.select(without(before, inside));
        else
            m_document.select(modifiers & Qt::ShiftModifier ? united(before, inside) : inside);
    };
}

} // namespace ClipKit::Internal::Editing
