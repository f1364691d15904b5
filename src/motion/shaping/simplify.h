#pragma once

#include <ClipKit/AnimationClip>

namespace ClipKit {

class Model;

/// The same motion within `tolerance`, in as few keys as can be found, and never more than it had.
///
/// The keys that remain stand at times of the original's, the first and last among them. Corners,
/// steps and easings are kept, and components that shared their key times still do.
CLIPKIT_CORE_EXPORT Result<Channel> simplified(const Channel &channel, Tolerance tolerance = {});

/// Every channel simplified, by default to the clip's own tolerance. A channel that never moves
/// keeps a single key; the clip keeps its length. If the clip knows its rig, an absolute tolerance
/// is how far any node, and any point round it at a sixtieth of the rig's size, may stray in the
/// rig's space.
CLIPKIT_CORE_EXPORT Result<AnimationClip> simplified(const AnimationClip &clip,
                                                     std::optional<Tolerance> tolerance = {});
/// The same, where an absolute tolerance also holds for the model's vertices.
CLIPKIT_CORE_EXPORT Result<AnimationClip> simplified(const AnimationClip &clip, Tolerance tolerance,
                                                     const Model &model);

} // namespace ClipKit
