#pragma once

#include "formats/gltf/gltfbuilder.h"

namespace ClipKit::Internal {

/// Writes the rig's nodes, skins and scene into a file that has none yet.
void addGltfScene(const Rig &rig, GltfBuilder &builder);

/// Gives a node the three parts in place of a matrix, which an animated node may not have.
void takeMatrixApart(const Rig &rig, int node, GltfBuilder &builder);

} // namespace ClipKit::Internal
