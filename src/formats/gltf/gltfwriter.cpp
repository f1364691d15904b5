#include "formats/cliprig.h"
#include "formats/codecs.h"
#include "formats/gltf/gltfanimation.h"
#include "formats/gltf/gltfscene.h"
#include "formats/gltf/vrmmotion.h"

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
        const QList<Result<int>> nodes = nodesIn(m_document.rig(), clip);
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

/// A glTF file that is only called .vrm is of no use to what reads avatars.
void checkAvatar(const QJsonObject &model, const Writing &writing)
{
    const QJsonObject extensions = model[u"extensions"].toObject();
    if (writing.path().endsWith(u".vrm", Qt::CaseInsensitive) && !extensions.contains(u"VRM")
        && !extensions.contains(u"VRMC_vrm"))
        refuse("a .vrm file needs an avatar as its model; write .vrma for the motion alone");
}

[[noreturn]] void refuseModel(const ClipFile &file, const Refusal &refusal)
{
    refuse("the model " + QDir::toNativeSeparators(file.modelPath) + ": " + refusal.message);
}

QByteArray writeWithModel(const ClipFile &file, ClipFormat format, Writing &writing)
{
    std::optional<ExistingModel> model;
    std::optional<GltfBuilder> builder;
    try {
        model.emplace(file.modelPath, writing.options().model);
        builder.emplace(model->document(), writing.folder());
    } catch (const Refusal &refusal) {
        refuseModel(file, refusal);
    }
    checkAvatar(model->document().json(), writing);
    QList<QList<Result<int>>> nodes;
    for (const AnimationClip &clip : file.clips)
        nodes.append(nodesIn(model->document().rig(), clip));
    addAnimations(
        file.clips, nodes, model->originalsOf(file.clips, writing),
        {*builder, model->document().rig(), &model->document(), model->document().tables().face},
        writing);
    return builder->finish(format, writing.origin());
}

} // namespace

QByteArray writeGltf(const ClipFile &file, ClipFormat format, Writing &writing)
{
    if (writing.options().includeModel && !file.modelPath.isEmpty())
        return writeWithModel(file, format, writing);

    checkAvatar({}, writing);
    const ClipRig scene = rigForWriting(file.clips, writing);
    QList<QList<Result<int>>> nodes;
    for (const QList<int> &ofClip : scene.nodes) {
        QList<Result<int>> &found = nodes.emplace_back();
        for (const int node : ofClip)
            found.append(node < 0 ? Result<int>(Diagnostics()) : Result<int>(node));
    }
    GltfBuilder builder;
    addGltfScene(scene.rig, builder);
    if (!scene.rig.parts().humanoid.isEmpty())
        builder.set("extras", humanoidExtrasOf(scene.rig.parts().humanoid));
    addAnimations(file.clips, nodes, {}, {builder, scene.rig, nullptr}, writing);
    return builder.finish(format, writing.origin());
}

QByteArray writeVrma(const ClipFile &file, Writing &writing)
{
    Rig model;
    VrmFace face;
    try {
        if (writing.options().includeModel && !file.modelPath.isEmpty()) {
            Reading reading(file.modelPath, writing.options().model);
            const GltfDocument document(reading.load(file.modelPath), reading);
            model = document.rig();
            face = document.tables().face;
        }
    } catch (const Refusal &refusal) {
        refuseModel(file, refusal);
    }
    VrmMotion motion = vrmMotionOf(file.clips, model, writing);
    motion.face.eyes = face.eyes;

    GltfBuilder builder;
    addGltfScene(motion.rig, builder);
    builder.set("extensions",
                QJsonObject{{"VRMC_vrm_animation",
                             vrmAnimationJsonOf(motion.rig.parts().humanoid, motion.face)}});
    builder.useExtension("VRMC_vrm_animation");
    QList<QList<Result<int>>> nodes;
    for (const AnimationClip &clip : std::as_const(motion.clips))
        nodes.append(nodesIn(motion.rig, clip));
    addAnimations(motion.clips, nodes, {}, {builder, motion.rig, nullptr, motion.face, true},
                  writing);
    if (builder.list("animations").size() > 1)
        writing.note("many players take only the first animation of a .vrma file");
    return builder.finish(ClipFormat::Glb, writing.origin());
}

} // namespace ClipKit::Internal
