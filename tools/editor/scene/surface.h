#pragma once

#include "tools/editor/rig/deformer.h"
#include "tools/editor/scene/surfaceeffects.h"

#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QParameter>

namespace ClipKit::EditorApp {

/// One primitive of a mesh in Qt 3D. It starts as it is in its own space.
class Surface : public Qt3DCore::QEntity
{
public:
    Surface(const Model::Primitive &primitive, SurfaceEffects &effects, Qt3DCore::QNode *parent);

    void place(const QMatrix4x4 &toWorld) { m_toWorld->setValue(toWorld); }
    void deform(const Deformer &deformer);
    /// An invalid tint leaves the material's colour.
    void setLook(const QColor &tint, bool selected);

private:
    void addGeometry();
    void addMaterial(SurfaceEffects &effects);
    template<typename VertexAt>
    void upload(const VertexAt &vertexAt);

    Model::Primitive m_primitive;
    Qt3DCore::QBuffer *m_vertices = new Qt3DCore::QBuffer(this);
    Qt3DRender::QParameter *m_toWorld = new Qt3DRender::QParameter("toWorld", QMatrix4x4(), this);
    Qt3DRender::QParameter *m_color = new Qt3DRender::QParameter("baseColor", QVector4D(), this);
    Qt3DRender::QParameter *m_glow = new Qt3DRender::QParameter("glow", QVector4D(), this);
};

} // namespace ClipKit::EditorApp
