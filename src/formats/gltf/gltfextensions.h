#pragma once

#include "formats/text/jsonnode.h"

namespace ClipKit::Internal {

/// Refuses one that might give the nodes, the animations or their data another meaning.
void checkRequiredExtensions(const JsonNode &root);

/// Warns of those that the model needs to look right, and that are not drawn.
void warnOfUndrawnExtensions(const JsonNode &root, Reading &reading);

/// Its name, that it is not read, and the way out if there is one.
QString unreadExtension(const QString &name);

} // namespace ClipKit::Internal
