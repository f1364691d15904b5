#pragma once

#include "editor/curve.h"
#include "formats/model.h"
#include "tools/editor/appglobal.h"

namespace ClipKit::EditorApp {

/// All that is slow to make of a file, so that showing it takes no time.
struct LoadedFile
{
    ClipFile file;
    Editing::CurveSet firstCurves;
    std::optional<Internal::Model> model;
    /// The usual rate that has most keys on frames, if there is one.
    std::optional<double> frameRate;
};

/// For any thread. Clips whose model cannot be read come with a warning, and without it.
Result<LoadedFile> loadFile(const QString &path, const ReadOptions &options, bool showsAngles);

} // namespace ClipKit::EditorApp
