#pragma once

#include "tools/editor/viewport/viewport.h"

#include <QtQml/QQmlParserStatus>

namespace ClipKit::EditorApp {

/// Gives two models of either scene graph the mesh and the grid, and says where a viewport's camera
/// is. Its properties are set once.
class ModelScene : public QObject, public QQmlParserStatus
{
    Q_OBJECT
    QML_ELEMENT
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(ClipKit::EditorApp::Viewport *viewport MEMBER m_viewport REQUIRED)
    Q_PROPERTY(QObject *model MEMBER m_model REQUIRED)
    Q_PROPERTY(QObject *grid MEMBER m_grid REQUIRED)
    Q_PROPERTY(QVector3D eye READ eye NOTIFY cameraChanged)
    Q_PROPERTY(QQuaternion aim READ aim NOTIFY cameraChanged)
    Q_PROPERTY(float distance READ distance NOTIFY cameraChanged)
    Q_PROPERTY(float nearest READ nearest NOTIFY cameraChanged)
    Q_PROPERTY(float farthest READ farthest NOTIFY cameraChanged)
    Q_PROPERTY(float gridSpacing MEMBER m_gridSpacing NOTIFY cameraChanged)
    Q_PROPERTY(float fieldOfView READ fieldOfView CONSTANT)

public:
    QVector3D eye() const { return m_camera.eye(); }
    QQuaternion aim() const { return m_camera.orientation(); }
    float distance() const { return m_camera.distance; }
    float nearest() const { return m_camera.nearest(); }
    float farthest() const;
    float fieldOfView() const { return OrbitCamera::FieldOfView; }

Q_SIGNALS:
    void cameraChanged();

private:
    void classBegin() override { }
    void componentComplete() override;
    void followCamera();
    void showPose();

    Viewport *m_viewport = nullptr;
    QObject *m_model = nullptr;
    QObject *m_grid = nullptr;
    OrbitCamera m_camera;
    float m_gridSpacing = 1;
    /// Those whose materials are not the model's own.
    QSet<int> m_restyledNodes;
};

} // namespace ClipKit::EditorApp
