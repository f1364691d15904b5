#pragma once

#include "tools/editor/viewport/viewport.h"

#include <ClipKit/ModelEntity>

#include <Qt3DCore/QTransform>
#include <Qt3DRender/QCameraLens>

namespace ClipKit::EditorApp {

/// The mesh and the grid, as a viewport's camera sees them. It is the root of a Scene3D.
class ModelScene : public Qt3DCore::QEntity
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(ClipKit::EditorApp::Viewport *viewport READ viewport WRITE setViewport NOTIFY
                   viewportChanged REQUIRED)

public:
    explicit ModelScene(Qt3DCore::QNode *parent = nullptr);

    Viewport *viewport() const { return m_viewport; }
    /// Only once, and it must have its rig.
    void setViewport(Viewport *viewport);

Q_SIGNALS:
    void viewportChanged();

private:
    void followCamera();
    void showPose();

    QPointer<Viewport> m_viewport;
    // No QCamera: it takes lengths under 1e-5 for nothing, and cannot look straight down.
    Qt3DRender::QCameraLens *m_lens = new Qt3DRender::QCameraLens;
    Qt3DCore::QTransform *m_eye = new Qt3DCore::QTransform;
    Qt3DCore::QTransform *m_gridTransform = new Qt3DCore::QTransform;
    ModelEntity *m_model = new ModelEntity(this);
    /// Those whose materials are not the model's own.
    QSet<int> m_restyledNodes;
};

} // namespace ClipKit::EditorApp
