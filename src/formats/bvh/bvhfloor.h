#pragma once

#include "rig/posebinding.h"

namespace ClipKit::Internal {

/// The first joint of a BVH file whose OFFSET is not 0, if all the others hang from it; or -1.
int carrierOf(const Rig &rig);

/// Whether, were that joint's positions to take the place of its OFFSET, the figure would be
/// sunk into the floor by that much. Files do not say which they mean, and exporters differ.
bool sinksByOffset(const PoseBinding &motion, QVector3D offset);

/// Whether the rest pose has its lowest point on the floor because of that offset.
bool standsByOffset(const Rig &rig, QVector3D offset);

} // namespace ClipKit::Internal
