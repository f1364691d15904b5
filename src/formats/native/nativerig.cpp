#include "formats/native/nativerig.h"

namespace ClipKit::Internal {
namespace {

QVector3D vectorOf(const JsonNode &list, float fallback)
{
    const QList<float> numbers = numbersOf(list, QList<float>(3, fallback));
    return {numbers[0], numbers[1], numbers[2]};
}

Rig::Node readRigNode(const JsonNode &json, const JsonNode &nodes, Reading &reading)
{
    json.warnOfOthers(
        {"name", "children", "translation", "rotation", "scale", "morphTargets", "endSites"},
        reading);
    const QList<float> turn = numbersOf(json["rotation"], {1, 0, 0, 0});
    Rig::Node node{json["name"].optionalText(),
                   indicesOf(json["children"], nodes),
                   {vectorOf(json["translation"], 0),
                    {turn[0], turn[1], turn[2], turn[3]},
                    vectorOf(json["scale"], 1)}};
    const JsonNode targets = json["morphTargets"];
    for (qsizetype i = 0; i < targets.optionalSize(); ++i)
        node.morphTargets.append(
            {targets.at(i)["name"].optionalText(), targets.at(i)["weight"].single()});
    for (qsizetype i = 0; i < json["endSites"].optionalSize(); ++i)
        node.endSites.append(vectorOf(json["endSites"].at(i), 0));
    return node;
}

Rig::Skin readRigSkin(const JsonNode &json, const JsonNode &nodes, Reading &reading)
{
    json.warnOfOthers({"joints", "inverseBindMatrices"}, reading);
    Rig::Skin skin{indicesOf(json["joints"], nodes)};
    const JsonNode matrices = json["inverseBindMatrices"];
    for (qsizetype i = 0; i < matrices.optionalSize(); ++i) {
        const QList<float> columns = numbersOf(matrices.at(i), QList<float>(16));
        skin.inverseBindMatrices.append(QMatrix4x4(columns.constData()).transposed());
    }
    return skin;
}

template<typename Items, typename Text>
QByteArray listText(const Items &items, const Text &textOf)
{
    QByteArrayList texts;
    for (const auto &item : items)
        texts.append(textOf(item));
    return '[' + texts.join(", ") + ']';
}

QByteArray indicesText(const QList<int> &indices)
{
    return listText(indices, [](int index) { return QByteArray::number(index); });
}

QByteArray floatsText(const QList<float> &numbers)
{
    return listText(numbers, [](float number) { return numberText(number); });
}

QByteArray vectorText(QVector3D vector)
{
    return floatsText({vector.x(), vector.y(), vector.z()});
}

QByteArray rigNodeText(const Rig::Node &node)
{
    const auto &[at, turn, size] = node.rest;
    QByteArray text = "{\"name\": " + stringLiteral(node.name);
    if (!node.children.isEmpty())
        text += JsonWriter::member("children", indicesText(node.children));
    if (at != Placement().translation)
        text += JsonWriter::member("translation", vectorText(at));
    if (turn != Placement().rotation)
        text += JsonWriter::member("rotation",
                                   floatsText({turn.scalar(), turn.x(), turn.y(), turn.z()}));
    if (size != Placement().scale)
        text += JsonWriter::member("scale", vectorText(size));
    const auto targetText = [](const Rig::MorphTarget &target) -> QByteArray {
        return "{\"name\": " + stringLiteral(target.name)
            + JsonWriter::member("weight", numberText(target.restWeight)) + '}';
    };
    if (!node.morphTargets.isEmpty())
        text += JsonWriter::member("morphTargets", listText(node.morphTargets, targetText));
    if (!node.endSites.isEmpty())
        text += JsonWriter::member("endSites", listText(node.endSites, vectorText));
    return text + '}';
}

} // namespace

Rig readNativeRig(const JsonNode &json, Reading &reading)
{
    json.warnOfOthers({"nodes", "skins", "roots", "subject", "humanoid"}, reading);
    const JsonNode nodes = json["nodes"];
    Rig::Parts parts;
    for (qsizetype i = 0; i < nodes.size(); ++i)
        parts.nodes.append(readRigNode(nodes.at(i), nodes, reading));
    for (qsizetype i = 0; i < json["skins"].optionalSize(); ++i)
        parts.skins.append(readRigSkin(json["skins"].at(i), nodes, reading));
    parts.roots = indicesOf(json["roots"], nodes);
    if (json["subject"].exists())
        parts.subject = json["subject"].index(nodes);
    for (const QString &bone : json["humanoid"].value().toObject().keys()) {
        const QJsonValue node = json["humanoid"].value()[bone];
        parts.humanoid.insert(bone, node.toInt(-1));
    }
    return createRig(std::move(parts), reading);
}

void writeNativeRig(JsonWriter &json, const Rig &rig)
{
    const Rig::Parts &parts = rig.parts();
    json.beginObject();
    json.beginList("nodes");
    for (const Rig::Node &node : parts.nodes)
        json.add(nullptr, rigNodeText(node));
    json.end();
    json.beginList("skins");
    for (const Rig::Skin &skin : parts.skins) {
        json.beginObject();
        json.add("joints", indicesText(skin.joints));
        json.beginList("inverseBindMatrices");
        for (const QMatrix4x4 &matrix : skin.inverseBindMatrices)
            json.add(nullptr, floatsText({matrix.constData(), matrix.constData() + 16}));
        json.end();
        json.end();
    }
    json.end();
    json.add("roots", indicesText(parts.roots));
    if (parts.subject >= 0)
        json.add("subject", QByteArray::number(parts.subject));
    QJsonObject bones;
    for (auto bone = parts.humanoid.begin(); bone != parts.humanoid.end(); ++bone)
        bones.insert(bone.key(), bone.value());
    if (!bones.isEmpty())
        json.add("humanoid", literal(bones));
    json.end();
}

} // namespace ClipKit::Internal
