#include "formats/cliprig.h"
#include "formats/codecs.h"
#include "formats/gltf/gltfanimation.h"
#include "formats/gltf/gltfscene.h"
#include "rig/nodefinder.h"

namespace ClipKit::Internal {
namespace {

/// A model that clips go into, in place of its own animations.
class ExistingModel
{
public:
    ExistingModel(const QString &path, const ReadOptions &options)
        : m_reading(path, options),
          m_document(m_reading.load(path), m_reading),
          m_own(readGltfClips(m_document))
    {
    }

    GltfDocument &document() { return m_document; }

    QList<Result<int>> nodesOf(const AnimationClip &clip) const
    {
        NodeFinder finder(m_document.rig(), clip.rig());
        QList<Result<int>> nodes;
        for (const Channel &channel : clip.channels())
            nodes.append(finder.find(channel));
        return nodes;
    }

    /// For each clip the animation that it stands for: one that is the same, or else a namesake.
    QList<GltfOriginal> originalsOf(const QList<AnimationClip> &clips, Writing &writing) const
    {
        QList<GltfOriginal> originals(clips.size());
        QList<bool> isClaimed(m_own.clips.size());
        for (const bool same : {true, false}) {
            for (qsizetype i = 0; i < clips.size(); ++i) {
                for (qsizetype own = 0; own < isClaimed.size() && originals[i].json.isEmpty();
                     ++own) {
                    if (isClaimed[own] || m_own.clips[own].name() != clips[i].name()
                        || (same ? !isSame(own, clips[i]) : m_own.unreadable.contains(own)))
                        continue;
                    isClaimed[own] = true;
                    originals[i] = {m_document.json()[u"animations"][own].toObject(),
                                    m_own.clips[own], channelsOf(own), same};
                }
            }
        }
        for (qsizetype own = 0; own < isClaimed.size(); ++own) {
            if (!isClaimed[own])
                writing.note("dropped animations of the model",
                             describeClip(m_own.clips[own].name(), own));
        }
        return originals;
    }

private:
    QList<GltfTables::Channel> channelsOf(qsizetype own) const
    {
        return m_document.tables().animations[own].channels.first(
            m_own.clips[own].channels().size());
    }

    bool isSame(qsizetype own, const AnimationClip &clip) const
    {
        if (clip.channels() != m_own.clips[own].channels()
            || float(clip.length()) != float(m_own.clips[own].length()))
            return false;
        // In another rig the same name may be another node's.
        const QList<Result<int>> nodes = nodesOf(clip);
        const QList<GltfTables::Channel> channels = channelsOf(own);
        for (qsizetype i = 0; i < nodes.size(); ++i) {
            if (nodes[i] && channels[i].property.path && *nodes[i] != channels[i].property.node)
                return false;
        }
        return true;
    }

    Reading m_reading;
    GltfDocument m_document;
    ClipFile m_own;
};

void addAnimations(const QList<AnimationClip> &clips, const QList<QList<Result<int>>> &nodes,
                   const QList<GltfOriginal> &originals, const GltfDestination &destination,
                   Writing &writing)
{
    bool wroteAny = false;
    bool hadChannels = false;
    for (qsizetype i = 0; i < clips.size(); ++i) {
        hadChannels = hadChannels || !clips[i].channels().isEmpty();
        if (addGltfAnimation(clips[i], nodes[i], originals.value(i), destination, writing))
            wroteAny = true;
        else
            writing.note("dropped clips with no channel for glTF",
                         describeClip(clips[i].name(), i));
    }
    if (hadChannels && !wroteAny) {
        refuse("glTF only animates Location, Rotation, Scale and Weights, so nothing would be "
               "left: it "
               + writing.warnings().first().message);
    }
}

QByteArray writeWithModel(const ClipFile &file, ClipFormat format, Writing &writing)
{
    std::optional<ExistingModel> model;
    std::optional<GltfBuilder> builder;
    try {
        model.emplace(file.modelPath, writing.options().model);
        builder.emplace(model->document(), writing.folder());
    } catch (const Refusal &refusal) {
        refuse("the model " + QDir::toNativeSeparators(file.modelPath) + ": " + refusal.message);
    }
    QList<QList<Result<int>>> nodes;
    for (const AnimationClip &clip : file.clips)
        nodes.append(model->nodesOf(clip));
    addAnimations(file.clips, nodes, model->originalsOf(file.clips, writing),
                  {*builder, model->document().rig(), &model->document()}, writing);
    return builder->finish(format);
}

} // namespace

QByteArray writeGltf(const ClipFile &file, ClipFormat format, Writing &writing)
{
    if (writing.options().includeModel && !file.modelPath.isEmpty())
        return writeWithModel(file, format, writing);

    const ClipRig scene = rigForWriting(file.clips, writing);
    QList<QList<Result<int>>> nodes;
    for (const QList<int> &ofClip : scene.nodes) {
        QList<Result<int>> &found = nodes.emplace_back();
        for (const int node : ofClip)
            found.append(node < 0 ? Result<int>(Diagnostics()) : Result<int>(node));
    }
    GltfBuilder builder;
    addGltfScene(scene.rig, builder);
    addAnimations(file.clips, nodes, {}, {builder, scene.rig, nullptr}, writing);
    return builder.finish(format);
}

} // namespace ClipKit::Internal
