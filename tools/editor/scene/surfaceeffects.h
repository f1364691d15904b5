#pragma once

#include "formats/model.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFrameGraphNode>

#include <map>

namespace ClipKit::EditorApp {

using Internal::Model;

/// Draws what is solid and then what is see-through. It has no parent yet.
Qt3DRender::QFrameGraphNode *createFrameGraph(Qt3DCore::QEntity *camera, const QColor &background);

/// The shaders and textures that the surfaces of one model share. The stock materials cannot
/// combine a colour, a texture and vertex colours, cut out by alpha, or light a mesh without
/// normals.
class SurfaceEffects
{
public:
    /// `owner` becomes the parent of all that is made here.
    explicit SurfaceEffects(Qt3DCore::QNode *owner);

    Qt3DRender::QEffect *effectFor(const Model::Material &material) const;
    Qt3DRender::QAbstractTexture *textureFor(const Model::Material &material);

private:
    Qt3DCore::QNode *m_owner;
    Qt3DRender::QEffect *m_solid;
    Qt3DRender::QEffect *m_seeThrough;
    std::map<std::tuple<qint64, std::array<Model::Wrap, 2>, bool>, Qt3DRender::QAbstractTexture *>
        m_textures;
};

} // namespace ClipKit::EditorApp
