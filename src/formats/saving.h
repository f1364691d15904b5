#pragma once

#include "formats/clipfile.h"

namespace ClipKit::Internal {

/// The model's own clips, with `clips` in the places of those that they stand for, or after them.
/// A clip stands for an animation with the same curves, or else for its namesake if there is no
/// doubt which that is. The warnings say which were replaced.
CLIPKIT_FORMATS_EXPORT Result<QList<AnimationClip>> mergedWith(const ClipFile &model,
                                                               const ClipFile &file);

/// Where the clips that are saved were read from, if that is known.
struct ClipOrigin
{
    QString path = {};
    /// Which of its animations; empty for all.
    QString choice = {};
};

struct Saved
{
    Diagnostics diagnostics;
    /// Nothing was written, because that would have destroyed something. The one error says what.
    bool wouldLose = false;
};

/// writeClipFile(), for programs that ask what to do about a loss. Where the file is the clips'
/// model, its other animations are kept.
[[nodiscard]] CLIPKIT_FORMATS_EXPORT Saved saveClipFile(const QString &path, ClipFile file,
                                                        const WriteOptions &options,
                                                        const ClipOrigin &origin = {});

/// Twelve characters, by which a file shows that nobody has changed it since we wrote it.
CLIPKIT_FORMATS_EXPORT QByteArray checksumOf(QByteArrayView content);

} // namespace ClipKit::Internal
