#pragma once

#include "rig/nodetree.h"

namespace ClipKit::Internal {

/// For each node of `source`, the one that stands in its place in `target`, or -1 where that is
/// not certain.
CLIPKIT_CORE_EXPORT QList<int> placesIn(const NodeTree &target, const NodeTree &source);

} // namespace ClipKit::Internal
