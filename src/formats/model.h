#pragma once

#include "formats/gltf/nodelookup.h"

#include <QtGui/QImage>
#include <QtGui/QMatrix4x4>
#include <QtGui/QQuaternion>

namespace ClipKit::Internal {

/// What it takes to draw a glTF model. Every index in it is in range.
struct Model
{
    enum class Alpha : quint8 { Opaque, Mask, Blend };
    enum class Wrap : quint8 { Repeat, Clamp, Mirror };
    enum class Topology : quint8 { Points, Lines, Triangles };

    struct Material
    {
        QVector4D color = {1, 1, 1, 1}; ///< Linear, as in glTF.
        QImage texture = {};
        std::array<Wrap, 2> wrap = {};
        bool smoothTexture = true;
        Alpha alpha = Alpha::Opaque;
        float alphaCutoff = 0.5F;
    };

    /// Offsets from the vertices. Either list may be empty.
    struct MorphTarget
    {
        QList<QVector3D> positions;
        QList<QVector3D> normals;
    };

    /// A list of vertex data is either empty or has an entry for every position.
    struct Primitive
    {
        Topology topology = Topology::Triangles;
        QList<quint32> indices = {};
        QList<QVector3D> positions = {};
        QList<QVector3D> normals = {};
        QList<QVector2D> texturePoints = {};
        QList<QVector4D> colors = {};
        QList<MorphTarget> targets = {};
        /// Sets of four joints and their weights. The joints' numbers are not checked.
        QList<QList<QVector4D>> joints = {};
        QList<QList<QVector4D>> weights = {};
        Material material = {};
    };

    struct Skin
    {
        QList<int> joints;
        QList<QMatrix4x4> inverseBindMatrices;
    };

    struct Node
    {
        /// What Channel::node() is for it.
        QString name;
        int parent = -1;
        Placement rest = {};
        /// One for each morph target.
        QList<double> weights = {};
        /// Empty for a node outside the scene.
        QList<Primitive> primitives = {};
        int skin = -1;
    };

    QList<Node> nodes;
    /// All the nodes, depth first.
    QList<int> order;
    QList<Skin> skins;
    NodeLookup lookup;
};

/// A mesh or a texture that cannot be read is left out with a warning.
CLIPKIT_FORMATS_EXPORT Result<Model> readModel(const QString &path,
                                               const ReadOptions &options = {});

} // namespace ClipKit::Internal
