#pragma once

#include "editor/edits/addkeys.h"
#include "rig/channelmeaning.h"
#include "tools/editor/appglobal.h"

namespace ClipKit::EditorApp {

using Internal::ChannelMeaning;

/// One node at one moment.
struct NodePose
{
    Placement local;
    QList<double> weights;
};

/// A channel that moves a node.
struct Drive
{
    Channel channel;
    ChannelMeaning meaning;
};

/// What can be keyed of a node. The first three are also the gizmo's tools.
enum class Part : quint8 { Location, Rotation, Scale, Weights };

struct WantedKey
{
    Editing::ChannelAddress address;
    double time;
    ChannelValue value;
};

/// The keys that give one part of a node the `wanted` pose where it has the `present` one. They go
/// into the channels that drive it, whatever their names and shapes; failing those into a new one
/// for the node and joint of `fresh`.
QList<WantedKey> keysFor(Part part, const Rig::Node &node, const QList<Drive> &drives,
                         Editing::ChannelAddress fresh, double time, const NodePose &present,
                         const NodePose &wanted);

} // namespace ClipKit::EditorApp
