#pragma once

#include "formats/gltf/gltfnodes.h"
#include "rig/model.h"

namespace ClipKit::Internal {

/// JsonNode refuses a member of something that is missing.
inline JsonNode optionalMember(JsonNode node, std::initializer_list<const char *> path)
{
    for (const char *name : path) {
        if (node.exists())
            node = node[name];
    }
    return node;
}

/// Refuses the whole model if the count is past the limit.
void limitModelSize(const JsonNode &place, const char *what, qsizetype count, qsizetype limit);

/// `vertexCount` is that of the model so far, and grows.
Model::Primitive readGltfPrimitive(GltfDocument &document, const JsonNode &json,
                                   qsizetype &vertexCount);

/// `images` has those decoded so far. A texture that cannot be read is left out with a warning.
Model::Material readGltfMaterial(GltfDocument &document, const JsonNode &json,
                                 QHash<int, QImage> &images);

} // namespace ClipKit::Internal
