#pragma once

#include <ClipKit/AnimationClip>

namespace ClipKit {

struct LoopOptions
{
    /// In seconds. What is unset is chosen so that the ends match best.
    std::optional<double> from = {};
    std::optional<double> to = {};
    /// Takes a rig's travel over the ground out, and leaves its sway.
    bool inPlace = false;
    /// A rig ends facing as it began, and travels that way. A step sideways or backwards stays one.
    bool straight = true;
};

/// The start and the end of the stretch that looped() takes, in seconds.
CLIPKIT_CORE_EXPORT Result<std::pair<double, double>> bestCycle(const AnimationClip &clip,
                                                                const LoopOptions &options = {});

/// One cycle of the clip, whose end meets its start in value and in speed. Only the root of a rig
/// may end somewhere else, for root motion. Stepped channels are just cut.
CLIPKIT_CORE_EXPORT Result<AnimationClip> looped(const AnimationClip &clip,
                                                 const LoopOptions &options = {});

} // namespace ClipKit
