#pragma once

#include "clip/animationclip.h"
#include <QtCore/QObject>

namespace ClipKit::Internal {

/// A clip before its nested clips and its modifiers have had their say.
struct WrittenClip
{
    AnimationClip clip;
    /// For each channel, the object that gave it. Null for those of a file or a value.
    QObjectList sources;
};

/// How code below the QML modules gets the clip of an object that QML made: by dynamic_cast.
class CLIPKIT_CORE_EXPORT ClipHolder
{
public:
    virtual ~ClipHolder() = default;

    /// The clip with every edit so far, or why it cannot be built.
    virtual Result<AnimationClip> latestClip() = 0;
    virtual WrittenClip writtenClip() = 0;
};

} // namespace ClipKit::Internal
