#include "formats/codecs.h"
#include "formats/gltf/gltfbuilder.h"
#include "formats/gltf/gltfnodes.h"
#include "formats/gltf/gltftargets.h"
#include "rig/nodefinder.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

qsizetype weightCountOf(const GltfTarget &target)
{
    return target.path->type == ChannelType::List ? target.source.components().size() : 0;
}

/// An entry of "animations" in the making.
class GltfAnimation
{
public:
    GltfAnimation(GltfBuilder &builder, QJsonObject original = {})
        : m_builder(builder), m_json(std::move(original))
    {
    }

    void add(const GltfTarget &target, int node)
    {
        const GltfSampler &sampler = target.sampler;
        const qsizetype width = std::max<qsizetype>(1, componentCount(target.path->type));
        m_channels.append(
            QJsonObject{{"sampler", m_samplers.size()},
                        {"target", QJsonObject{{"node", node}, {"path", target.path->path}}}});
        m_samplers.append(QJsonObject{{"input", m_builder.addBounded(sampler.times, 1)},
                                      {"interpolation", sampler.interpolation},
                                      {"output", m_builder.addAccessor(sampler.output, width)}});
    }

    /// Takes over the original's channels, or only those that a clip does not hold.
    void keepOriginal(bool coreChannelsToo)
    {
        const QJsonArray samplers = m_json.value(u"samplers").toArray();
        for (const auto &entry : m_json.value(u"channels").toArray()) {
            if (!coreChannelsToo && isCoreChannel(entry))
                continue;
            QJsonObject channel = entry.toObject();
            QJsonObject sampler = samplers[channel.value(u"sampler").toInt()].toObject();
            for (const QStringView part : {QStringView(u"input"), QStringView(u"output")})
                sampler.insert(part, m_builder.keepAccessor(sampler.value(part).toInt()));
            channel.insert(u"sampler", m_samplers.size());
            m_channels.append(channel);
            m_samplers.append(sampler);
        }
    }

    /// False if it has no channels, which glTF does not allow.
    bool finish(const QString &name)
    {
        if (m_channels.isEmpty())
            return false;
        if (!name.isEmpty())
            m_json.insert(u"name", name);
        m_json.insert(u"channels", m_channels);
        m_json.insert(u"samplers", m_samplers);
        m_builder.append("animations", m_json);
        return true;
    }

private:
    GltfBuilder &m_builder;
    QJsonObject m_json;
    QJsonArray m_channels;
    QJsonArray m_samplers;
};

/// A scene of nothing but the nodes that the clips name.
class NewScene
{
public:
    NewScene(GltfBuilder &builder, Writing &writing) : m_builder(builder), m_writing(writing) { }

    int nodeOf(const GltfTarget &target)
    {
        const Channel &channel = target.source;
        QString name = channel.node();
        if (channel.jointIndex() >= 0) {
            m_writing.note("dropped joint indices, for want of a model with a skin", channel);
            if (name.isEmpty())
                name = QStringLiteral("joint_%1").arg(channel.jointIndex());
        }
        if (!m_indices.contains(name)) {
            m_indices.insert(name, int(m_nodes.size()));
            m_nodes.append({name});
        }
        qsizetype &weightCount = m_nodes[m_indices[name]].weightCount;
        if (const qsizetype wanted = weightCountOf(target); wanted > 0) {
            if (weightCount > 0 && weightCount != wanted)
                refuse(describe(channel) + ": the clips disagree on its number of morph weights");
            weightCount = wanted;
        }
        return m_indices[name];
    }

    void finish()
    {
        // A clip's target is the node without a name, and names are looked up below it.
        const int subject = m_indices.value(QString(), -1);
        QJsonArray named;
        for (int i = 0; i < m_nodes.size(); ++i) {
            if (i != subject)
                named.append(i);
        }
        for (const Node &node : std::as_const(m_nodes)) {
            QJsonObject json;
            if (!node.name.isEmpty())
                json.insert(u"name", node.name);
            else if (!named.isEmpty())
                json.insert(u"children", named);
            if (node.weightCount > 0)
                json.insert(u"mesh", addMorphedPoint(node.weightCount));
            m_builder.append("nodes", json);
        }
        if (!m_nodes.isEmpty()) {
            m_builder.set(
                "scene",
                m_builder.append("scenes", {{"nodes", subject < 0 ? named : QJsonArray{subject}}}));
        }
    }

private:
    struct Node
    {
        QString name;
        qsizetype weightCount = 0;
    };

    /// Weights may only be animated on a mesh that has as many morph targets.
    int addMorphedPoint(qsizetype targetCount)
    {
        const QJsonObject origin{{"POSITION", m_builder.addBounded({0, 0, 0}, 3)}};
        QJsonArray targets;
        while (targets.size() < targetCount)
            targets.append(origin);
        const QJsonObject point{{"attributes", origin}, {"mode", 0}, {"targets", targets}};
        return m_builder.append("meshes", {{"primitives", QJsonArray{point}}});
    }

