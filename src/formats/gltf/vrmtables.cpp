#include "formats/gltf/vrmtables.h"

#include <QtCore/QJsonArray>

namespace ClipKit::Internal {
namespace {

constexpr QStringView HumanoidExtra = u"clipkitHumanoid";

/// Of an entry such as {"node": 3}, or -1.
int vrmNodeIn(const QJsonValue &entry, const QJsonValue &root)
{
    const int node = entry[u"node"].toInt(-1);
    return root[u"nodes"][node].isObject() ? node : -1;
}

void addVrmNodes(QMap<QString, int> &nodes, const QJsonValue &table, const QJsonValue &root)
{
    const QJsonObject entries = table.toObject();
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        if (const int node = vrmNodeIn(entry.value(), root); node >= 0 && !entry.key().isEmpty())
            nodes.insert(entry.key(), node);
    }
}

QJsonObject vrmTableOf(const QMap<QString, int> &nodes)
{
    QJsonObject table;
    for (auto entry = nodes.begin(); entry != nodes.end(); ++entry)
        table.insert(entry.key(), QJsonObject{{"node", entry.value()}});
    return table;
}

} // namespace

int VrmFace::nodeOf(const Channel &channel) const
{
    if (isGaze(channel))
        return gaze;
    return channel.type() == ChannelType::Number && channel.node().isEmpty()
        ? expressions.value(channel.name(), -1)
        : -1;
}

std::optional<Channel> VrmFace::channelFrom(const Channel &read, int node) const
{
    Channel channel = read;
    if (node >= 0 && node == gaze && read.name() == u"Rotation") {
        channel.setName(GazeChannelName.toString());
        return channel;
    }
    const QString name = expressions.key(node);
    if (name.isEmpty() || read.name() != u"Location")
        return {};
    channel = Channel(name, ChannelType::Number,
                      {ChannelComponent({}, read.components()[0].keyFrames())});
    channel.setInterpolation(read.interpolation());
    return channel;
}

VrmFace vrmFaceOf(const QJsonValue &root)
{
    const QJsonValue json = root[u"extensions"][u"VRMC_vrm_animation"];
    VrmFace face{{}, vrmNodeIn(json[u"lookAt"], root), json[u"lookAt"][u"offsetFromHeadBone"]};
    addVrmNodes(face.expressions, json[u"expressions"][u"custom"], root);
    addVrmNodes(face.expressions, json[u"expressions"][u"preset"], root);
    return face;
}

QMap<QString, int> humanoidOf(const QJsonValue &root)
{
    const QJsonValue extensions = root[u"extensions"];
    QMap<QString, int> bones;
    addVrmNodes(bones, root[u"extras"][HumanoidExtra], root);
    // VRM 0 counts the thumb's bones as it does the other fingers'.
    for (const QJsonValue bone : extensions[u"VRM"][u"humanoid"][u"humanBones"].toArray()) {
        QString name = bone[u"bone"].toString();
        name.replace("ThumbProximal", "ThumbMetacarpal")
            .replace("ThumbIntermediate", "ThumbProximal");
        if (const int node = vrmNodeIn(bone, root); node >= 0)
            bones.insert(name, node);
    }
    for (const char *name : {"VRMC_vrm", "VRMC_vrm_animation"})
        addVrmNodes(bones, extensions[QLatin1String(name)][u"humanoid"][u"humanBones"], root);
    return bones;
}

QJsonObject humanoidExtrasOf(const QMap<QString, int> &bones)
{
    return {{HumanoidExtra.toString(), vrmTableOf(bones)}};
}

QJsonObject vrmAnimationJsonOf(const QMap<QString, int> &bones, const VrmFace &face)
{
    static const QStringList presets =
        QStringLiteral(
            "happy angry sad relaxed surprised aa ih ou ee oh blink blinkLeft blinkRight "
            "neutral")
            .split(u' ');
    QJsonObject json{{"specVersion", "1.0"},
                     {"humanoid", QJsonObject{{"humanBones", vrmTableOf(bones)}}}};
    QJsonObject expressions;
    for (const bool isPreset : {true, false}) {
        QMap<QString, int> own = face.expressions;
        own.removeIf([&](QMap<QString, int>::iterator entry) {
            return presets.contains(entry.key()) != isPreset;
        });
        if (!own.isEmpty())
            expressions.insert(isPreset ? "preset" : "custom", vrmTableOf(own));
    }
    if (!expressions.isEmpty())
        json.insert(u"expressions", expressions);
    if (face.gaze >= 0) {
        QJsonObject gaze{{"node", face.gaze}};
        gaze.insert(u"offsetFromHeadBone", face.eyes);
        json.insert(u"lookAt", gaze);
    }
    return json;
}

} // namespace ClipKit::Internal
