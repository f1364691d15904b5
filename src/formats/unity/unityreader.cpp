#include "clip/componentnames.h"
#include "formats/codecs.h"
#include "formats/curves.h"
#include "formats/text/text.h"
#include "formats/unity/yamlnode.h"

#include <QtCore/QHash>
#include <QtCore/QStringConverter>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// One of a clip's lists of curves. Unity is left-handed, and like its own glTF exporter we mirror
/// x: that negates x of a position, and reverses turns about y and z.
struct UnityList
{
    std::string_view name;
    const char *channelName;
    ChannelType type;
    std::string_view fields; // in our order; empty for a plain number
    std::array<double, 4> signs;
};

constexpr std::string_view EulerList = "m_EulerCurves";
constexpr std::array UnityLists{
    UnityList{"m_PositionCurves", "Location", ChannelType::Vector3D, "xyz", {-1, 1, 1}},
    UnityList{"m_RotationCurves", "Rotation", ChannelType::Quaternion, "wxyz", {1, 1, -1, -1}},
    UnityList{EulerList, "Rotation", ChannelType::Vector3D, "xyz", {1, -1, -1}},
    UnityList{"m_ScaleCurves", "Scale", ChannelType::Vector3D, "xyz", {1, 1, 1}},
    UnityList{"m_FloatCurves", nullptr, ChannelType::Number, "", {1}}};

/// By m_RotationOrder.
constexpr std::array<EulerOrder, 6> UnityOrders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, ZxyOrder, {2, 1, 0}}};

/// In degrees: a tenth of the default, which leaves the rest to whatever plays the clip.
constexpr double EulerTolerance = 0.001;

/// The keys of one curve, gathered as the parser finds them.
class UnityKeys
{
public:
    void append(const YamlNode &node, const UnityList &list)
    {
        const YamlNode &timeNode = node["time"];
        const double time = bounded(timeNode, 1e9);
        if (!m_components.isEmpty() && float(time) < m_components[0].last().time())
            timeNode.refuse("the time is earlier than that of the key before");
        const double mode = node.numberOr("weightedMode", 0);

        m_components.resize(componentCount(list.type));
        for (qsizetype i = 0; i < m_components.size(); ++i) {
            const auto field = [&](std::string_view name) -> const YamlNode & {
                return list.fields.empty() ? node[name]
                                           : node[name][list.fields.substr(size_t(i), 1)];
            };
            // Mirroring leaves an infinite slope alone, because there the sign has a meaning.
            const auto slope = [&](std::string_view name) {
                const double given = field(name).number();
                return std::isinf(given) ? given : list.signs[size_t(i)] * bounded(field(name));
            };
            KeyFrame key(time, list.signs[size_t(i)] * bounded(field("value")));
            key.setInTangent(slope("inSlope"));
            key.setOutTangent(slope("outSlope"));
            if (mode == 1 || mode == 3)
                key.setInWeight(std::clamp(field("inWeight").number(), 0.0, 1.0));
            if (mode == 2 || mode == 3)
                key.setOutWeight(std::clamp(field("outWeight").number(), 0.0, 1.0));
            appendKey(m_components[i], key);
        }
    }

    const QList<QList<KeyFrame>> &components() const { return m_components; }

private:
    static double bounded(const YamlNode &node, double limit = 1e30)
    {
        if (std::abs(node.number()) > limit)
            node.refuse(QString::fromStdString(node.key) + " is too large");
        return node.number();
    }

    /// A slope of Infinity holds the earlier value, and one of -Infinity takes the later at once.
    static void appendKey(QList<KeyFrame> &keys, const KeyFrame &key)
    {
        if (!keys.isEmpty()) {
            const auto [low, high] = std::minmax({*keys.last().outTangent(), *key.inTangent()});
            const float justAfter = std::nextafter(keys.last().time(), key.time());
            if (low == -qInf() && high != qInf() && justAfter < key.time()) {
                keys.last().setOutTangent(qInf());
                keys.append(KeyFrame(justAfter, key.value(), Interpolation::Constant));
            }
        }
        keys.append(key);
    }

