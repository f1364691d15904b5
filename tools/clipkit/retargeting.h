#pragma once

#include "tools/clipkit/arguments.h"

#include <ClipKit/AnimationClip>

namespace ClipKit::Cli {

/// Does what --mirror, --retarget and --bones ask for.
void retargetAll(QList<AnimationClip> &clips, const Arguments &arguments);

} // namespace ClipKit::Cli
