#pragma once

#include "clip/animationclip.h"

namespace ClipKit::Internal {

/// How code below the QML modules gets the clip of an object that QML made: by dynamic_cast.
class CLIPKIT_CORE_EXPORT ClipHolder
{
public:
    virtual ~ClipHolder() = default;

    /// The clip with every edit so far, or why it cannot be built.
    virtual Result<AnimationClip> latestClip() = 0;
};

} // namespace ClipKit::Internal
