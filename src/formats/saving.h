#pragma once

#include "formats/clipfile.h"

namespace ClipKit::Internal {

/// The model's own clips, with `clips` in the places of those that they stand for, or after them.
/// A clip stands for an animation with the same curves, or else for its namesake if there is no
/// doubt which that is. The warnings say which were replaced.
CLIPKIT_FORMATS_EXPORT Result<QList<AnimationClip>> mergedWith(const ClipFile &model,
                                                               const ClipFile &file);

enum class Replacing : quint8 { IfNothingIsLost, Always };

struct Saved
{
    Diagnostics diagnostics;
    /// Nothing was written, because that would have destroyed something. The one error says what.
    bool wouldLose = false;
};

/// How the programs write. As writeClipFile(), but it destroys no mesh, node or animation of the
/// file that is there, and no QML that anyone has written by hand: QML gets a checksum for that.
/// Where that file is the clips' model, its other animations are kept.
[[nodiscard]] CLIPKIT_FORMATS_EXPORT Saved saveClipFile(const QString &path, ClipFile file,
                                                        const WriteOptions &options,
                                                        Replacing replacing);

} // namespace ClipKit::Internal