    QList<QList<KeyFrame>> m_components;
};

Extrapolation wrapModeOf(const YamlNode &curve, std::string_view name)
{
    const double mode = curve.numberOr(name, 2);
    return mode == 0 ? Extrapolation::PingPong
        : mode == 1  ? Extrapolation::Repeat
                     : Extrapolation::Hold;
}

/// The one parameter that is not at its default, or several by their names in Unity's API.
QVariant parametersOf(const YamlNode &event)
{
    QVariantMap given;
    if (const YamlNode *text = event.find("data"); text && !text->text().isEmpty())
        given.insert("stringParameter", text->text());
    for (const char *name : {"floatParameter", "intParameter"}) {
        if (const double number = event.numberOr(name, 0); number != 0 && std::isfinite(number))
            given.insert(name, number);
    }
    if (const YamlNode *object = event.find("objectReferenceParameter");
        object && object->numberOr("fileID", 0) != 0) {
        QVariantMap reference;
        for (const YamlNode &member : object->children)
            reference.insert(QString::fromStdString(member.key), member.text());
        given.insert("objectReferenceParameter", reference);
    }
    return given.isEmpty() ? QVariant() : given.size() == 1 ? given.first() : QVariant(given);
}

class UnityReader
{
public:
    explicit UnityReader(Reading &reading) : m_reading(reading) { }

    ClipFile read(const QByteArray &text)
    {
        const auto documents = parseYaml(
            text, [this](const auto &item, const auto &open) { return takeKey(item, open); },
            [this](double fraction) { m_reading.reportProgress(fraction); });
        ClipFile file;
        for (const YamlNode &document : documents) {
            if (const YamlNode *clip = document.find("AnimationClip")) {
                file.clips.append(readClip(*clip, text));
                m_reading.check(file.clips.last(), file.clips.size() - 1);
            }
        }
        if (file.clips.isEmpty())
            refuse("line 1: the file holds no AnimationClip");
        m_reading.reportProgress(1);
        return file;
    }

private:
    /// A key stands in: the document, AnimationClip, a list, its item, curve, m_Curve.
    bool takeKey(const YamlNode &item, const std::vector<YamlNode> &open)
    {
        if (open.size() != 6 || open[1].key != "AnimationClip" || open[5].key != "m_Curve")
            return false;
        // The other lists repeat these for Unity's editor.
        const auto list = std::ranges::find(UnityLists, open[2].key, &UnityList::name);
        if (list != UnityLists.end()) {
            m_reading.countKeys(double(componentCount(list->type)), item.place());
            m_keys[open[5].id].append(item, *list);
        }
        return true;
    }

