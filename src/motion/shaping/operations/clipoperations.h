#pragma once

#include <ClipKit/AnimationClip>

namespace ClipKit {

// None of these resamples: keys are moved, and curves are split exactly. Only what no key can hold
// is fitted, to the clip's tolerance. Markers move with the motion.

/// The motion from `start` to `end`, moved to begin at 0. It holds still beyond those times.
CLIPKIT_CORE_EXPORT Result<AnimationClip> trimmed(const AnimationClip &clip, double start,
                                                  double end);

/// Everything `seconds` later. A negative shift cuts off what would come before 0.
CLIPKIT_CORE_EXPORT Result<AnimationClip> shifted(const AnimationClip &clip, double seconds);

/// Every time multiplied by `factor`, so that 2 is half as fast.
CLIPKIT_CORE_EXPORT Result<AnimationClip> timeScaled(const AnimationClip &clip, double factor);

/// Played backwards over its length.
CLIPKIT_CORE_EXPORT Result<AnimationClip> reversed(const AnimationClip &clip);

/// `second` after `first`. A channel that only one of them has holds still during the other.
CLIPKIT_CORE_EXPORT Result<AnimationClip> appended(const AnimationClip &first,
                                                   const AnimationClip &second);

/// The channels of both, unchanged. It is an error for both to have the same one.
CLIPKIT_CORE_EXPORT Result<AnimationClip> merged(const AnimationClip &first,
                                                 const AnimationClip &second);

/// `first` at weight 0, `second` at 1; rotations are slerped. A channel that only one of them has
/// is kept as it is.
CLIPKIT_CORE_EXPORT Result<AnimationClip> mixed(const AnimationClip &first,
                                                const AnimationClip &second, double weight);

/// `base` plus `weight` times `layer`. A rotation in the layer turns about the base's own axes.
CLIPKIT_CORE_EXPORT Result<AnimationClip> added(const AnimationClip &base,
                                                const AnimationClip &layer, double weight = 1);

} // namespace ClipKit
