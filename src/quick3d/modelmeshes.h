#pragma once

#include "model/modelstate.h"
#include "quick3d/resources.h"

namespace ClipKit::Internal {

/// Draws one model inside a Node, with a Model for each primitive and no object for any bone.
class ModelMeshes
{
public:
    ModelMeshes(SceneLink &owner, QQuick3DObject *node, ModelInstance &instance);
    ~ModelMeshes();
    Q_DISABLE_COPY_MOVE(ModelMeshes)

    QObject *root() const { return m_root.node(); }
    /// Whether it must be made anew, because shadows have come or gone.
    bool isOutdated();
    void update();
    /// The node that one of its Models draws, or -1.
    int nodeOf(const QObject *model) const;

private:
    class Shared;

    struct Mesh
    {
        QQuick3DObject *model;
        /// Above it, once its transform has had a shear.
        QQuick3DObject *stretcher = nullptr;
        std::optional<Affine> matrix = {};
        std::optional<bool> isMirrored = {};
        /// Its own, once it has been morphed or bent here.
        QQuick3DGeometry *morphed = nullptr;
        std::vector<float> weights = {};
        /// Its own, once that has differed from the model's.
        std::optional<Principled> material = {};
    };

    void place(Mesh &mesh, const Affine &matrix);
    void shape(qsizetype draw, bool isMirrored, std::span<const Affine> skin);

    void showMaterials();

    SceneLink &m_owner;
    QQmlEngine &m_engine;
    ModelInstance &m_instance;
    std::shared_ptr<Shared> m_shared;
    DrawingRoot m_root;
    std::vector<Mesh> m_meshes;
    /// By the rig's skins; null for those that bend nothing.
    QObjectList m_skins;
    int m_knownLights = 0;
    bool m_bendsVertices;
};

} // namespace ClipKit::Internal
