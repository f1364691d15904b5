#pragma once

#include "editor/edits/posekeys.h"
#include "rig/channelmeaning.h"
#include "tools/editor/appglobal.h"

namespace ClipKit::EditorApp {

using Editing::WantedKey;
using Internal::ChannelMeaning;

/// One node at one moment.
struct NodePose
{
    Placement local;
    QList<double> weights;
    /// The rotation as it was typed, if it was.
    std::optional<Editing::Angles> angles = {};
    /// The one axis or weight that was typed, or -1.
    int typed = -1;
};

/// A channel that moves a node.
struct Drive
{
    Channel channel;
    ChannelMeaning meaning;
};

/// What can be keyed of a node. The first three are also the gizmo's tools.
enum class Part : quint8 { Location, Rotation, Scale, Weights };

Part partOf(ChannelMeaning::Role role);
ChannelValue valueOf(Part part, const NodePose &pose);
QString channelNameOf(Part part);

constexpr double HandleSeconds = 0.002;

struct PoseChange
{
    int node;
    Part part;
    NodePose wanted;
    /// Without one it is at the playhead, and falls off as the document says.
    std::optional<double> time = {};
    /// As in WantedKey.
    bool isSelected = true;
    std::optional<KeyFrame> like = {};
    /// For each side that has a handle, where that leads in HandleSeconds.
    std::array<std::optional<NodePose>, 2> alongHandles = {};
};

/// The angles that channels of Euler angles give a node.
QVector3D anglesAt(const QList<Drive> &drives, double time, const Placement &rest);

/// The keys that give one part of a node the `wanted` pose where it has the `present` one. They go
/// into the channels that drive it, whatever their names and shapes; failing those into a new one
/// for the node and joint of `fresh`.
QList<WantedKey> keysFor(Part part, const Rig::Node &node, const QList<Drive> &drives,
                         Editing::ChannelAddress fresh, double time, const NodePose &present,
                         const NodePose &wanted);

} // namespace ClipKit::EditorApp
