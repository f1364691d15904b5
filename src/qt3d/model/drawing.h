#pragma once

#include "qt3d/model/sharedmodel.h"

#include <Qt3DCore/QTransform>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace ClipKit::Internal {

/// The nodes that draw one model inside an entity, with one draw for each primitive.
///
/// Qt 3D notices new bounds only when a transform changes. So every draw has a unit sphere for its
/// bounds, one transform puts that round the model, and the shader undoes the transform.
class Drawing
{
public:
    /// With instance attributes it draws a crowd.
    Drawing(Qt3DCore::QEntity *entity, std::shared_ptr<SharedModel> model,
            const QList<Qt3DCore::QAttribute *> &instanceAttributes = {});

    SharedModel &model() const { return *m_model; }
    const Qt3DCore::QTransform *transform() const { return m_transform; }

    /// The vectors are the shader's poseLayout and poseClock.
    void setPoses(DataTexture *texture, QVector4D layout);
    void setClock(QVector4D clock) { m_clock->setValue(clock); }
    void setInstanceCount(int count);
    void setBounds(const Box &bounds);

    bool blends() const { return m_blendCount > 0; }
    /// Has what blends drawn last, from far to near. `toEye` leads from the entity's space to the
    /// camera's. Without `world`, or where a skin bends them, the draws are in the file's order.
    void sortBlended(const QMatrix4x4 &toEye, std::span<const Affine> world);

    /// By node.
    void setHiddenNodes(const QList<bool> &isHidden);
    void setMaterial(qsizetype draw, const Model::Material &material);
    /// Gives triangle picking what Model::verticesAt() does; or with an empty list, nothing.
    void setPickedVertices(QList<QVector3D> vertices);

private:
    struct Part
    {
        Qt3DCore::QEntity *entity;
        Qt3DRender::QMaterial *material;
        Qt3DRender::QGeometryRenderer *renderer;
        Model::Alpha alpha = Model::Alpha::Opaque;
        /// Those that differ from the shared ones, or once did.
        QHash<QString, Qt3DRender::QParameter *> uniforms = {};
    };

    void setAlpha(qsizetype draw, Model::Alpha alpha);
    void createPickingProxy(qsizetype vertexCount);

    std::shared_ptr<SharedModel> m_model;
    OwnedNode<Qt3DCore::QEntity> m_root;
    Qt3DCore::QTransform *m_transform = new Qt3DCore::QTransform;
    Qt3DRender::QParameter *m_texture;
    Qt3DRender::QParameter *m_layout;
    Qt3DRender::QParameter *m_clock;
    Qt3DRender::QParameter *m_sphere;
    QList<Part> m_parts;
    QPointer<Qt3DCore::QBuffer> m_pickedVertices;
    Qt3DCore::QEntity *m_picked = nullptr;
    QVector3D m_centre;
    float m_radius = 0;
    int m_blendCount = 0;
    bool m_isCrowd;
};

} // namespace ClipKit::Internal
