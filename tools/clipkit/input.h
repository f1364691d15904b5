#pragma once

#include "tools/clipkit/arguments.h"

namespace ClipKit::Cli {

ReadOptions readOptionsOf(const Arguments &arguments);

/// The one that --animation names.
std::optional<qsizetype> chosenIndexIn(const ClipFile &file, const Arguments &arguments);

/// The command's first file, whole. A .qml file is run.
ClipFile readWholeInput(const Arguments &arguments, const ReadOptions &options);

/// The command's first file, with only the clip that --animation names, if it is given.
ClipFile readInput(const Arguments &arguments);

/// For commands that work on one clip: the first, with a warning if there are more.
AnimationClip firstClipOf(const ClipFile &file, const Arguments &arguments);

} // namespace ClipKit::Cli