    GltfBuilder &m_builder;
    Writing &m_writing;
    QList<Node> m_nodes;
    QHash<QString, int> m_indices;
};

/// A model that clips go into, in place of its own animations.
class ExistingModel
{
public:
    ExistingModel(const QString &path, const ReadOptions &options)
        : m_reading(path, options),
          m_document(m_reading.load(path), m_reading),
          m_own(readGltfClips(m_document)),
          m_isClaimed(m_own.clips.size())
    {
    }

    GltfDocument &document() { return m_document; }

    /// The model's animation that a clip stands for, if any, and whether it is still the same.
    std::pair<QJsonObject, bool> claim(const AnimationClip &clip)
    {
        for (const bool unchanged : {true, false}) {
            for (qsizetype i = 0; i < m_own.clips.size(); ++i) {
                if (!m_isClaimed[i] && m_own.clips[i].name() == clip.name()
                    && (!unchanged || m_own.clips[i] == clip)) {
                    m_isClaimed[i] = true;
                    return {m_document.json()[u"animations"][i].toObject(), unchanged};
                }
            }
        }
        return {};
    }

    void noteUnclaimed(Writing &writing) const
    {
        for (qsizetype i = 0; i < m_own.clips.size(); ++i) {
            if (!m_isClaimed[i])
                writing.note("dropped animations of the model",
                             describeClip(m_own.clips[i].name(), i));
        }
    }

    int nodeOf(const GltfTarget &target, NodeFinder &finder, GltfBuilder &builder) const
    {
        const Channel &channel = target.source;
        const int index = valueOrRefuse(finder.find(channel), describe(channel) + ": ");
        const QJsonValue node = m_document.json()[u"nodes"][index];
        const QJsonValue mesh = m_document.json()[u"meshes"][node[u"mesh"].toInt(-1)];
        const qsizetype morphCount = mesh[u"primitives"][0][u"targets"].toArray().size();
        if (const qsizetype wanted = weightCountOf(target); wanted == 0) {
            if (node[u"matrix"].isArray())
                builder.replace("nodes", index, withoutMatrix(node.toObject()));
        } else if (wanted != morphCount) {
            refuse(describe(channel)
                   + QStringLiteral(": it has %1 weights, but the model has %2 morph targets there")
                         .arg(wanted)
                         .arg(morphCount));
        }
        return index;
    }

private:
    Reading m_reading;
    GltfDocument m_document;
    ClipFile m_own;
    QList<bool> m_isClaimed;
};

void addAnimations(const ClipFile &file, GltfBuilder &builder, ExistingModel *model,
                   Writing &writing)
{
    NewScene scene(builder, writing);
    bool wroteAny = false;
    bool hadChannels = false;
    for (qsizetype i = 0; i < file.clips.size(); ++i) {
        const AnimationClip &clip = file.clips[i];
        const auto [original, unchanged] =
            model ? model->claim(clip) : std::pair<QJsonObject, bool>();
        const bool verbatim = unchanged && !writing.options().linearOnly;
        NodeFinder finder(model ? model->document().rig() : Rig(), clip.rig());
        GltfAnimation animation(builder, original);
        QSet<std::pair<int, const GltfPath *>> taken;
        for (const GltfTarget &target :
             verbatim ? QList<GltfTarget>() : gltfTargetsOf(clip, writing)) {
            const int node = model ? model->nodeOf(target, finder, builder) : scene.nodeOf(target);
            if (taken.contains({node, target.path}))
                refuse(describe(target.source) + ": another channel animates the same glTF node");
            taken.insert({node, target.path});
            animation.add(target, node);
        }
        animation.keepOriginal(verbatim);
        writing.dropMarkers(clip);
        hadChannels = hadChannels || !clip.channels().isEmpty();
        if (animation.finish(clip.name()))
            wroteAny = true;
        else
            writing.note("dropped clips with no channel for glTF", describeClip(clip.name(), i));
    }
    if (hadChannels && !wroteAny) {
        refuse("glTF only animates Location, Rotation, Scale and Weights, so nothing would be "
               "left: it "
               + writing.warnings().first().message);
    }
    scene.finish();
}

} // namespace

QByteArray writeGltf(const ClipFile &file, ClipFormat format, Writing &writing)
{
    std::optional<ExistingModel> model;
    GltfBuilder builder;
    if (writing.options().includeModel && !file.modelPath.isEmpty()) {
        try {
            model.emplace(file.modelPath, writing.options().model);
            builder = GltfBuilder(model->document(), writing.folder());
        } catch (const Refusal &refusal) {
            refuse("the model " + QDir::toNativeSeparators(file.modelPath) + ": "
                   + refusal.message);
        }
    }
    addAnimations(file, builder, model ? &*model : nullptr, writing);
    if (model)
        model->noteUnclaimed(writing);
    return builder.finish(format);
}

} // namespace ClipKit::Internal
