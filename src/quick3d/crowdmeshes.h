#pragma once

#include "model/crowd/crowdstate.h"
#include "quick3d/resources.h"

namespace ClipKit::Internal {

/// Draws a crowd inside a Node, with one instanced Model for each primitive.
class CrowdMeshes
{
public:
    CrowdMeshes(QQmlEngine &engine, QQuick3DObject *node, CrowdState &state);
    ~CrowdMeshes();
    Q_DISABLE_COPY_MOVE(CrowdMeshes)

    QObject *root() const { return m_root.node(); }
    void update();

private:
    class Table;

    void addDraw(QQmlEngine &engine, const PoseLayout::Draw &draw);
    void setInput(QObject *material, const QByteArray &name, QObject *texture);

    CrowdState &m_state;
    DrawingRoot m_root;
    Pictures m_pictures{m_root.node()};
    Table *m_table;
    QQuick3DTextureData *m_poses;
    QQuick3DTextureData *m_plays;
    std::shared_ptr<const BakedClips> m_baked;
    QList<QQuick3DGeometry *> m_geometries;
    QObjectList m_materials;
    QList<QPointer<QObject>> m_textures;
};

} // namespace ClipKit::Internal
