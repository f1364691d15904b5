#pragma once

#include "formats/gltf/gltfdocument.h"

namespace ClipKit::Internal {

/// For the document's constructor; others ask GltfDocument::rig().
Rig readGltfRig(GltfDocument &document);

/// Of an entry of "nodes", whether it has the three parts or a matrix.
Placement placementOf(const JsonNode &node);
/// The entry with the three parts in place of its matrix, which an animated node may not have.
QJsonObject withoutMatrix(QJsonObject node);

/// As many numbers as `fallback` has, which stands in if the list is missing.
QList<float> numbersOf(const JsonNode &list, QList<float> fallback);

} // namespace ClipKit::Internal
