#include "formats/codecs.h"
#include "formats/gltf/gltfextensions.h"
#include "formats/gltf/gltfinstancing.h"
#include "formats/gltf/vrmexpressions.h"
#include "formats/gltf/vrmreactions.h"
#include "formats/modelfile.h"
#include "formats/sharedfile.h"

namespace ClipKit {
namespace Internal {
namespace {

/// Reads the meshes and materials that the scene shows. The others keep their indices, empty.
class SceneReader
{
public:
    explicit SceneReader(GltfDocument &document) : m_document(document), m_root(document.json())
    {
        parts.rig = document.rig();
        parts.meshes.resize(m_root["meshes"].optionalSize());
        parts.materials.resize(m_root["materials"].optionalSize());
        for (const int node : parts.rig.order()) {
            if (parts.rig.isInScene(node))
                readNode(node);
        }
        if (!m_hasPrimitive && !m_firstFault.isEmpty())
            refuse(m_firstFault);
        parts.expressions = vrmExpressionsOf(m_root.value(), parts);
        readVrmReactions(m_root.value(), parts, document.reading());
        mergeInstances(document, parts);
        warnOfUndrawnExtensions(m_root, document.reading());
    }

    Model::Parts parts;

private:
    void readNode(int node)
    {
        const JsonNode json = m_root["nodes"].at(node);
        const JsonNode visible =
            optionalMember(json, {"extensions", "KHR_node_visibility", "visible"});
        if (!visible.value().toBool(true))
            parts.hiddenNodes.append(node);
        const int camera = json["camera"].value().toInt(-1);
        if (const QJsonValue angle = m_root["cameras"].value()[camera][u"perspective"][u"yfov"];
            angle.isDouble())
            parts.cameras.append({node, camera, float(angle.toDouble())});
        if (!json["mesh"].exists())
            return;
        const int mesh = json["mesh"].index(m_root["meshes"]);
        parts.attachments.append(
            {node, mesh, json["skin"].exists() ? json["skin"].index(m_root["skins"]) : -1});
        const JsonNode primitives = m_root["meshes"].at(mesh)["primitives"];
        m_primitiveCount += primitives.size();
        limitModelSize(json, "primitives", m_primitiveCount, Model::MaximumPrimitiveCount);
        for (qsizetype i = 0; !m_readMeshes.contains(mesh) && i < primitives.size(); ++i)
            readPrimitive(primitives.at(i), parts.meshes[mesh]);
        m_readMeshes.insert(mesh);
    }

    void readPrimitive(const JsonNode &json, Model::Mesh &mesh)
    {
        try {
            const Model::Primitive primitive = readGltfPrimitive(m_document, json, m_vertexCount);
            if (const int index = primitive.material; index >= 0 && !m_materials.contains(index)) {
                parts.materials[index] =
                    readGltfMaterial(m_document, m_root["materials"].at(index), m_images);
                m_materials.insert(index);
            }
            mesh.append(primitive);
            m_hasPrimitive = true;
        } catch (const Refusal &refusal) {
            if (refusal.isOverLimit)
                throw;
            if (m_firstFault.isEmpty())
                m_firstFault = refusal.message;
            m_document.reading().warn("a mesh is not shown: " + refusal.message);
        }
    }

    GltfDocument &m_document;
    JsonNode m_root;
    QSet<int> m_readMeshes;
    QSet<int> m_materials;
    QHash<int, QImage> m_images;
    qsizetype m_vertexCount = 0;
    qsizetype m_primitiveCount = 0;
    bool m_hasPrimitive = false;
    QString m_firstFault;
};

} // namespace

Model readGltfModel(GltfDocument &document)
{
    return valueOrRefuse(Model::create(std::move(SceneReader(document).parts)));
}

} // namespace Internal

Result<Model> readModelFile(const QString &path, const ReadOptions &options)
{
    const auto file = Internal::SharedFile::open(path, options);
    const Result<Model> model = file ? (*file)->model() : file.diagnostics();
    return model ? Result(*model, file.diagnostics() + model.diagnostics()) : model;
}

} // namespace ClipKit
