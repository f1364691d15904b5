#include "formats/gltf/gltfscene.h"

#include "formats/text/text.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// With no more digits than a float needs.
QJsonArray numberList(const QList<float> &numbers)
{
    QJsonArray list;
    for (const float number : numbers)
        list.append(numberText(number).toDouble());
    return list;
}

QJsonArray indexList(const QList<int> &indices)
{
    QJsonArray list;
    std::ranges::for_each(indices, [&list](int index) { list.append(index); });
    return list;
}

void insertPlacement(QJsonObject &node, const Placement &placement)
{
    const auto &[at, turn, size] = placement;
    if (at != Placement().translation)
        node.insert(u"translation", numberList({at.x(), at.y(), at.z()}));
    if (turn != Placement().rotation)
        node.insert(u"rotation", numberList({turn.x(), turn.y(), turn.z(), turn.scalar()}));
    if (size != Placement().scale)
        node.insert(u"scale", numberList({size.x(), size.y(), size.z()}));
}

/// Weights may only be animated on a mesh that has as many morph targets.
int addMorphedPoint(const QList<Rig::MorphTarget> &morphTargets, GltfBuilder &builder)
{
    const QJsonObject origin{{"POSITION", builder.addOrigin()}};
    QJsonArray targets;
    QStringList names;
    QList<float> weights;
    for (const Rig::MorphTarget &target : morphTargets) {
        targets.append(origin);
        names.append(target.name);
        weights.append(target.restWeight);
    }
    const QJsonObject point{{"attributes", origin}, {"mode", 0}, {"targets", targets}};
    QJsonObject mesh{{"primitives", QJsonArray{point}}, {"weights", numberList(weights)}};
    if (!names.join(QString()).isEmpty())
        mesh.insert(u"extras", QJsonObject{{"targetNames", QJsonArray::fromStringList(names)}});
    return builder.append("meshes", mesh);
}

} // namespace

void addGltfScene(const Rig &rig, GltfBuilder &builder)
{
    for (const Rig::Node &node : rig.nodes()) {
        QJsonObject json;
        if (!node.name.isEmpty())
            json.insert(u"name", node.name);
        if (!node.children.isEmpty())
            json.insert(u"children", indexList(node.children));
        if (!node.morphTargets.isEmpty())
            json.insert(u"mesh", addMorphedPoint(node.morphTargets, builder));
        insertPlacement(json, node.rest);
        builder.append("nodes", json);
    }
    for (const Rig::Skin &skin : rig.skins()) {
        if (!skin.joints.isEmpty()) {
            builder.append(
                "skins",
                {{"joints", indexList(skin.joints)},
                 {"inverseBindMatrices", builder.addMatrices(skin.inverseBindMatrices)}});
        }
    }
    if (!rig.parts().roots.isEmpty())
        builder.set("scene", builder.append("scenes", {{"nodes", indexList(rig.parts().roots)}}));
}

void takeMatrixApart(const Rig &rig, int node, GltfBuilder &builder)
{
    QJsonObject json = builder.list("nodes").at(node).toObject();
    if (json.take(u"matrix").isUndefined())
        return;
    insertPlacement(json, rig.nodes()[node].rest);
    builder.list("nodes").replace(node, json);
}

} // namespace ClipKit::Internal
