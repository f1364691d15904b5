#pragma once

#include "editor/editorglobal.h"

#include <ClipKit/ClipFile>

namespace ClipKit::Internal::Editing {

/// As writeClipFile(), but QML gets the `current` clip and a checksum, and replaces only a file
/// whose checksum shows that nobody has written in it by hand.
[[nodiscard]] CLIPKIT_EDITOR_EXPORT Diagnostics saveClips(const QString &path, const ClipFile &file,
                                                          int current,
                                                          const WriteOptions &options = {});

} // namespace ClipKit::Internal::Editing
