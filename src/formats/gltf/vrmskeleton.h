#pragma once

#include "rig/rig.h"

namespace ClipKit::Internal {

/// Whether its table has the bones that VRM requires. It then stands in a T-pose, as VRM says.
bool isAvatar(const Rig &rig);

/// An avatar of average build, whose nodes have VRM's names.
const Rig &standardAvatar();

} // namespace ClipKit::Internal
