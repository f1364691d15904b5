#include "formats/gltf/gltfnodes.h"

#include "formats/gltf/gltfaccessor.h"

namespace ClipKit::Internal {
namespace {

/// The unnamed node that the animations are about as a whole, or -1.
int subjectOf(const GltfTables &tables, const QList<Rig::Node> &nodes)
{
    QSet<int> animated;
    for (const GltfTables::Animation &animation : tables.animations) {
        for (const GltfTables::Channel &channel : animation.channels)
            animated.insert(channel.property.node);
    }
    animated.remove(-1);
    QSet<int> candidates = animated;
    candidates.removeIf([&](int node) { return !nodes[node].name.isEmpty(); });
    if (candidates.size() != 1)
        return -1;
    // Other nodes are looked up below the subject, so they have to be its children.
    const int subject = *candidates.cbegin();
    for (const int child : nodes[subject].children)
        animated.remove(child);
    return animated.size() == 1 ? subject : -1;
}

Placement placementOf(const JsonNode &node)
{
    if (node["matrix"].exists()) {
        const QList<float> columns = numbersOf(node["matrix"], QList<float>(16));
        return Placement::fromMatrix(QMatrix4x4(columns.constData()).transposed());
    }
    const QList<float> at = numbersOf(node["translation"], {0, 0, 0});
    const QList<float> turn = numbersOf(node["rotation"], {0, 0, 0, 1});
    const QList<float> size = numbersOf(node["scale"], {1, 1, 1});
    const QQuaternion rotation = QQuaternion(turn[3], turn[0], turn[1], turn[2]).normalized();
    return {{at[0], at[1], at[2]},
            rotation.isNull() ? QQuaternion() : rotation,
            {size[0], size[1], size[2]}};
}

/// A mesh that is wrong does no harm to the animations, so nothing is refused here.
QList<Rig::MorphTarget> morphTargetsOf(const QJsonValue &node, const QJsonValue &mesh)
{
    const QJsonValue primitive = mesh[u"primitives"][0];
    const QJsonValue weights = (node[u"weights"].isArray() ? node : mesh)[u"weights"];
    QJsonValue names = mesh[u"extras"][u"targetNames"];
    if (!names.isArray())
        names = primitive[u"extras"][u"targetNames"]; // where UniGLTF had them
    QList<Rig::MorphTarget> targets(primitive[u"targets"].toArray().size());
    for (qsizetype i = 0; i < targets.size(); ++i)
        targets[i] = {std::as_const(names)[i].toString(), float(weights[i].toDouble())};
    return targets;
}

QList<QMatrix4x4> inverseBindsOf(const JsonNode &index, qsizetype count, GltfDocument &document)
{
    const GltfAccessor accessor(document, index.integer());
    if (accessor.width() != 16 || accessor.count() < count)
        index.refuse("its accessor must have a MAT4 for each joint");
    document.reading().countKeys(double(accessor.count()), accessor.place());
    const QList<float> numbers = accessor.numbers();
    QList<QMatrix4x4> matrices;
    for (qsizetype i = 0; i < count; ++i)
        matrices.append(QMatrix4x4(&numbers[16 * i]).transposed());
    return matrices;
}

Rig::Skin skinOf(const JsonNode &json, const JsonNode &nodes, GltfDocument &document)
{
    json["joints"].size();
    Rig::Skin skin{indicesOf(json["joints"], nodes)};
    try {
        if (const JsonNode index = json["inverseBindMatrices"]; index.exists())
            skin.inverseBindMatrices = inverseBindsOf(index, skin.joints.size(), document);
    } catch (const Refusal &refusal) {
        if (refusal.isOverLimit)
            throw;
        document.reading().warn(json.place()
                                + " is left without its bind pose: " + refusal.message);
    }
    return skin;
}

} // namespace

Rig readGltfRig(GltfDocument &document)
{
    const QJsonObject &json = document.json();
    const JsonNode root(json);
    const JsonNode nodes = root["nodes"];
    Reading &reading = document.reading();
    Rig::Parts parts;
    for (qsizetype i = 0; i < nodes.optionalSize(); ++i) {
        const JsonNode node = nodes.at(i);
        const QJsonValue mesh = json[u"meshes"][node["mesh"].value().toInt(-1)];
        parts.nodes.append({node["name"].optionalText(), indicesOf(node["children"], nodes),
                            placementOf(node), morphTargetsOf(node.value(), mesh)});
        reading.countKeys(double(parts.nodes.last().morphTargets.size()), "nodes: ");
    }
    for (qsizetype i = 0; i < root["skins"].optionalSize(); ++i)
        parts.skins.append(skinOf(root["skins"].at(i), nodes, document));
    for (const QJsonValue top : json[u"scenes"][json[u"scene"].toInt()][u"nodes"].toArray()) {
        if (const int node = top.toInt(-1); node >= 0 && node < parts.nodes.size())
            parts.roots.append(node);
    }
    parts.subject = subjectOf(document.tables(), parts.nodes);
    parts.humanoid = humanoidOf(json);
    return createRig(std::move(parts), reading);
}

} // namespace ClipKit::Internal
