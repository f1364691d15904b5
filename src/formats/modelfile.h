#pragma once

#include <ClipKit/ClipFile>
#include <ClipKit/Model>

namespace ClipKit {

/// Reads the scene of a glTF file or resource. A texture or a primitive that cannot be read is left
/// out with a warning, unless no primitive would be left.
CLIPKIT_FORMATS_EXPORT Result<Model> readModelFile(const QString &path,
                                                   const ReadOptions &options = {});

} // namespace ClipKit
