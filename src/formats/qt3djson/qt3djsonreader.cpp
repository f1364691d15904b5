#include "formats/codecs.h"
#include "formats/text/enumnames.h"
#include "formats/text/jsonnode.h"
#include "lowering/loweredclip.h"

#include <QtCore/QHash>

namespace ClipKit::Internal {
namespace {

struct Spelling
{
    const char *clipName;
    const char *channels;
    const char *channelName;
    const char *components;
    const char *componentName;
    const char *keys;
    const char *coords;
    const char *leftHandle;
    const char *rightHandle;
};

constexpr Spelling CurrentSpelling{
    "animationName", "channels", "channelName", "channelComponents", "channelComponentName",
    "keyFrames",     "coords",   "leftHandle",  "rightHandle"};
constexpr Spelling OldSpelling{"action",    "groups", "group",       "channels",    "name",
                               "keyframes", "co",     "handle_left", "handle_right"};

class Qt3DAnimationReader
{
public:
    Qt3DAnimationReader(const JsonNode &animation, Reading &reading)
        : m_animation(animation),
          m_isOld(animation[OldSpelling.channels].exists()),
          m_names(m_isOld ? OldSpelling : CurrentSpelling),
          m_reading(reading)
    {
    }

    AnimationClip read(qsizetype index)
    {
        LoweredClip lowered{m_animation[m_names.clipName].optionalText(), {}};
        const JsonNode channels = m_animation[m_names.channels];
        for (qsizetype i = 0; i < channels.size(); ++i)
            lowered.channels.append(readChannel(channels.at(i)));

        AnimationClip clip =
            valueOrRefuse(raiseClip(lowered), describeClip(lowered.name, index) + ": ");
        QList<Channel> restored = clip.channels();
        for (Channel &channel : restored)
            restoreHints(channel);
        clip.setChannels(restored);
        return clip;
    }

private:
    LoweredChannel readChannel(const JsonNode &node)
    {
        LoweredChannel channel{node[m_names.channelName].text(), -1, {}};
        if (m_isOld && channel.name == u"Scaling")
            channel.name = QStringLiteral("Scale");
        if (const JsonNode joint = node["jointIndex"]; joint.exists())
            channel.jointIndex = joint.integer(-1);
        if (node["clipkitNode"].exists() || node["clipkitType"].exists())
            m_hinted.insert(channel.name, node);
        const JsonNode components = node[m_names.components];
        for (qsizetype i = 0; i < components.size(); ++i) {
            const JsonNode component = components.at(i);
            channel.components.append({component[m_names.componentName].optionalText(),
                                       readKeys(component[m_names.keys])});
        }
        return channel;
    }

    QList<LoweredKey> readKeys(const JsonNode &list)
    {
        const qsizetype count = list.size();
        m_reading.countKeys(double(count), list.place() + ": ");
        QList<LoweredKey> keys(count);
        for (qsizetype i = 0; i < count; ++i) {
            const JsonNode key = list.at(i);
            keys[i].coords = key[m_names.coords].point();
            if (const JsonNode left = key[m_names.leftHandle]; left.exists()) {
                const JsonNode right = key[m_names.rightHandle];
                keys[i].interpolation = Interpolation::Bezier;
                keys[i].leftHandle = left.point();
                keys[i].rightHandle = right.exists() ? right.point() : keys[i].coords;
            }
        }
        return keys;
    }

    /// Our writer adds what the names alone do not say. Qt 3D ignores it.
    void restoreHints(Channel &channel) const
    {
        const auto hinted = m_hinted.constFind(
            channel.node().isEmpty() ? channel.name() : channel.node() + u'/' + channel.name());
        if (hinted == m_hinted.cend())
            return;
        if (const JsonNode name = (*hinted)["clipkitName"]; name.exists()) {
            channel.setType(channel.type());
            channel.setName(name.text());
        }
        if (const JsonNode node = (*hinted)["clipkitNode"]; node.exists())
            channel.setNode(node.text());
        if (const JsonNode type = (*hinted)["clipkitType"]; type.exists())
            channel.setType(type.as<ChannelType>());
    }

    JsonNode m_animation;
    bool m_isOld;
    const Spelling &m_names;
    Reading &m_reading;
    QHash<QString, JsonNode> m_hinted;
};

} // namespace

ClipFile readQt3DJson(const QByteArray &data, Reading &reading)
{
    const JsonNode root(parseJson(data));
    if (root["format"].value() == QLatin1String("clipkit"))
        refuse("it is a ClipKit file, so its extension must be .clipkit");
    if (root["asset"].exists())
        refuse("it is a glTF file, so its extension must be .gltf");

    ClipFile file;
    const JsonNode animations = root["animations"];
    for (qsizetype i = 0; i < animations.size(); ++i) {
        file.clips.append(Qt3DAnimationReader(animations.at(i), reading).read(i));
        reading.check(file.clips.last(), i);
        reading.reportProgress(double(i + 1) / double(animations.size()));
    }
    return file;
}

} // namespace ClipKit::Internal
