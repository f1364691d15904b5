#pragma once

#include "formats/gltf/gltfdocument.h"

namespace ClipKit::Internal {

/// The content of a view, from the JSON of its EXT_meshopt_compression and the bytes that it names.
QByteArray decodeMeshopt(const JsonNode &json, const QByteArray &compressed, Reading &reading);

/// The accessors whose data is in primitives with KHR_draco_mesh_compression.
class DracoAccessors
{
public:
    explicit DracoAccessors(const QJsonObject &json);

    /// Element by element, or nothing if the accessor is none of them.
    std::optional<QList<float>> numbers(GltfDocument &document, int accessor);

private:
    void decode(GltfDocument &document, const QJsonValue &primitive);

    QHash<int, QJsonValue> m_primitives;
    /// Those of the latest primitive, which are asked for one after another.
    QHash<int, QList<float>> m_decoded;
};

} // namespace ClipKit::Internal
