#include "clip/keyalignment.h"
#include "clip/plainkeys.h"
#include "clip/validation.h"
#include "curve/bake.h"
#include "formats/codecs.h"
#include "formats/gltf/gltftables.h"
#include "formats/native/nativerig.h"
#include "formats/native/nativeversion.h"
#include "formats/sharedfile.h"
#include "formats/text/enumnames.h"
#include "formats/text/jsonnode.h"

namespace ClipKit::Internal {
namespace {

class NativeReader
{
public:
    explicit NativeReader(Reading &reading) : m_reading(reading) { }

    ClipFile read(const JsonNode &root)
    {
        if (root["format"].value() != QLatin1String("clipkit"))
            root["format"].refuseAsNot("\"clipkit\"");
        m_version = root["version"].integer(1);
        if (m_version > NativeVersion) {
            refuse(QStringLiteral("it is a version %1 file, and this ClipKit reads up to version "
                                  "%2; use a newer ClipKit")
                       .arg(m_version)
                       .arg(NativeVersion));
        }
        root.warnOfOthers({"format", "version", "model", "origin", "clips", "rigs"}, m_reading);

        ClipFile file;
        if (const QString model = root["model"].optionalText(); !model.isEmpty())
            file.modelPath = QDir::cleanPath(m_reading.folder().absoluteFilePath(model));
        const JsonNode rigList = root["rigs"];
        QList<Rig> rigs;
        for (qsizetype i = 0; i < rigList.optionalSize(); ++i)
            rigs.append(readNativeRig(rigList.at(i), m_reading));
        const JsonNode clips = root["clips"];
        for (qsizetype i = 0; i < clips.size(); ++i) {
            file.clips.append(readClip(clips.at(i), i, clips.size()));
            const JsonNode rig = clips.at(i)["rig"];
            if (rig.exists())
                file.clips.last().setRig(rigs[rig.index(rigList)]);
            m_reading.check(file.clips.last(), i);
        }
        if (m_version == 1)
            addWhatTheModelImplies(file);
        return file;
    }

private:
    /// Version 1 has no rigs, but its channels call nodes what the model's rig calls them. Nor has
    /// it the channels of glTF's pointers: an export took those from the model's own animation.
    void addWhatTheModelImplies(ClipFile &file) const
    {
        if (m_reading.path().isEmpty() || !isGltf(clipFormatOf(file.modelPath)))
            return;
        const SharedFile::Handle model = *SharedFile::open(file.modelPath, m_reading.options());
        for (qsizetype i = 0; model && i < file.clips.size(); ++i) {
            AnimationClip &clip = file.clips[i];
            clip.setRig(model->rig());
            const QStringList &names = model->animationNames();
            const qsizetype index = names.value(i) == clip.name() ? i : names.indexOf(clip.name());
            const AnimationClip own = *model->clip(index);
            for (const Channel &channel : own.channels()) {
                if ((channel.name().startsWith(u'/') || isVisibility(channel))
                    && clip.indexOf(channel.name(), channel.node()) < 0)
                    clip.appendChannel(channel);
            }
        }
    }

    AnimationClip readClip(const JsonNode &node, qsizetype index, qsizetype clipCount)
    {
        node.warnOfOthers({"name", "rig", "length", "tolerance", "angleTolerance",
                           "absoluteTolerance", "markers", "times", "channels"},
                          m_reading);
        AnimationClip clip;
        clip.setName(node["name"].optionalText());
        if (const JsonNode length = node["length"]; length.exists())
            clip.setLength(length.number());
        Tolerance tolerance;
        if (const JsonNode value = node["tolerance"]; value.exists())
            tolerance.value = value.number();
        if (const JsonNode angle = node["angleTolerance"]; angle.exists())
            tolerance.angle = angle.number();
        if (const JsonNode absolute = node["absoluteTolerance"]; absolute.exists())
            tolerance.absolute = absolute.number();
        clip.setTolerance(tolerance);

        QList<Marker> markers;
        const JsonNode markerList = node["markers"];
        for (qsizetype i = 0; i < markerList.optionalSize(); ++i) {
            const JsonNode marker = markerList.at(i);
            marker.warnOfOthers({"time", "name", "value"}, m_reading);
            markers.append(
                {marker["name"].optionalText(), marker["time"].number(),
                 marker["value"].exists() ? marker["value"].value().toVariant() : QVariant()});
        }
        clip.setMarkers(markers);

        m_sharedTimes.clear();
        const JsonNode times = node["times"];
        for (qsizetype i = 0; i < times.optionalSize(); ++i)
            m_sharedTimes.append(readTimes(times.at(i)));

        const JsonNode channels = node["channels"];
        for (qsizetype i = 0; i < channels.size(); ++i) {
            clip.appendChannel(readChannel(channels.at(i), times));
            m_reading.reportProgress((double(index) + double(i + 1) / double(channels.size()))
                                     / double(clipCount));
        }
        return clip;
    }

