#pragma once

#include "editor/curve.h"
#include "tools/editor/appglobal.h"

#include <ClipKit/ModelFile>

namespace ClipKit::EditorApp {

/// All that is slow to make of a file, so that showing it takes no time.
struct LoadedFile
{
    ClipFile file;
    Editing::CurveSet firstCurves;
    /// Null if there is none.
    Model model;
    /// The usual rate that has most keys on frames, if there is one.
    std::optional<double> frameRate;
};

/// For any thread. Clips whose model cannot be read come with a warning, and without it.
Result<LoadedFile> loadFile(const QString &path, const ReadOptions &options, bool showsAngles,
                            const std::function<bool()> &isCancelled = {});

} // namespace ClipKit::EditorApp
