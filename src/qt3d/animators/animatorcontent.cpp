#include "qt3d/animators/animatorcontent.h"

#include "qt3d/blendtree.h"
#include "qt3d/clipmappings.h"

#include <Qt3DAnimation/QAdditiveClipBlend>
#include <Qt3DAnimation/QLerpClipBlend>
#include <Qt3DCore/QEntity>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

namespace {

// A node that is used twice is played twice, so a small tree may stand for a huge one.
constexpr int MostBlendNodes = 4096;
constexpr qsizetype DeepestBlendTree = 60;

} // namespace

AnimatorContent::AnimatorContent(QAbstractClipAnimator *animator,
                                 const std::optional<QPointer<QObject>> &target, Listener listener)
    : m_listener(std::move(listener)),
      m_watch(animator, m_listener.outdated),
      m_mapper(mapperOf(animator))
{
    ClipMappings *generated = ClipMappings::of(m_mapper);
    if (generated)
        generated->serve(animator);
    m_watch.add(generated, &ClipMappings::changed);
    m_watch.add(animator, &Qt3DCore::QComponent::addedToEntity,
                &Qt3DCore::QComponent::removedFromEntity, &Qt3DCore::QNode::parentChanged);
    Qt3DCore::QNode *source = sourceOf(animator);
    watchSource(source, m_watch);

    const QList<Qt3DCore::QEntity *> entities = entitiesOf(animator);
    m_target = generated ? generated->target() : target.value_or(entities.value(0)).data();
    if (m_mapper) {
        m_mappings = m_mapper->mappings();
        m_reader.emplace(m_mapper, ClipContents::ofAll(clipsOf(source))->clip, animator, m_watch);
    } else if (!target && entities.size() > 1
               && ClipContents::ofAll(clipsOf(source))->needsTarget()) {
        m_warnings.append(ClipMappings::warningOfSharing());
    }
    QList<const QObject *> path;
    m_root = read(source, path);
}

AnimatorContent::Branch AnimatorContent::read(Qt3DCore::QNode *node, QList<const QObject *> &path)
{
    if (!node || path.contains(node))
        return {};
    if (++m_nodesRead > MostBlendNodes || path.size() > DeepestBlendTree) {
        m_warnings.append(Diagnostic::warning(
            QStringLiteral("a blend tree may have %1 nodes, %2 deep; the others are left out")
                .arg(MostBlendNodes)
                .arg(DeepestBlendTree)));
        return {};
    }
    if (auto *clip = qobject_cast<QAbstractAnimationClip *>(node))
        return m_clips.contains(clip) ? m_clips.value(clip) : *m_clips.insert(clip, readClip(clip));

    const QList<Qt3DCore::QNode *> nodes = inputsOf(node);
    path.append(node);
    const std::array inputs{read(nodes.value(0), path), read(nodes.value(1), path)};
    path.removeLast();
    if (inputs[0].isNull() || inputs[1].isNull())
        return inputs[inputs[0].isNull() ? 1 : 0];

    const auto *sum = qobject_cast<QAdditiveClipBlend *>(node);
    auto *pair = new MixPair(sum != nullptr, nullptr);
    m_blends.push_back({std::unique_ptr<MixPair>(pair), inputs});
    pair->setWarner(m_listener.warn);
    for (size_t i = 0; i < 2; ++i) {
        if (const Playable &input = inputs[i].playable; input.mix)
            pair->input(i).setClip(input.mix);
        else
            pair->input(i).setClip(input.clip, input.targets);
    }
    const auto follow = [this, pair](const auto *blend, auto factor, auto changed) {
        pair->setFactor((blend->*factor)());
        QObject::connect(blend, changed, pair, [this, pair](float value) {
            pair->setFactor(value);
            std::function(m_listener.reweighted)(); // which may delete this
        });
    };
    if (sum)
        follow(sum, &QAdditiveClipBlend::additiveFactor,
               &QAdditiveClipBlend::additiveFactorChanged);
    else
        follow(qobject_cast<QLerpClipBlend *>(node), &QLerpClipBlend::blendFactor,
               &QLerpClipBlend::blendFactorChanged);
    return {{.mix = pair}, int(m_blends.size()) - 1};
}

AnimatorContent::Branch AnimatorContent::readClip(QAbstractAnimationClip *clip)
{
    ClipNotes &notes = ClipNotes::of(clip);
    if (!notes.contents())
        m_warnings.append(Diagnostic::warning(notes.contents().errorString()));
    if (!notes.isPlayable())
        return {};
    const ClipContents mapped =
        m_reader ? m_reader->map(*notes.contents(), m_warnings) : *notes.contents();
    const Result<CompiledClip> compiled = mapped.clip == notes.contents()->clip
        ? notes.compiled()
        : CompiledClip::compile(mapped.clip);
    if (!compiled)
        m_warnings.append(Diagnostic::warning(compiled.errorString()));
    return {{*compiled, mapped.ownTargets}};
}

double AnimatorContent::durationOf(const Branch &branch) const
{
    constexpr double Shortest = 1e-4;
    if (branch.blend < 0)
        return std::max(branch.playable.clip.length(), Shortest);
    const auto &[pair, inputs] = m_blends[size_t(branch.blend)];
    const double first = durationOf(inputs[0]);
    return pair->adds()
        ? first
        : std::max(std::lerp(first, durationOf(inputs[1]), double(pair->factor())), Shortest);
}

} // namespace ClipKit::Internal
