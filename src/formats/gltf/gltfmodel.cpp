#include "formats/codecs.h"
#include "formats/gltf/gltfmesh.h"

namespace ClipKit::Internal {
namespace {

/// Sets the parents and the order. A link that would give a node two parents, or make it its own
/// ancestor, is dropped.
void linkNodes(const GltfDocument &document, Model &model)
{
    const std::vector<tinygltf::Node> &nodes = document.model().nodes;
    QList<bool> isChild(model.nodes.size());
    for (const tinygltf::Node &node : nodes) {
        for (const int child : node.children)
            isChild[child] = true;
    }
    QList<bool> reached(model.nodes.size());
    for (const bool inCycle : {false, true}) {
        for (int root = 0; root < model.nodes.size(); ++root) {
            if (reached[root] || isChild[root] != inCycle)
                continue;
            reached[root] = true;
            for (QList<int> waiting{root}; !waiting.isEmpty();) {
                const int node = model.order.emplace_back(waiting.takeLast());
                const qsizetype place = waiting.size();
                for (const int child : nodes[size_t(node)].children) {
                    if (std::exchange(reached[child], true)) {
                        document.reading().warn("the nodes do not form a tree; links were dropped");
                        continue;
                    }
                    model.nodes[child].parent = node;
                    waiting.append(child);
                }
                std::reverse(waiting.begin() + place, waiting.end());
            }
        }
    }
}

/// A file without scenes shows everything.
QList<bool> nodesInScene(const GltfDocument &document, const Model &model)
{
    const QJsonValue scene = document.json()[u"scenes"][document.json()[u"scene"].toInt()];
    QSet<int> roots;
    for (const auto &root : scene[u"nodes"].toArray())
        roots.insert(root.toInt(-1));
    QList<bool> shown(model.nodes.size());
    for (const int node : model.order)
        shown[node] =
            roots.isEmpty() || roots.contains(node) || shown.value(model.nodes[node].parent);
    return shown;
}

Model::Skin readSkin(const tinygltf::Skin &given, const JsonNode &json, GltfMeshReader &meshes)
{
    Model::Skin skin{{given.joints.begin(), given.joints.end()}, {}};
    skin.inverseBindMatrices.resize(skin.joints.size());
    const JsonNode index = json["inverseBindMatrices"];
    if (!index.exists())
        return skin;
    const QList<float> numbers = meshes.accessor(index, 16, 16).first;
    if (numbers.size() < 16 * skin.joints.size())
        index.refuse("there are fewer than there are joints");
    for (qsizetype i = 0; i < skin.joints.size(); ++i)
        skin.inverseBindMatrices[i] = QMatrix4x4(&numbers[16 * i]).transposed();
    return skin;
}

QList<double> restWeightsOf(const JsonNode &node, const JsonNode &mesh)
{
    QList<double> weights(mesh["primitives"].at(0)["targets"].optionalSize());
    const JsonNode given = node["weights"].exists() ? node["weights"] : mesh["weights"];
    for (qsizetype i = 0; i < std::min(weights.size(), given.optionalSize()); ++i)
        weights[i] = given.at(i).single();
    return weights;
}

} // namespace

Model readGltfModel(const QByteArray &data, Reading &reading)
{
    GltfDocument document(data, reading);
    const JsonNode root(document.json());
    GltfMeshReader meshes(document);

    Model model;
    model.lookup = nodeLookupOf(document);
    for (const ModelNode &node : nodesOf(document))
        model.nodes.append(
            {node.channelNode, -1, placementOf(root["nodes"].at(model.nodes.size()))});
    linkNodes(document, model);
    for (const tinygltf::Skin &skin : document.model().skins)
        model.skins.append(readSkin(skin, root["skins"].at(model.skins.size()), meshes));

    const QList<bool> shown = nodesInScene(document, model);
    for (qsizetype i = 0; i < model.nodes.size(); ++i) {
        const JsonNode json = root["nodes"].at(i);
        if (!json["mesh"].exists())
            continue;
        Model::Node &node = model.nodes[i];
        node.weights = restWeightsOf(json, root["meshes"].at(json["mesh"].integer()));
        if (shown[i])
            node.primitives = meshes.primitives(json["mesh"].integer());
        node.skin = json["skin"].exists() ? json["skin"].integer() : -1;
        if (node.skin >= model.skins.size())
            json["skin"].refuse(QStringLiteral("there is no skin %1").arg(node.skin));
        reading.reportProgress(double(i + 1) / double(model.nodes.size()));
    }
    return model;
}

} // namespace ClipKit::Internal
