#pragma once

#include "tools/editor/rig/pose.h"

namespace ClipKit::EditorApp {

struct Vertex
{
    QVector3D position;
    /// Of any length, and null if the mesh has no normals.
    QVector3D normal;
};

/// Puts the vertices of one node's mesh where a pose has them in the world: morphed, then skinned.
class Deformer
{
public:
    Deformer(const Model &model, const Pose &pose, int node);

    /// False if the node's world matrix is all there is to it.
    static bool changesShape(const Model::Node &node, const Model::Primitive &primitive);

    Vertex vertex(const Model::Primitive &primitive, qsizetype index) const;
    /// The node that moves a vertex most.
    int ownerOf(const Model::Primitive &primitive, qsizetype index) const;

private:
    /// Three axes and an origin. Blending these is several times cheaper than with QMatrix4x4.
    using Frame = std::array<QVector3D, 4>;

    static Frame frameOf(const QMatrix4x4 &matrix);
    Frame frameAt(const Model::Primitive &primitive, qsizetype index) const;
    template<typename Visitor>
    void forEachInfluence(const Model::Primitive &primitive, qsizetype index,
                          const Visitor &visit) const;

    int m_node;
    Frame m_own;
    QList<int> m_joints;
    QList<Frame> m_palette;
    QList<std::pair<qsizetype, float>> m_activeTargets;
};

/// A few thousand points of the meshes and nodes, enough to frame them by. With a `root`, only
/// those that it and the nodes below it move.
QList<QVector3D> outlineOf(const Model &model, const Pose &pose, int root = -1);

} // namespace ClipKit::EditorApp
