#pragma once

#include "formats/text/jsonnode.h"

namespace ClipKit::Internal {

/// The file that a URI names, seen from a folder. Empty if it is anything but a local path.
QString pathOfUri(const QString &uri, const QDir &folder);

/// What the `uri` of a buffer or an image holds or names.
QByteArray loadUri(const JsonNode &uri, Reading &reading, bool mayBeOutside);

} // namespace ClipKit::Internal
