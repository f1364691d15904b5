#pragma once

#include "rig/pose.h"

#include <QtCore/QHash>

#include <mutex>

namespace ClipKit::Internal {

struct Anatomy;

/// A rig's parts, and all that follows from them.
struct RigData
{
    Rig::Parts parts;
    QList<int> parents;
    QList<int> order;
    /// Level by level, so that a node seldom has to wait for the one before it.
    QList<int> byDepth;
    QList<bool> inScene;
    QList<bool> isJoint;
    QStringList channelNodes;
    QHash<QString, int> byChannelNode;

    /// Where each node's morph weights start among all of them, and then their number.
    QList<int> firstWeights = {0};
    /// Laid out as Pose::numbers().
    std::vector<float> rest;
    /// By skin.
    QList<std::vector<Affine>> inverseBinds;

    /// Worked out when it is first asked for, by Anatomy::of().
    mutable std::once_flag anatomyIsKnown;
    mutable std::shared_ptr<const Anatomy> anatomy;

    static const RigData &of(const Rig &rig) { return rig.d ? *rig.d : ofNullRig(); }

private:
    static const RigData &ofNullRig();
};

} // namespace ClipKit::Internal
