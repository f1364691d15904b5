#pragma once

#include "editor/app/viewport/viewport.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QCamera>

namespace ClipKit::EditorApp {

class Surface;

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
    struct Piece
    {
        int node;
        bool changesShape;
        Surface *surface;
    };

    void build();
    void followCamera();
    void schedulePose();
    void applyPose();

    QPointer<Viewport> m_viewport;
    Qt3DRender::QCamera *m_camera = new Qt3DRender::QCamera(this);
    Qt3DCore::QEntity *m_content = nullptr;
    Surface *m_grid = nullptr;
    QList<Piece> m_pieces;
    bool m_poseIsDue = false;
};

} // namespace ClipKit::EditorApp
