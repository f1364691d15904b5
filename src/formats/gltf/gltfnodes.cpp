#include "formats/gltf/gltfnodes.h"

namespace ClipKit::Internal {
namespace {

/// The unnamed node that the animations are about as a whole, or -1.
int subjectOf(const tinygltf::Model &model)
{
    QSet<int> animated;
    for (const tinygltf::Animation &animation : model.animations) {
        for (const tinygltf::AnimationChannel &channel : animation.channels)
            animated.insert(channel.target_node);
    }
    QSet<int> candidates = animated;
    candidates.removeIf([&](int i) { return i < 0 || !model.nodes[size_t(i)].name.empty(); });
    if (candidates.size() != 1)
        return -1;
    // Other nodes are looked up below the subject, so they have to be its children.
    const int subject = *candidates.cbegin();
    for (const int child : model.nodes[size_t(subject)].children)
        animated.remove(child);
    return animated.size() == 1 ? subject : -1;
}

} // namespace

QList<ModelNode> nodesOf(const GltfDocument &document)
{
    const tinygltf::Model &model = document.model();
    QList<ModelNode> nodes;
    QSet<QString> taken;
    for (const tinygltf::Node &node : model.nodes) {
        const QString name = QString::fromStdString(node.name);
        nodes.append({name, taken.contains(name) ? QString() : name});
        taken.insert(name);
    }
    const int subject = subjectOf(model);
    for (qsizetype i = 0; i < nodes.size(); ++i) {
        if (!nodes[i].channelNode.isEmpty() || i == subject)
            continue;
        QString name = (nodes[i].name.isEmpty() ? QStringLiteral("node") : nodes[i].name) + u'_'
            + QString::number(i);
        while (taken.contains(name))
            name += u'_';
        taken.insert(name);
        nodes[i].channelNode = name;
    }
    return nodes;
}

NodeLookup nodeLookupOf(const GltfDocument &document)
{
    NodeLookup lookup;
    const QList<ModelNode> nodes = nodesOf(document);
    for (int i = 0; i < nodes.size(); ++i)
        lookup.byName.insert(nodes[i].channelNode, i);
    if (const auto &skins = document.model().skins; !skins.empty())
        lookup.joints = {skins.front().joints.begin(), skins.front().joints.end()};
    const QJsonObject &json = document.json();
    const QJsonArray roots = json[u"scenes"][json[u"scene"].toInt()][u"nodes"].toArray();
    if (roots.size() == 1 && roots.first().toInt(-1) < nodes.size())
        lookup.root = std::max(-1, roots.first().toInt(-1));
    return lookup;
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

QJsonObject withoutMatrix(QJsonObject node)
{
    const auto [at, turn, size] = placementOf(JsonNode(node));
    node.remove(u"matrix");
    node.insert(u"translation", QJsonArray{at.x(), at.y(), at.z()});
    node.insert(u"rotation", QJsonArray{turn.x(), turn.y(), turn.z(), turn.scalar()});
    node.insert(u"scale", QJsonArray{size.x(), size.y(), size.z()});
    return node;
}

QList<float> numbersOf(const JsonNode &list, QList<float> fallback)
{
    if (!list.exists())
        return fallback;
    if (list.size() != fallback.size())
        list.refuseAsNot(QStringLiteral("%1 numbers").arg(fallback.size()));
    for (qsizetype i = 0; i < fallback.size(); ++i)
        fallback[i] = list.at(i).single();
    return fallback;
}

} // namespace ClipKit::Internal
