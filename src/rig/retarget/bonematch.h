#pragma once

#include "rig/retarget/humanoid.h"
#include "rig/retarget/retarget.h"

namespace ClipKit::Internal {

struct CLIPKIT_CORE_EXPORT BoneMatch
{
    /// The source's node for each of the target's that has one.
    QMap<int, int> sources;
    /// The source's and the target's, if both are humanoids.
    std::optional<std::pair<Humanoid, Humanoid>> bodies;

    static Result<BoneMatch> of(const Rig &source, const Rig &target, const BoneNames &corrections);
    /// Each node with its twin on the other side, or else itself.
    static BoneMatch acrossSides(const Rig &rig);
};

} // namespace ClipKit::Internal
