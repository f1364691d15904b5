#include "clip/componentnames.h"
#include "clip/tracks.h"
#include "formats/codecs.h"
#include "formats/curves.h"
#include "formats/gltf/gltfaccessor.h"
#include "formats/gltf/gltfnodes.h"

#include <QtCore/QFileInfo>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

/// An index means something within one skeleton only, so a clip gets those of one skin.
class JointIndex
{
public:
    explicit JointIndex(const tinygltf::Model &model)
    {
        for (size_t skin = 0; skin < model.skins.size(); ++skin) {
            const std::vector<int> &joints = model.skins[skin].joints;
            for (size_t joint = 0; joint < joints.size(); ++joint)
                m_jointBySkin[joints[joint]].insert(int(skin), int(joint));
        }
    }

    /// Chooses the skin that the animation moves most joints of.
    void choose(const tinygltf::Animation &animation)
    {
        QSet<int> nodes;
        for (const tinygltf::AnimationChannel &channel : animation.channels)
            nodes.insert(channel.target_node);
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

/// A channel's two accessors, checked against each other.
class GltfCurve
{
public:
    GltfCurve(GltfDocument &document, const tinygltf::AnimationSampler &sampler,
              const GltfPath &path, int node)
        : m_times(document, sampler.input),
          m_values(document, sampler.output),
          m_path(path),
          m_node(node)
    {
        const QString mode = QString::fromStdString(sampler.interpolation).toUpper();
        m_interpolation = mode == u"STEP" ? Interpolation::Constant
            : mode == u"CUBICSPLINE"      ? Interpolation::Bezier
                                          : Interpolation::Linear;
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

    int node() const { return m_node; }
    double keyCount() const { return double(m_times.count() * m_width); }

    Channel read() const
    {
        const QList<float> times = m_times.numbers();
        if (const auto early = std::ranges::is_sorted_until(times); early != times.end()) {
            refuse(m_times.place()
                   + QStringLiteral("time %1 (%2 s) is earlier than the one before")
                         .arg(early - times.begin())
                         .arg(*early));
        }
        const QList<float> numbers = m_values.numbers();
        const bool cubic = m_interpolation == Interpolation::Bezier;
        QList<QList<KeyFrame>> components(m_width);
        for (qsizetype component = 0; component < m_width; ++component) {
            QList<KeyFrame> &keys = components[component];
            keys.reserve(times.size());
            for (qsizetype i = 0; i < times.size(); ++i) {
                const qsizetype at =
                    i * elementsPerKey() * m_width + gltfSlot(m_path.type, component);
                KeyFrame &key = keys.emplace_back(times[i], numbers[cubic ? at + m_width : at]);
                if (cubic) {
                    key.setInTangent(numbers[at]);
                    key.setOutTangent(numbers[at + 2 * m_width]);
                }
            }
        }
        Channel channel(QLatin1String(m_path.channelName), m_path.type,
                        namedComponents(m_path.type, components));
        channel.setInterpolation(m_interpolation);
        return channel;
    }

private:
    static constexpr qsizetype MostWeights = 10'000;

    qsizetype elementsPerKey() const { return m_interpolation == Interpolation::Bezier ? 3 : 1; }

    GltfAccessor m_times;
    GltfAccessor m_values;
    const GltfPath &m_path;
    int m_node;
    Interpolation m_interpolation;
    qsizetype m_width;
};

std::vector<GltfCurve> curvesOf(GltfDocument &document, size_t index)
{
    const tinygltf::Animation &animation = document.model().animations[index];
    std::vector<GltfCurve> curves;
    QSet<std::pair<int, const GltfPath *>> seen;
    for (const tinygltf::AnimationChannel &channel : animation.channels) {
        const GltfPath *path = findGltfPath(QString::fromStdString(channel.target_path));
        if (!path || channel.target_node < 0)
            continue;
        if (seen.contains({channel.target_node, path})) {
            document.reading().warn(
                QStringLiteral("animations[%1]: dropped a second channel for the %2 of node %3")
                    .arg(index)
                    .arg(QLatin1String(path->path))
                    .arg(channel.target_node));
            continue;
        }
        seen.insert({channel.target_node, path});
        curves.emplace_back(document, animation.samplers[size_t(channel.sampler)], *path,
                            channel.target_node);
    }
    return curves;
}

} // namespace

ClipFile readGltfClips(GltfDocument &document)
{
    const tinygltf::Model &model = document.model();
    Reading &reading = document.reading();
    // All bounds and limits first, so that a refusal comes before any key is made.
    std::vector<std::vector<GltfCurve>> animations(model.animations.size());
    for (size_t i = 0; i < animations.size(); ++i)
        animations[i] = curvesOf(document, i);

    ClipFile file{{}, {}, nodesOf(document)};
    JointIndex joints(model);
    double keysDone = 0;
    for (size_t i = 0; i < animations.size(); ++i) {
        AnimationClip clip;
        clip.setName(QString::fromStdString(model.animations[i].name));
        joints.choose(model.animations[i]);
        for (const GltfCurve &curve : animations[i]) {
            Channel channel = curve.read();
            channel.setNode(file.nodes[curve.node()].channelNode);
            channel.setJointIndex(joints.of(curve.node()));
            if (channel.startTime() < 0) {
                reading.warn(describe(channel) + ": dropped the time before 0");
                channel = withoutNegativeTimes(channel);
            }
            clip.appendChannel(channel);
            keysDone += curve.keyCount();
            reading.reportProgress(keysDone / reading.keyCount());
        }
        reading.check(clip, qsizetype(i));
        file.clips.append(clip);
    }
    return file;
}

ClipFile readGltf(const QByteArray &data, Reading &reading)
{
    GltfDocument document(data, reading);
    ClipFile file = readGltfClips(document);
    if (!reading.path().isEmpty())
        file.modelPath = QDir::cleanPath(QFileInfo(reading.path()).absoluteFilePath());
    return file;
}

} // namespace ClipKit::Internal
