#include "tools/editor/rig/pose.h"

namespace ClipKit::EditorApp {

BoundClip::BoundClip(const Model &model, const AnimationClip &clip)
    : m_model(&model), m_nodes(model.nodes.size())
{
    for (const Channel &channel : clip.channels()) {
        const int node = model.lookup.find(channel);
        if (node < 0)
            m_missing.append(channel.node());
        else if (const auto meaning = Internal::meaningOf(channel))
            m_nodes[node].drives.append({channel, *meaning});
        else if (channel.type() == ChannelType::Color && !m_nodes[node].color)
            m_nodes[node].color = channel;
    }
    m_missing.removeDuplicates();
}

NodePose BoundClip::localPoseAt(int node, double time) const
{
    using Role = ChannelMeaning::Role;
    NodePose pose{m_model->nodes[node].rest, m_model->nodes[node].weights};
    std::optional<QVector3D> angles;
    for (const auto &[channel, meaning] : m_nodes[node].drives) {
        const ChannelValue value = channel.valueAt(time);
        if (meaning.role == Role::Rotation) {
            pose.local.rotation = value.toQuaternion();
        } else if (meaning.role == Role::Weights) {
            for (qsizetype i = 0; i < pose.weights.size(); ++i)
                pose.weights[i] = value[i];
        } else {
            if (meaning.role == Role::Euler && !angles)
                angles.emplace();
            QVector3D &vector = meaning.role == Role::Euler ? *angles
                : meaning.role == Role::Scale               ? pose.local.scale
                                                            : pose.local.translation;
            for (int axis = 0; axis < 3; ++axis) {
                if (meaning.components[axis] >= 0)
                    vector[axis] = float(value[meaning.components[axis]]);
            }
        }
    }
    if (angles)
        pose.local.rotation = QQuaternion::fromEulerAngles(*angles);
    if (const auto &color = m_nodes[node].color)
        pose.tint = color->valueAt(time).toColor();
    return pose;
}

Pose BoundClip::poseAt(double time) const
{
    Pose pose(m_nodes.size());
    for (const int node : m_model->order) {
        const int parent = m_model->nodes[node].parent;
        pose[node] = localPoseAt(node, time);
        pose[node].world =
            (parent < 0 ? QMatrix4x4() : pose[parent].world) * pose[node].local.matrix();
    }
    return pose;
}

QVector3D BoundClip::positionAt(int node, double time) const
{
    QVector3D position;
    for (; node >= 0; node = m_model->nodes[node].parent)
        position = localPoseAt(node, time).local.matrix().map(position);
    return position;
}

} // namespace ClipKit::EditorApp
