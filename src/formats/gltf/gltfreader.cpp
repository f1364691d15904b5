#include "clip/componentnames.h"
#include "clip/plainkeys.h"
#include "clip/tracks.h"
#include "formats/codecs.h"
#include "formats/curves.h"
#include "formats/gltf/gltfaccessor.h"

#include <QtCore/QFileInfo>

#include <algorithm>
#include <map>

namespace ClipKit::Internal {
namespace {

/// An index means something within one skeleton only, so a clip gets those of one skin.
class JointIndex
{
public:
    /// Chooses the skin that the animation moves most joints of.
    JointIndex(const Rig &rig, const GltfTables::Animation &animation)
    {
        for (int skin = 0; skin < rig.skins().size(); ++skin) {
            const QList<int> &joints = rig.skins()[skin].joints;
            for (int joint = 0; joint < joints.size(); ++joint)
                m_jointBySkin[joints[joint]].insert(skin, joint);
        }
        QSet<int> nodes;
        for (const GltfTables::Channel &channel : animation.channels)
            nodes.insert(channel.property.node);
        std::map<int, int> votes;
        for (const int node : std::as_const(nodes)) {
            for (const int skin : m_jointBySkin.value(node).keys())
                ++votes[skin];
        }
        const auto most = std::ranges::max_element(votes, {}, &std::pair<const int, int>::second);
        m_skin = most == votes.end() ? -1 : most->first;
    }

    int of(int node) const { return m_jointBySkin.value(node).value(m_skin, -1); }

private:
    QHash<int, QHash<int, int>> m_jointBySkin;
    int m_skin = -1;
};

/// One copy of what many of a clip's channels have alike.
struct SharedParts
{
    QSet<QList<float>> times;
    QSet<QString> names;
};

/// A channel's two accessors, checked against each other.
class GltfCurve
{
public:
    GltfCurve(GltfDocument &document, const GltfTables::Channel &channel)
        : m_times(document, channel.input),
          m_values(document, channel.output),
          m_interpolation(channel.interpolation),
          m_property(channel.property),
          m_path(m_property.path ? *m_property.path : pointedPath())
    {
        const GltfPath &path = m_path;
        if (m_times.width() != 1)
            refuse(m_times.place() + "it holds times, so its type must be SCALAR");
        if (m_values.width() != std::max<qsizetype>(1, componentCount(path.type))) {
            refuse(m_values.place()
                   + QStringLiteral("it holds a %1, so its type must be %2")
                         .arg(QLatin1String(path.path), QLatin1String(path.accessorType)));
        }
        const qsizetype needed = m_times.count() * elementsPerKey();
        const bool list = path.type == ChannelType::List;
        if (list ? m_values.count() % needed != 0 : m_values.count() != needed) {
            refuse(m_values.place()
                   + QStringLiteral("it has %1 elements, but %2 times need %3%4")
                         .arg(m_values.count())
                         .arg(m_times.count())
                         .arg(QLatin1String(list ? "a multiple of " : ""))
                         .arg(needed));
        }
        m_width = m_values.count() / needed * m_values.width();
        if (m_width > MostWeights) {
            refuse(m_values.place()
                   + QStringLiteral("%1 morph weights are more than the limit of %2")
                         .arg(m_width)
                         .arg(MostWeights));
        }
        document.reading().countKeys(keyCount(), m_values.place());
    }

    int node() const { return m_property.node; }
    double keyCount() const { return double(m_times.count() * m_width); }

    Channel read(SharedParts &shared) const
    {
        const QList<float> times = *shared.times.insert(m_times.numbers());
        if (const auto early = std::ranges::is_sorted_until(times); early != times.end()) {
            refuse(m_times.place()
                   + QStringLiteral("time %1 (%2 s) is earlier than the one before")
                         .arg(early - times.begin())
                         .arg(*early));
        }
        const QList<float> numbers = m_values.numbers();
        Channel channel(
            *shared.names.insert(m_property.path ? m_path.channelName : m_property.pointer),
            m_path.type, {});
        channel.setInterpolation(m_interpolation);
        if (m_interpolation == Interpolation::Bezier) {
            channel.setComponents(cubicComponents(times, numbers));
            return channel;
        }
        std::vector<float> ordered(size_t(numbers.size()));
        for (qsizetype component = 0; component < m_width; ++component) {
            for (qsizetype first = 0; first < numbers.size(); first += m_width)
                ordered[size_t(first + component)] =
                    numbers[first + gltfSlot(m_path.type, component)];
        }
        setPlainKeys(channel, times, std::move(ordered));
        return channel;
    }

private:
    static constexpr qsizetype MostWeights = 10'000;

    QList<ChannelComponent> cubicComponents(const QList<float> &times,
                                            const QList<float> &numbers) const
    {
        QList<QList<KeyFrame>> components(m_width);
        for (qsizetype component = 0; component < m_width; ++component) {
            QList<KeyFrame> &keys = components[component];
            keys.reserve(times.size());
            for (qsizetype i = 0; i < times.size(); ++i) {
                const qsizetype at = 3 * i * m_width + gltfSlot(m_path.type, component);
                KeyFrame &key = keys.emplace_back(times[i], numbers[at + m_width]);
                key.setInTangent(numbers[at]);
                key.setOutTangent(numbers[at + 2 * m_width]);
            }
        }
        return namedComponents(m_path.type, components);
    }