    AnimationClip readClip(const YamlNode &node, const QByteArray &text)
    {
        // YAML that is cut off is still YAML. Unity writes this member first, and m_Events last.
        const bool endsEarly = node.find("m_ObjectHideFlags")
            ? !node.find("m_Events")
            : std::ranges::none_of(UnityLists, [&](const auto &l) { return node.find(l.name); });
        if (endsEarly) {
            refuse(QStringLiteral("line %1: the file ends too early, before the clip's m_Events")
                       .arg(text.trimmed().count('\n') + 1));
        }

        AnimationClip clip;
        if (const YamlNode *name = node.find("m_Name"))
            clip.setName(name->text());
        const YamlNode none;
        const YamlNode *given = node.find("m_AnimationClipSettings");
        const YamlNode &settings = given ? *given : none;
        m_start = std::clamp(settings.numberOr("m_StartTime", 0), -1e9, 1e9);
        QSet<std::pair<QString, QString>> seen;
        for (const UnityList &list : UnityLists) {
            for (const YamlNode &entry : node.items(list.name)) {
                auto channel = readChannel(entry, list);
                if (!channel)
                    continue;
                if (seen.contains({channel->node(), channel->name()})) {
                    const QString repeated = describe(*channel);
                    channel->setName(channel->name() + QStringLiteral("_%1").arg(seen.size()));
                    m_reading.warn(repeated + " comes twice, so one is named " + channel->name());
                }
                seen.insert({channel->node(), channel->name()});
                clip.appendChannel(*channel);
            }
        }
        if (!node.items("m_CompressedRotationCurves").empty())
            m_reading.warn("dropped compressed rotation curves; turn compression off in Unity");
        if (!node.items("m_PPtrCurves").empty())
            m_reading.warn("dropped curves that swap sprites or other objects (m_PPtrCurves)");
        if (clip.channels().isEmpty() && !node.items("m_EditorCurves").empty())
            m_reading.warn("it has only m_EditorCurves, which are not read; save it in Unity");

        QList<Marker> markers;
        for (const YamlNode &event : node.items("m_Events")) {
            const Marker marker{event["functionName"].text(), event["time"].number() - m_start,
                                parametersOf(event)};
            if (marker.time >= 0)
                markers.append(marker);
            else
                m_reading.warn("dropped the event \"" + marker.name
                               + "\", which is before the start");
        }
        clip.setMarkers(markers);
        const auto length = float(settings.numberOr("m_StopTime", m_start) - m_start);
        if (length > 0 && !qFuzzyCompare(length, float(clip.length())))
            clip.setLength(length);
        if (settings.numberOr("m_Mirror", 0) != 0)
            m_reading.warn("m_Mirror is set, but the clip is read as it is, not mirrored");
        return clip;
    }

    std::optional<Channel> readChannel(const YamlNode &entry, const UnityList &list)
    {
        const YamlNode &curve = entry["curve"];
        curve.items("m_Curve");
        const UnityKeys keys = m_keys.take(curve["m_Curve"].id);
        if (keys.components().isEmpty())
            return {};
        QList<QList<KeyFrame>> components = keys.components();
        for (QList<KeyFrame> &component : components) {
            for (KeyFrame &key : component)
                key.setTime(key.time() - m_start);
        }
        Channel channel(list.channelName ? QLatin1String(list.channelName)
                                         : entry["attribute"].text(),
                        list.type, namedComponents(list.type, components));
        if (const YamlNode *path = entry.find("path"))
            channel.setNode(path->text());
        if (channel.startTime() < 0) {
            if (m_start <= 0)
                m_reading.warn(describe(channel) + ": dropped the time before 0");
            channel = withoutNegativeTimes(channel);
        }
        if (list.name == EulerList)
            makeQuaternion(channel, curve);
        channel.setPreExtrapolation(wrapModeOf(curve, "m_PreInfinity"));
        channel.setPostExtrapolation(wrapModeOf(curve, "m_PostInfinity"));
        return channel;
    }

    void makeQuaternion(Channel &channel, const YamlNode &curve)
    {
        const double order = curve.numberOr("m_RotationOrder", 4);
        if (order < 0 || order > 5)
            curve["m_RotationOrder"].refuse("m_RotationOrder must be from 0 to 5");
        const auto components = rotationFromEuler(
            tracksOf(channel), UnityOrders[size_t(order)], channel.startTime(), channel.endTime(),
            absoluteTolerance(ChannelType::Quaternion, 0, 0, {.angle = EulerTolerance}),
            [&](double keys) { m_reading.countKeys(keys, curve.place()); });
        channel.setType(ChannelType::Quaternion);
        channel.setComponents(components);
    }

    Reading &m_reading;
    double m_start = 0;                 // the time of the file at which the present clip starts
    QHash<qsizetype, UnityKeys> m_keys; // by the id of their m_Curve
};

} // namespace

ClipFile readUnity(const QByteArray &data, Reading &reading)
{
    if (data.contains('\0') && !QStringConverter::encodingForData(data))
        refuse("the file is binary; in Unity, set Asset Serialization to Force Text");
    const QByteArray text = asUtf8(data);
    return UnityReader(reading).read(text);
}

} // namespace ClipKit::Internal
