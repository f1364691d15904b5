#pragma once

#include <ClipKit/AnimationClip>

namespace ClipKit::Cli {

/// "Arm/Location", "#3/Location" for a joint without a name, or "Location".
QString labelOf(const Channel &channel);
/// "x", "w", "r" and so on; the index in a list; empty for a number.
QString componentLabelOf(const Channel &channel, qsizetype component);
QString titleOf(const AnimationClip &clip);

/// Summed over all components.
qsizetype keyCountOf(const QList<AnimationClip> &clips);

} // namespace ClipKit::Cli
