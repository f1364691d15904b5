#pragma once

#include "editor/curve.h"
#include "editor/source/qmlfile.h"
#include "formats/saving.h"

namespace ClipKit::Internal::Editing {

// The slow parts of opening and saving a document, which any thread can do.

/// Valid clips, ready to be shown.
struct CLIPKIT_EDITOR_EXPORT Opening
{
    /// Without any clip, it gets an empty one.
    static Opening of(ClipFile file, bool showsAngles, qsizetype clipIndex = 0);

    ClipFile file;
    int clipIndex = 0;
    CurveSet curves = {};
    QmlOrigin origin = {};
};

struct CLIPKIT_EDITOR_EXPORT Saving
{
    enum class Scope : quint8 { AllClips, CurrentClip };

    Saved write(const WriteOptions &options = {}) const;

    QString path;
    ClipFile content;
    Replacing replacing;
    /// Whether the file will hold all that the document does, and so becomes its source.
    bool isWhole;
};

} // namespace ClipKit::Internal::Editing