    Channel readChannel(const JsonNode &node, const JsonNode &timesOfClip)
    {
        node.warnOfOthers({"name", "node", "jointIndex", "type", "interpolation",
                           "preExtrapolation", "postExtrapolation", "choices", "components",
                           "times", "values", "value"},
                          m_reading);
        Channel channel(*m_names.insert(node["name"].text()));
        channel.setNode(*m_names.insert(node["node"].optionalText()));
        if (const JsonNode joint = node["jointIndex"]; joint.exists())
            channel.setJointIndex(joint.integer(-1));
        if (const JsonNode type = node["type"]; type.exists())
            channel.setType(type.as<ChannelType>());
        if (const JsonNode mode = node["interpolation"]; mode.exists())
            channel.setInterpolation(mode.as<Interpolation>());
        if (const JsonNode mode = node["preExtrapolation"]; mode.exists())
            channel.setPreExtrapolation(mode.as<Extrapolation>());
        if (const JsonNode mode = node["postExtrapolation"]; mode.exists())
            channel.setPostExtrapolation(mode.as<Extrapolation>());

        if (const JsonNode choices = node["choices"]; choices.optionalSize() > 0)
            channel.setChoices(choices.value().toVariant().toList());
        if (const JsonNode times = node["times"]; times.exists()) {
            readArrays(node,
                       times.value().isArray() ? readTimes(times)
                                               : m_sharedTimes[times.index(timesOfClip)],
                       channel);
            return channel;
        }
        QList<ChannelComponent> components;
        const JsonNode list = node["components"];
        for (qsizetype i = 0; i < list.size(); ++i)
            components.append(readComponent(list.at(i)));
        if (components.size() == 4 && !haveSameKeyTimes(components))
            countBakedKeys(components, list.place() + ": ");
        channel.setComponents(components);
        return channel;
    }

    static QList<float> readTimes(const JsonNode &list)
    {
        if (list.size() == 0)
            list.refuseAsNot("a list of at least one time");
        return numbersOf(list, QList<float>(list.size()));
    }

    void readArrays(const JsonNode &node, const QList<float> &times, Channel &channel)
    {
        const bool isStill = node["value"].exists();
        if (node["components"].exists() || (isStill && node["values"].exists()))
            node.refuse("a channel has only one of components, values and value");
        const JsonNode list = node[isStill ? "value" : "values"];
        const qsizetype given = isStill ? 1 : times.size();
        const ChannelType type = node["type"].as<ChannelType>();
        const qsizetype width = std::max<qsizetype>(
            1, type == ChannelType::List ? list.size() / given : componentCount(type));
        m_reading.countKeys(double(width) * double(times.size()), list.place() + ": ");
        if (list.size() != width * given)
            list.refuseAsNot(QStringLiteral("%1 numbers").arg(width * given));
        std::vector<float> numbers(size_t(width * times.size()));
        for (qsizetype i = 0; i < std::ssize(numbers); ++i)
            numbers[size_t(i)] =
                i < width * given ? list.at(i).single() : numbers[size_t(i - width)];
        setPlainKeys(channel, times, std::move(numbers));
    }

    /// A quaternion is brought onto shared times as it is made, which bakes its easings.
    void countBakedKeys(const QList<ChannelComponent> &components, const QString &place)
    {
        constexpr double KeysPerSwing = 4 * 16;
        for (const ChannelComponent &component : components) {
            for (const KeyFrame &key : component.keyFrames()) {
                if (key.easing() && faultOf(*key.easing()).isNull())
                    m_reading.countKeys(KeysPerSwing * swingsOf(*key.easing()), place);
            }
        }
    }

