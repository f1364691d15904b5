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
    /// The source's nodes that the corrections leave out.
    QList<int> declined;

    static Result<BoneMatch> of(const Rig &source, const Rig &target, const BoneNames &corrections);
};

} // namespace ClipKit::Internal
