#pragma once

#include "tools/clipkit/console.h"

namespace ClipKit::Cli {

/// Runs a QML file, out of sight, and gives all its clips, each called by its name or else its id.
ClipFile runQml(const QString &path);

} // namespace ClipKit::Cli