    ChannelComponent readComponent(const JsonNode &node)
    {
        node.warnOfOthers({"name", "keys"}, m_reading);
        const JsonNode list = node["keys"];
        const qsizetype count = list.size();
        m_reading.countKeys(double(count), list.place() + ": ");
        QList<KeyFrame> keys;
        keys.reserve(count);
        for (qsizetype i = 0; i < count; ++i)
            keys.append(readKey(list.at(i)));
        return ChannelComponent(node["name"].optionalText(), std::move(keys));
    }

    KeyFrame readKey(const JsonNode &node)
    {
        KeyFrame key(node["time"].single(), node["value"].single());
        if (node.value().toObject().size() == 2)
            return key;
        node.warnOfOthers({"time", "value", "interpolation", "handleMode", "leftHandle",
                           "rightHandle", "inTangent", "outTangent", "inWeight", "outWeight",
                           "easing"},
                          m_reading);
        if (const JsonNode mode = node["interpolation"]; mode.exists())
            key.setInterpolation(mode.as<Interpolation>());
        if (const JsonNode mode = node["handleMode"]; mode.exists())
            key.setHandleMode(mode.as<HandleMode>());

        const bool leftSlope = readSlope(node["inTangent"], node["inWeight"], key,
                                         &KeyFrame::setInTangent, &KeyFrame::setInWeight);
        const bool rightSlope = readSlope(node["outTangent"], node["outWeight"], key,
                                          &KeyFrame::setOutTangent, &KeyFrame::setOutWeight);
        const JsonNode left = node["leftHandle"];
        const JsonNode right = node["rightHandle"];
        const JsonNode easing = node["easing"];
        if ((leftSlope && left.exists()) || rightSlope + right.exists() + easing.exists() > 1)
            node.refuse("a side has only one of a handle, a tangent or weight, and an easing");
        if (left.exists())
            key.setLeftHandle(left.point());
        if (right.exists())
            key.setRightHandle(right.point());
        if (easing.exists())
            key.setEasing(readEasing(easing));
        return key;
    }

    /// Returns whether there was either.
    static bool readSlope(const JsonNode &tangent, const JsonNode &weight, KeyFrame &key,
                          void (KeyFrame::*setTangent)(double), void (KeyFrame::*setWeight)(double))
    {
        constexpr std::array Infinities{"Infinity", "-Infinity"};
        if (tangent.value().isString())
            (key.*setTangent)(tangent.choice(Infinities) == 0 ? qInf() : -qInf());
        else if (tangent.exists())
            (key.*setTangent)(tangent.single());
        if (weight.exists())
            (key.*setWeight)(weight.single());
        return tangent.exists() || weight.exists();
    }

    QEasingCurve readEasing(const JsonNode &node)
    {
        node.warnOfOthers({"type", "amplitude", "period", "overshoot", "bezierCurve"}, m_reading);
        const JsonNode name = node["type"];
        const int type =
            QMetaEnum::fromType<QEasingCurve::Type>().keyToValue(name.text().toUtf8().constData());
        if (type < 0 || type >= QEasingCurve::Custom)
            name.refuseAsNot("a type of QEasingCurve, such as \"OutBounce\"");
        QEasingCurve easing{QEasingCurve::Type(type)};
        for (const EasingParameter &parameter : EasingParameters) {
            if (const JsonNode value = node[parameter.name]; value.exists())
                (easing.*parameter.set)(value.number());
        }
        if (m_version == 1 && swingsOf(easing) > 1 / ShortestPeriod) {
            m_reading.warn(node.place()
                           + QStringLiteral(": the period is raised to %1").arg(ShortestPeriod));
            easing.setPeriod(ShortestPeriod);
        }
        const JsonNode points = node["bezierCurve"];
        if (points.optionalSize() % 6 != 0)
            points.refuseAsNot("a list of six numbers for each segment");
        for (qsizetype i = 0; i < points.optionalSize(); i += 6) {
            const auto point = [&](qsizetype first) {
                return QPointF(points.at(first).number(), points.at(first + 1).number());
            };
            easing.addCubicBezierSegment(point(i), point(i + 2), point(i + 4));
        }
        return easing;
    }

    Reading &m_reading;
    int m_version = NativeVersion;
    QList<QList<float>> m_sharedTimes; // of the clip that is being read
    QSet<QString> m_names;
}; // namespace

} // namespace

ClipFile readNative(const QByteArray &data, Reading &reading)
{
    return NativeReader(reading).read(JsonNode(parseJson(data)));
}

} // namespace ClipKit::Internal
