#pragma once

#include "clip/animationclip.h"

namespace ClipKit::Internal {

/// The indices of the channels with this name and node, where an empty one matches any.
/// It is an error, which says what there is instead, if a name or node is given and none matches.
CLIPKIT_CORE_EXPORT Result<QList<qsizetype>>
chooseChannels(const AnimationClip &clip, const QString &name, const QString &node);

} // namespace ClipKit::Internal
