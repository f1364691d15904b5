#pragma once

#include "formats/gltf/gltfmesh.h"

namespace ClipKit::Internal {

/// Gives each node that has EXT_mesh_gpu_instancing one mesh with all its instances in it, so that
/// drawing, bounds and picking need know nothing of them.
void mergeInstances(GltfDocument &document, Model::Parts &parts);

} // namespace ClipKit::Internal
