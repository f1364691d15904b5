#pragma once

#include "formats/gltf/gltfbuilder.h"

namespace ClipKit::Internal {

/// Why a pointer cannot animate this file with the channel's values, as the end of a sentence that
/// starts with "channels that". Null if it can, once definePointer() has been called.
const char *faultOfPointer(const Channel &channel, const QJsonObject &json);

/// Adds the objects that are missing on the way to a property of a material or a node. They are
/// empty, so that all their members have the values that they had by default.
void definePointer(const QString &pointer, GltfBuilder &builder);

} // namespace ClipKit::Internal
