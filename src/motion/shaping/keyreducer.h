#pragma once

#include "clip/tracks.h"

namespace ClipKit::Internal {

/// Keys, one list per component, that follow `tracks` within `tolerance` and stand at a subset of
/// their key times. The tracks must share those times.
QList<QList<KeyFrame>> reducedKeys(const Tracks &tracks, double tolerance, bool linearOnly = false);

} // namespace ClipKit::Internal
