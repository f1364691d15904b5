#pragma once

#include "model/modelsource.h"

namespace ClipKit::Internal {

/// One primitive of one attachment, in a pose.
struct PosedPrimitive
{
    const Rig &rig;
    const Model::Attachment &attachment;
    const Model::Primitive &primitive;
    const QVector3D *vertices;

    /// The node that moves a vertex most.
    int ownerOf(qsizetype vertex) const
    {
        const qsizetype each = attachment.skin < 0 ? 0 : primitive.influencesPerVertex();
        return each == 0
            ? attachment.node
            : rig.skins()[attachment.skin].joints[primitive.influences[vertex * each].joint];
    }
};

/// `vertices` are from Model::verticesAt().
CLIPKIT_MODELS_EXPORT std::vector<PosedPrimitive> primitivesOf(const Model &model,
                                                               const QList<QVector3D> &vertices);

struct MeshHit
{
    /// The one that has the mesh, and the one that moves it most where it is hit.
    int node = -1;
    int owner = -1;
};

/// The nearest triangle on a ray.
CLIPKIT_MODELS_EXPORT MeshHit firstHit(const Model &model, const Pose &pose, QVector3D origin,
                                       QVector3D direction, const QList<bool> &hiddenNodes = {});

} // namespace ClipKit::Internal
