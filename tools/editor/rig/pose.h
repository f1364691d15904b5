#pragma once

#include "formats/model.h"
#include "rig/channelmeaning.h"

namespace ClipKit::EditorApp {

using Internal::ChannelMeaning;
using Internal::Model;

/// One node at one moment.
struct NodePose
{
    Placement local;
    QList<double> weights;
    /// From a colour channel, if it has one.
    QColor tint = {};
    QMatrix4x4 world = {};
};

/// By node index.
using Pose = QList<NodePose>;

/// A channel that moves a node.
struct Drive
{
    Channel channel;
    ChannelMeaning meaning;
};

/// A clip sorted by the nodes of a model, which must outlive it. It reads channels as the glTF
/// writer does, so what is shown is what is exported.
class BoundClip
{
public:
    BoundClip(const Model &model, const AnimationClip &clip);

    const QList<Drive> &drivesOf(int node) const { return m_nodes[node].drives; }
    /// The nodes that channels name, but that the model does not have.
    const QStringList &missingNodes() const { return m_missing; }

    Pose poseAt(double time) const;
    QVector3D positionAt(int node, double time) const;

private:
    struct BoundNode
    {
        QList<Drive> drives;
        std::optional<Channel> color;
    };

    NodePose localPoseAt(int node, double time) const;

    const Model *m_model;
    QList<BoundNode> m_nodes;
    QStringList m_missing;
};

} // namespace ClipKit::EditorApp
