#pragma once

#include "model/poselayout.h"
#include "qt3d/model/sharedscene.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>

namespace ClipKit::Internal {

/// A model on the graphics card, once for all who draw it in one scene. Draws go by their index in
/// the layout.
class SharedModel
{
public:
    /// Room for one pose, in a texture that it shares with others.
    struct PoseRoom
    {
        DataTexture *texture = nullptr;
        qsizetype firstTexel = 0;
    };

    SharedModel(SharedScene &scene, const Model &model);

    SharedScene &scene() const { return m_scene; }
    const PoseLayout &layout() const { return m_layout; }
    Qt3DRender::QEffect *effectOf(qsizetype draw, bool forCrowd, Model::Alpha alpha);
    Qt3DRender::QGeometryRenderer *rendererOf(qsizetype draw);
    /// One that has further attributes, and no parent yet.
    Qt3DRender::QGeometryRenderer *createRenderer(qsizetype draw,
                                                  const QList<Qt3DCore::QAttribute *> &further);

    PoseRoom takePoseRoom();
    void returnPoseRoom(PoseRoom room) { m_freeRooms.append(room); }

private:
    struct Mesh
    {
        QList<Qt3DCore::QAttribute *> attributes;
        DataTexture *morphs = nullptr;
    };

    const Mesh &meshOf(const PoseLayout::Draw &draw);
    Qt3DRender::QAbstractTexture *mapOf(const Model::Texture &texture, bool isColor);

    SharedScene &m_scene;
    PoseLayout m_layout;
    OwnedNode<Qt3DCore::QNode> m_owner;
    Qt3DCore::QAttribute *m_unitSphere;
    std::map<const Model::Primitive *, Mesh> m_meshes;
    std::map<std::tuple<qint64, std::array<Model::Wrap, 2>, bool, bool>,
             Qt3DRender::QAbstractTexture *>
        m_maps;
    std::map<std::tuple<qsizetype, bool, Model::Alpha>, Qt3DRender::QEffect *> m_effects;
    QList<Qt3DRender::QGeometryRenderer *> m_renderers;
    QList<PoseRoom> m_freeRooms;
    qsizetype m_roomCount = 0;
};

} // namespace ClipKit::Internal
