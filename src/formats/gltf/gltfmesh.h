#pragma once

#include "formats/gltf/gltfnodes.h"
#include "formats/model.h"

namespace ClipKit::Internal {

/// Reads meshes, and keeps what several of them share.
class GltfMeshReader
{
public:
    explicit GltfMeshReader(GltfDocument &document) : m_document(document), m_root(document.json())
    {
    }

    /// Those that cannot be read are left out, with a warning.
    QList<Model::Primitive> primitives(int mesh);
    /// The numbers of an accessor whose elements must be from `least` to `most` numbers wide.
    std::pair<QList<float>, qsizetype> accessor(const JsonNode &index, qsizetype least,
                                                qsizetype most);

private:
    Model::Primitive readPrimitive(const JsonNode &primitive);
    template<typename Vector>
    QList<Vector> attribute(const JsonNode &index, qsizetype count = -1);
    void readIndices(const JsonNode &json, Model::Primitive &primitive);
    void readMaterial(const JsonNode &json, Model::Primitive &primitive);
    void readTexture(const JsonNode &use, const JsonNode &attributes, Model::Primitive &primitive);
    QImage image(int index);

    GltfDocument &m_document;
    JsonNode m_root;
    QHash<int, QList<Model::Primitive>> m_meshes;
    QHash<int, QImage> m_images;
};

} // namespace ClipKit::Internal
