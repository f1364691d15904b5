#include "formats/gltf/gltfinstancing.h"

#include "formats/gltf/gltfaccessor.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// The attributes of a node's instances, checked against each other.
class InstanceTable
{
public:
    InstanceTable(GltfDocument &document, const JsonNode &json) : m_document(document), m_json(json)
    {
        const QJsonObject attributes = json.value().toObject();
        for (auto entry = attributes.begin(); entry != attributes.end(); ++entry) {
            const qsizetype count = GltfAccessor(document, entry.value().toInt(-1)).count();
            if (std::exchange(m_count, count) != count && entry != attributes.begin())
                json.refuse("they must all have the same count");
        }
    }

    qsizetype count() const { return m_count; }

    QList<QMatrix4x4> matrices() const
    {
        const QList<float> at = numbersFor("TRANSLATION", {0, 0, 0});
        const QList<float> turn = numbersFor("ROTATION", {0, 0, 0, 1});
        const QList<float> size = numbersFor("SCALE", {1, 1, 1});
        QList<QMatrix4x4> list;
        for (qsizetype i = 0; i < m_count; ++i) {
            const QQuaternion rotation =
                QQuaternion(turn[4 * i + 3], turn[4 * i], turn[4 * i + 1], turn[4 * i + 2])
                    .normalized();
            list.append(Placement{{at[3 * i], at[3 * i + 1], at[3 * i + 2]},
                                  rotation.isNull() ? QQuaternion() : rotation,
                                  {size[3 * i], size[3 * i + 1], size[3 * i + 2]}}
                            .matrix());
        }
        return list;
    }

private:
    QList<float> numbersFor(const char *name, const QList<float> &fallback) const
    {
        if (!m_json[name].exists()) {
            QList<float> numbers;
            for (qsizetype i = 0; i < m_count; ++i)
                numbers += fallback;
            return numbers;
        }
        const GltfAccessor accessor(m_document, m_json[name].integer());
        if (accessor.width() != fallback.size())
            m_json[name].refuse(
                QStringLiteral("its accessor must be a VEC%1").arg(fallback.size()));
        return accessor.numbers();
    }

    GltfDocument &m_document;
    JsonNode m_json;
    qsizetype m_count = 1;
};

void appendInstance(Model::Primitive &all, const Model::Primitive &one, const QMatrix4x4 &matrix)
{
    const bool isMirrored = matrix.determinant() < 0;
    const auto first = quint32(all.positions.size());
    for (qsizetype i = 0; i < one.indices.size(); ++i) {
        const bool turnsOver = isMirrored && one.topology == Model::Topology::Triangles;
        all.indices.append(first + one.indices[turnsOver ? i + 2 - 2 * (i % 3) : i]);
    }
    for (const QVector3D position : one.positions)
        all.positions.append(matrix.map(position));
    for (const QVector4D tangent : one.tangents) {
        all.tangents.emplace_back(matrix.mapVector(tangent.toVector3D()).normalized(),
                                  isMirrored ? -tangent.w() : tangent.w());
    }
    // A morphed normal is a sum, so its parts are shortened alike.
    const QMatrix4x4 forNormals = matrix.inverted().transposed();
    const auto normalAt = [&](qsizetype vertex, QVector3D normal) {
        const float length = forNormals.mapVector(one.normals.value(vertex)).length();
        return forNormals.mapVector(normal) / (length > 0 ? length : 1);
    };
    for (qsizetype i = 0; i < one.normals.size(); ++i)
        all.normals.append(normalAt(i, one.normals[i]));
    for (qsizetype target = 0; target < one.morphTargets.size(); ++target) {
        const Model::MorphTarget &own = one.morphTargets[target];
        for (const QVector3D offset : own.positions)
            all.morphTargets[target].positions.append(matrix.mapVector(offset));
        for (qsizetype i = 0; i < own.normals.size(); ++i)
            all.morphTargets[target].normals.append(normalAt(i, own.normals[i]));
    }
    all.textureCoordinates[0] += one.textureCoordinates[0];
    all.textureCoordinates[1] += one.textureCoordinates[1];
    all.colors += one.colors;
}

/// `vertexCount` is that of the instances so far, and grows.
Model::Mesh instancesOf(const Model::Mesh &mesh, const JsonNode &attributes, GltfDocument &document,
                        qsizetype &vertexCount)
{
    const InstanceTable table(document, attributes);
    for (const Model::Primitive &one : mesh) {
        const qsizetype count = table.count() * one.positions.size();
        limitModelSize(attributes, "vertices in all instances", vertexCount += count,
                       Model::MaximumVertexCount);
        limitModelSize(attributes, "morphed vertices", count * one.morphTargets.size(),
                       Model::MaximumMorphSize);
        document.reading().countBytes(qsizetype(sizeof(QMatrix4x4)) * table.count()
                                          + 4 * table.count() * one.indices.size()
                                          + 24 * count * one.morphTargets.size(),
                                      attributes.place() + ": ");
    }
    const QList<QMatrix4x4> matrices = mesh.isEmpty() ? QList<QMatrix4x4>() : table.matrices();
    Model::Mesh merged;
    for (const Model::Primitive &one : mesh) {
        Model::Primitive &all = merged.emplace_back();
        all.topology = one.topology;
        all.material = one.material;
        all.morphTargets.resize(one.morphTargets.size());
        for (const QMatrix4x4 &matrix : matrices)
            appendInstance(all, one, matrix);
    }
    return merged;
}

} // namespace

void mergeInstances(GltfDocument &document, Model::Parts &parts)
{
    const JsonNode nodes = JsonNode(document.json())["nodes"];
    qsizetype vertexCount = 0;
    for (Model::Attachment &attachment : parts.attachments) {
        try {
            const JsonNode attributes = optionalMember(
                nodes.at(attachment.node), {"extensions", "EXT_mesh_gpu_instancing", "attributes"});
            if (!attributes.exists())
                continue;
            if (attachment.skin >= 0)
                attributes.refuse("glTF does not say what instances of a skinned mesh are");
            const Model::Mesh merged =
                instancesOf(parts.meshes[attachment.mesh], attributes, document, vertexCount);
            // A mesh keeps its index where it can, since pointers to its weights go by that.
            if (std::ranges::count(parts.attachments, attachment.mesh, &Model::Attachment::mesh)
                > 1) {
                attachment.mesh = int(parts.meshes.size());
                parts.meshes.emplace_back();
            }
            parts.meshes[attachment.mesh] = merged;
        } catch (const Refusal &refusal) {
            if (refusal.isOverLimit)
                throw;
            document.reading().warn("a mesh is shown once, without its instances: "
                                    + refusal.message);
        }
    }
}

} // namespace ClipKit::Internal