    /// A pointer's type is that of its accessor.
    GltfPath pointedPath() const
    {
        const bool isList = m_property.pointer.endsWith(u"/weights")
            || m_values.count() != m_times.count() * elementsPerKey();
        const auto width = std::min<qsizetype>(m_values.width(), 4);
        return {"pointer's value", "",
                width == 1 && isList ? ChannelType::List : ChannelType(width - 1),
                "SCALAR, VEC2, VEC3 or VEC4"};
    }

    qsizetype elementsPerKey() const { return m_interpolation == Interpolation::Bezier ? 3 : 1; }

    GltfAccessor m_times;
    GltfAccessor m_values;
    Interpolation m_interpolation;
    GltfProperty m_property;
    GltfPath m_path;
    qsizetype m_width;
};

/// Checks an animation's bounds and limits at once, and makes its keys later.
class GltfClipReader
{
public:
    GltfClipReader(GltfDocument &document, qsizetype index)
        : m_document(document),
          m_animation(document.tables().animations[index]),
          m_index(index),
          m_place(describeClip(m_animation.name, index) + ": ")
    {
        placed([this] { check(); });
    }

    AnimationClip read(double &keysDone) const
    {
        const Rig &rig = m_document.rig();
        Reading &reading = m_document.reading();
        const JointIndex joints(rig, m_animation);
        AnimationClip clip;
        clip.setName(m_animation.name);
        clip.setRig(rig);
        clip.setMarkers(m_animation.markers);
        SharedParts shared;
        for (const GltfCurve &curve : m_curves) {
            Channel channel;
            placed([&] { channel = curve.read(shared); });
            if (const auto ofFace = m_document.tables().face.channelFrom(channel, curve.node())) {
                channel = *ofFace;
            } else {
                channel.setNode(rig.channelNode(curve.node()));
                channel.setJointIndex(joints.of(curve.node()));
            }
            if (channel.startTime() < 0) {
                reading.warn(m_place + describe(channel) + ": dropped the time before 0");
                channel = withoutNegativeTimes(channel);
            }
            clip.appendChannel(channel);
            keysDone += curve.keyCount();
            reading.reportProgress(keysDone / reading.keyCount());
        }
        reading.check(clip, m_index);
        return clip;
    }

private:
    /// Puts the animation's name in front of a refusal.
    void placed(const std::function<void()> &work) const
    {
        try {
            work();
        } catch (Refusal &refusal) {
            refusal.message.prepend(m_place);
            throw;
        }
    }

    void check()
    {
        if (!m_animation.fault.isEmpty())
            refuse(m_animation.fault);
        Reading &reading = m_document.reading();
        for (const QString &warning : m_animation.warnings)
            reading.warn(m_place + warning);
        for (const GltfTables::Channel &channel : m_animation.channels)
            m_curves.emplace_back(m_document, channel);
    }

    GltfDocument &m_document;
    const GltfTables::Animation &m_animation;
    qsizetype m_index;
    QString m_place;
    std::vector<GltfCurve> m_curves;
};

} // namespace

AnimationClip readGltfClip(GltfDocument &document, qsizetype index)
{
    double keysDone = 0;
    return GltfClipReader(document, index).read(keysDone);
}

ClipFile readGltfClips(GltfDocument &document)
{
    const Rig &rig = document.rig();
    ClipFile file;
    for (int node = 0; node < rig.nodeCount(); ++node)
        file.nodes.append({rig.nodes()[node].name, rig.channelNode(node)});
    for (const GltfTables::Animation &animation : document.tables().animations)
        file.clips.emplace_back().setName(animation.name);
    const auto forEachReadable = [&file](const std::function<void(qsizetype)> &work) {
        for (qsizetype i = 0; i < file.clips.size(); ++i) {
            try {
                if (!file.unreadable.contains(i))
                    work(i);
            } catch (const Refusal &refusal) {
                if (refusal.isOverLimit)
                    throw;
                file.unreadable.insert(i, refusal.message);
            }
        }
    };
    // All bounds and limits first, so that a refusal comes before any key is made.
    std::vector<std::optional<GltfClipReader>> readers(size_t(file.clips.size()));
    forEachReadable([&](qsizetype i) { readers[size_t(i)].emplace(document, i); });
    double keysDone = 0;
    forEachReadable([&](qsizetype i) { file.clips[i] = readers[size_t(i)]->read(keysDone); });
    document.reading().reportProgress(1);
    return file;
}

ClipFile readGltf(const QByteArray &data, Reading &reading)
{
    GltfDocument document(data, reading);
    ClipFile file = readGltfClips(document);
    if (!file.clips.isEmpty() && file.unreadable.size() == file.clips.size())
        refuse(file.unreadable.first());
    for (const QString &fault : std::as_const(file.unreadable))
        reading.warn(fault + "; that animation is not read");
    if (!reading.path().isEmpty())
        file.modelPath = QDir::cleanPath(QFileInfo(reading.path()).absoluteFilePath());
    return file;
}

} // namespace ClipKit::Internal
