#pragma once

#include "editor/edits/addkeys.h"
#include "tools/editor/rig/pose.h"

namespace ClipKit::EditorApp {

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
QList<WantedKey> keysFor(Part part, const QList<Drive> &drives, Editing::ChannelAddress fresh,
                         double time, const NodePose &present, const NodePose &wanted);

} // namespace ClipKit::EditorApp
