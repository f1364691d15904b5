#pragma once

#include "cli/arguments.h"

namespace ClipKit::Cli {

ReadOptions readOptionsOf(const Arguments &arguments);

/// The command's first file, with only the clip that --animation names, if it is given.
/// A .qml file is run.
ClipFile readInput(const Arguments &arguments);

/// For commands that work on one clip: the first, with a warning if there are more.
AnimationClip firstClipOf(const ClipFile &file, const Arguments &arguments);

/// "Arm/Location", "#3/Location" for a joint without a name, or "Location".
QString labelOf(const Channel &channel);
/// "x", "w", "r" and so on; the index in a list; empty for a number.
QString componentLabelOf(const Channel &channel, qsizetype component);
QString titleOf(const AnimationClip &clip);

} // namespace ClipKit::Cli
