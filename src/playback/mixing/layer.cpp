#include "playback/mixing/layer.h"

#include "clip/nearestname.h"
#include "playback/mixing/clipnode.h"
#include "playback/targets/loaders.h"
#include "playback/targets/scenelookup.h"
#include "rig/nodefinder.h"

namespace ClipKit::Internal {
namespace {

/// Says which channels of each clip a mask lets through, and which of its names mean nothing.
class MaskReader
{
public:
    MaskReader(const QStringList &names, const Assembly &assembly)
        : m_names(names), m_unknown(names), m_assembly(assembly)
    {
        m_unknown.removeDuplicates();
    }

    QList<bool> channelsOf(const AnimationClip &clip)
    {
        QList<bool> passes(clip.channels().size(), m_names.isEmpty());
        if (m_names.isEmpty() || passes.isEmpty())
            return passes;
        const NodeTree tree = treeFor(clip);
        NodeFinder finder(tree, clip.rig());
        QList<bool> isInside(tree.nodes.size());
        for (const QString &name : m_names) {
            if (const Result<int> node = finder.find(name)) {
                isInside[*node] = true;
                m_unknown.removeAll(name);
            }
        }
        for (const int node : tree.order) {
            isInside[node] = isInside[node] || isInside.value(tree.nodes[node].parent);
            if (!tree.nodes[node].name.isEmpty())
                m_candidates.append(tree.nodes[node].name);
        }
        for (qsizetype i = 0; i < passes.size(); ++i) {
            const Channel &channel = clip.channels()[i];
            const Result<int> node = finder.find(channel);
            passes[i] = m_names.contains(channel.name()) || (node && isInside[*node]);
            m_unknown.removeAll(channel.name());
            m_candidates.append(channel.name());
        }
        return passes;
    }

    QStringList faults() const
    {
        QStringList messages;
        for (const QString &name : m_candidates.isEmpty() ? QStringList() : m_unknown) {
            messages.append(QStringLiteral("mask: there is no one node or channel \"%1\"").arg(name)
                            + suggestion(name, m_candidates));
        }
        return messages;
    }

private:
    /// The clip's own rig has the names that the objects of an imported scene lack.
    NodeTree treeFor(const AnimationClip &clip) const
    {
        const Rig &rig = m_assembly.sink.rig().isNull() ? clip.rig() : m_assembly.sink.rig();
        return rig.isNull() && m_assembly.target ? Scene(m_assembly.target).tree
                                                 : NodeTree::of(rig);
    }

    const QStringList &m_names;
    QStringList m_unknown;
    QStringList m_candidates;
    const Assembly &m_assembly;
};

} // namespace

void Layer::bind(Assembly &assembly)
{
    using Reference = Assembly::Reference;
    if (!m_isPlayersOwn)
        assembly.follow(*m_part);
    // Frames that hold differences cannot be taken for values.
    if (std::exchange(m_isAdditive, m_part->isAdditive()) != m_isAdditive && m_voice.isMix)
        m_voice = {};
    assembly.claim = Sink::Claim::Layer;
    assembly.owner = m_isPlayersOwn ? nullptr : m_part;
    assembly.reference = !m_isAdditive                          ? Reference::None
        : m_part->additiveReference() == ClipPlayer::FirstFrame ? Reference::FirstFrame
                                                                : Reference::Identity;
    m_clips.first = assembly.clips.size();
    m_voice.bind(PartAccess::playableOf(*m_part), assembly);
    m_voice.node->setLoops(m_part->loops());
    m_clips.second = assembly.clips.size();
}

void Layer::prepare(Assembly &assembly)
{
    assembly.readsEachFrame(*this);
    assembly.readsEachFrame(*m_part);
    const Frame &rest = *assembly.sink.rest();
    Mask mask{Floats(rest.turns.size() / 4), Floats(rest.numbers.size())};
    const QStringList names = m_part->mask();
    const bool mayMultiply = m_isAdditive && m_part->additiveReference() == ClipPlayer::Identity;
    MaskReader reader(names, assembly);
    for (size_t i = m_clips.first; i < m_clips.second; ++i) {
        const ClipNode &clip = *assembly.clips[i];
        const QList<bool> passes = reader.channelsOf(clip.outline());
        for (const auto &[channel, place] : clip.reach()) {
            if (passes[channel] && place.isTurn)
                mask.turns[place.index / 4] = 1;
            else if (passes[channel])
                mask.numbers[place.index] =
                    mayMultiply && multiplies(clip.outline().channels()[channel]) ? -1 : 1;
        }
    }
    m_mask = sharedMask(std::move(mask));
    if (std::ranges::none_of(assembly.findings.loaders, isLoading)) {
        for (const QString &fault : reader.faults())
            assembly.warn(m_part, fault);
    }
}

void Layer::seek(double seconds)
{
    advance({});
    m_voice.node->seek(seconds);
}

void Layer::advance(Step step)
{
    const double weight = m_isAdditive ? m_part->weight() : std::clamp(m_part->weight(), 0.0, 1.0);
    const double earlier = std::exchange(m_weight, weight);
    if (!m_isPlayersOwn && weight == 0)
        return;
    if (!m_isPlayersOwn && earlier == 0)
        m_voice.node->restart(Playhead::directionOf(step.seconds));
    step.isHeard = !m_isPlayersOwn;
    step.counts = false;
    step.playhead = nullptr;
    m_voice.advance(step);
}

void Layer::applyTo(Frame &frame)
{
    if (m_weight == 0)
        return;
    const ScratchFrame own;
    m_voice.node->evaluate(*own);
    if (m_isAdditive)
        addTo(frame, *own);
    else
        blendInto(frame, *own, m_weight, m_mask.get());
}

void Layer::addTo(Frame &frame, const Frame &change) const
{
    for (size_t i = 0; i < frame.turns.size(); i += 4) {
        if (m_mask->turns[i / 4] == 0)
            continue;
        const Rotation turn = rotationAt(&change.turns[i]).alignedTo({});
        storeRotation((rotationAt(&frame.turns[i]) * (m_weight == 1 ? turn : turn.power(m_weight)))
                          .normalized(),
                      &frame.turns[i]);
    }
    for (size_t i = 0; i < frame.numbers.size(); ++i) {
        const float mask = m_mask->numbers[i];
        frame.numbers[i] +=
            float(m_weight) * change.numbers[i] * (mask < 0 ? frame.numbers[i] : mask);
    }
}

} // namespace ClipKit::Internal
