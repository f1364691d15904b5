#pragma once

#include "tools/editor/rig/posedmodel.h"
#include "tools/editor/viewport/gizmodrag.h"
#include "tools/editor/viewport/motionpath.h"
#include "tools/editor/viewport/posedrag.h"

#include <QtQuick/QQuickPaintedItem>

namespace ClipKit::EditorApp {

/// The camera, the pointer, and all that is drawn over the mesh: bones, motion path and gizmo.
/// It needs no graphics card; the mesh is ModelScene's job.
class Viewport : public QQuickPaintedItem
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(ClipKit::EditorApp::PosedModel *rig READ rig WRITE setRig NOTIFY rigChanged REQUIRED)
    Q_PROPERTY(Tool tool MEMBER m_tool NOTIFY settingsChanged)
    Q_PROPERTY(bool localAxes MEMBER m_localAxes NOTIFY settingsChanged)
    Q_PROPERTY(bool snaps MEMBER m_snaps NOTIFY settingsChanged)
    Q_PROPERTY(bool hasFeet READ hasFeet NOTIFY settingsChanged)
    Q_PROPERTY(bool pinsFeet MEMBER m_pinsFeet NOTIFY settingsChanged)
    Q_PROPERTY(QString stepText READ stepText WRITE setStepText NOTIFY settingsChanged)
    Q_PROPERTY(bool showsBones MEMBER m_showsBones NOTIFY settingsChanged)
    Q_PROPERTY(bool showsPath MEMBER m_showsPath NOTIFY settingsChanged)
    Q_PROPERTY(QString hint READ hint NOTIFY hintChanged)

public:
    enum Tool { Move, Rotate, Scale, Reach };
    Q_ENUM(Tool)

    explicit Viewport(QQuickItem *parent = nullptr);

    PosedModel *rig() const { return m_rig; }
    /// Only once.
    void setRig(PosedModel *rig);
    const OrbitCamera &camera() const { return m_camera; }
    /// A power of ten that suits the model's size.
    float gridSpacing() const { return m_gridSpacing; }
    bool hasFeet() const { return m_body.has_value(); }
    const MotionPath &path() const { return m_path; }
    std::optional<Gizmo> gizmo() const;
    /// With IK: the middle joint of the selected limb, and the handle that it bends towards.
    std::optional<std::pair<QVector3D, QVector3D>> pole() const;

    /// What the present tool snaps to: a distance, degrees or a factor.
    QString stepText() const;
    void setStepText(const QString &text);
    /// The name under the pointer, or how far a drag has got.
    QString hint() const { return m_hint; }

    Q_INVOKABLE void frameAll();
    Q_INVOKABLE void frameSelection();
    Q_INVOKABLE void lookFrom(float yaw, float pitch);
    /// Ends a drag, or else clears the selection.
    Q_INVOKABLE void cancel();

    void paint(QPainter *painter) override;

Q_SIGNALS:
    void rigChanged();
    void settingsChanged();
    void hintChanged();
    void cameraChanged();
    void gridChanged();
    /// The time should stand still from now on.
    void aboutToKey();

protected:
    void geometryChange(const QRectF &newGeometry, const QRectF &oldGeometry) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseUngrabEvent() override;
    void wheelEvent(QWheelEvent *event) override;
    void hoverMoveEvent(QHoverEvent *event) override;
    void hoverLeaveEvent(QHoverEvent *event) override;

private:
    enum class Gesture : quint8 { None, Orbit, Pan, Gizmo, Pole };

    Part part() const { return m_tool == Reach ? Part::Location : Part(m_tool); }
    void showNewModel();
    void tracePath();
    void frame(const QList<QVector3D> &points);
    void cameraMovedByHand();
    void paintCompass(QPainter &painter) const;
    void pickAt(QPointF point, bool adds);
    PoseDrag poseDrag() const;
    bool isDragging() const { return m_drag || m_draggedPole; }
    bool isOnPole(QPointF point) const;
    void paintPole(QPainter &painter) const;
    void beginDrag();
    void continueDrag(const QMouseEvent &event);
    void endGesture();
    void setHint(const QString &text);

    PosedModel *m_rig = nullptr;
    OrbitCamera m_camera;
    /// Kept in view as the item is resized, until the user moves the camera.
    QList<QVector3D> m_framed;
    float m_gridSpacing = 1;
    MotionPath m_path;

    Tool m_tool = Rotate;
    bool m_localAxes = true;
    bool m_snaps = false;
    bool m_pinsFeet = false;
    std::array<float, 3> m_steps{0.1F, 15, 0.1F}; // by Part
    bool m_showsBones = true;
    bool m_showsPath = false;

    Gesture m_gesture = Gesture::None;
    Qt::MouseButton m_button = Qt::NoButton;
    QPointF m_pressPoint;
    QPointF m_lastPoint;
    bool m_isClick = false;
    std::optional<GizmoHandle> m_handle;
    std::optional<GizmoDrag> m_drag;
    PoseDrag m_poseDrag;
    std::optional<QVector3D> m_draggedPole;
    std::optional<Internal::Humanoid> m_body;
    int m_hovered = -1;
    QString m_hint;
};

} // namespace ClipKit::EditorApp
