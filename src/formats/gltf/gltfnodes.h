#pragma once

#include "formats/gltf/gltfdocument.h"

namespace ClipKit::Internal {

/// For the document's constructor; others ask GltfDocument::rig().
Rig readGltfRig(GltfDocument &document);

} // namespace ClipKit::Internal
