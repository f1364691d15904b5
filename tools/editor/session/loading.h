#pragma once

#include "editor/documentfiles.h"
#include "tools/editor/appglobal.h"

#include <ClipKit/ModelFile>

namespace ClipKit::EditorApp {

/// Which animation was open. The name decides, if the file has changed since.
struct ClipChoice
{
    int index = 0;
    QString name = {};
    /// For QML: its clips are to be saved back into it.
    bool isToBeSaved = false;
};

/// All that is slow to make of a file, so that showing it takes no time.
struct LoadedFile : Editing::Opening
{
    /// Null if there is none.
    Model model;
    /// The usual rate that has most keys on frames, if there is one.
    std::optional<double> frameRate;
    /// For QML, by clip: the bindings that have become numbers.
    QList<QStringList> bindings = {};
};

/// For any thread. Clips whose model cannot be read come with a warning, and without it.
Result<LoadedFile> loadFile(const QString &path, const ReadOptions &options, bool showsAngles,
                            const std::function<bool()> &isCancelled = {},
                            const ClipChoice &choice = {});

/// Empty, but long enough to be scrubbed.
AnimationClip newClip();

/// For a file dialog.
QString readableFilesFilter();

} // namespace ClipKit::EditorApp
