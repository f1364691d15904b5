#pragma once

#include "editor/clipdocument.h"
#include "editor/view/picking.h"

#include <QtCore/QCoreApplication>

namespace ClipKit::Internal::Editing {

/// Turns presses and drags on a scene into edits of its document, or changes of view.
/// A press decides what a click and a drag from there would do; the pointer then picks one.
class CLIPKIT_EDITOR_EXPORT Gestures
{
    Q_DECLARE_TR_FUNCTIONS(Gestures)

public:
    /// The owner keeps the scene in step with the document.
    Gestures(ClipDocument &document, Scene &scene) : m_document(document), m_scene(scene) { }

    void press(QPointF point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers);
    void move(QPointF point, Qt::KeyboardModifiers modifiers);
    void release();
    /// Takes back whatever the drag has done to the clip.
    void cancel();
    /// Returns false if there is nothing to insert there.
    bool doubleClick(QPointF point, Qt::KeyboardModifiers modifiers);
    /// `steps` are notches of the wheel.
    void zoom(QPointF point, double steps, Qt::KeyboardModifiers modifiers);

    bool isActive() const { return bool(m_drag); }
    bool isEditing() const { return m_editing; }
    bool isBoxing() const { return m_boxes && m_dragging; }
    /// The time under the pointer, as a key or marker put there would have it.
    double timeAt(QPointF point, Qt::KeyboardModifiers modifiers) const;
    /// Which end of the selection's range bar is here.
    std::optional<Side> gripAt(QPointF point) const;

    /// The same for its values. Right is the top.
    std::optional<Side> valueGripAt(QPointF point) const;
    /// The nested clip that is here, or -1, and which end of it if any.
    std::pair<qsizetype, std::optional<Side>> barAt(QPointF point) const;

    /// Ctrl reverses this while it is held.
    bool snapsToFrames = true;

private:
    using Drag = std::function<void(QPointF, Qt::KeyboardModifiers)>;

    bool snaps(Qt::KeyboardModifiers modifiers) const;
    double snapped(double time, Qt::KeyboardModifiers modifiers) const;
    /// For a drag that edits: each step starts again from the clip as it was at the press.
    void setEditingDrag(const QString &text, const Drag &step);
    void pressPlot(QPointF point, Qt::KeyboardModifiers modifiers);
    void pressKeys(const PickedKeys &picked, Qt::KeyboardModifiers modifiers);
    void addKeyAt(QPointF point, Qt::KeyboardModifiers modifiers);
    void dragView();
    void dragMarker(int index);
    void dragKeys(double grabbedTime, bool timeOnly);
    void dragGrip(Side side);
    void dragValueGrip(Side side);
    void dragBar(qsizetype index, std::optional<Side> side);
    /// In QML, a dragged value is written with no more digits than a pixel can tell.
    double tidied(CurveId id, double value) const;
    void dragHandle(const PickedHandle &picked);
    void dragBox(Qt::KeyboardModifiers modifiers);
    double timeTravelled(QPointF point) const;

    ClipDocument &m_document;
    Scene &m_scene;
    QPointF m_pressPoint;
    double m_pressTime = 0;
    double m_pressValue = 0; // on the axis
    Drag m_drag;
    std::function<void()> m_click; // dropped once the pointer has moved
    bool m_dragging = false;
    bool m_editing = false;
    bool m_boxes = false;
};

} // namespace ClipKit::Internal::Editing
