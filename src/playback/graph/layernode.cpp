#include "playback/graph/layernode.h"

#include "clip/nearestname.h"
#include "playback/graph/clipnode.h"
#include "playback/sampling/interned.h"
#include "playback/targets/loaders.h"
#include "playback/targets/scenelookup.h"
#include "rig/nodefinder.h"

namespace ClipKit::Internal {
namespace {

/// Says which channels of each clip a mask lets through, and which of its names mean nothing.
class MaskReader
{
public:
    MaskReader(const QStringList &names, const Binder &binder)
        : m_names(names), m_unknown(names), m_binder(binder)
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
        const Rig &rig = m_binder.writer.rig().isNull() ? clip.rig() : m_binder.writer.rig();
        return rig.isNull() && m_binder.target ? Scene(m_binder.target).tree : NodeTree::of(rig);
    }

    const QStringList &m_names;
    QStringList m_unknown;
    QStringList m_candidates;
    const Binder &m_binder;
};

} // namespace

void LayerNode::bindOver(Node *under, Binder &binder)
{
    using Reference = Scope::Reference;
    const Reference reference = !m_part->isAdditive()           ? Reference::None
        : m_part->additiveReference() == ClipPlayer::FirstFrame ? Reference::FirstFrame
                                                                : Reference::Identity;
    // Frames that hold differences cannot be taken for values.
    if ((reference == Reference::None) != (m_scope.reference == Reference::None) && m_input.isMix)
        m_input = {};
    m_scope = {&binder.writer, Writer::Layer, reference, under};
    binder.scope = &m_scope;

    const size_t firstClip = binder.clips.size();
    const size_t firstNode = binder.nodes.size();
    binder.bind(m_input, m_part);

    // Before its own nodes, which need its mask to finish.
    binder.nodes.insert(binder.nodes.begin() + qsizetype(firstNode), this);
    readValues();

    const QStringList names = m_part->mask();
    MaskReader reader(names, binder);
    for (const ClipNode *clip : std::span(binder.clips).subspan(firstClip)) {
        const QList<bool> passes = reader.channelsOf(clip->outline());
        for (const Route::Reach &place : clip->reach()) {
            if (!passes[place.channel])
                continue;
            binder.writer.cover(place, Writer::Layer);
            const bool isFactor = reference == Reference::Identity && !place.isTurn
                && multiplies(clip->outline().channels()[place.channel]);
            m_shares.emplace_back(place.first, isFactor ? -1 : 1);
        }
    }
    binder.writer.needBase();
    if (std::ranges::none_of(binder.findings.loaders, isLoading)) {
        for (const QString &fault : reader.faults())
            binder.warn(m_part, fault);
    }
}

void LayerNode::finishBinding(Binder &binder)
{
    const Layout &layout = binder.writer.layout();
    Frame mask(layout.size());
    for (const auto &[index, share] : std::exchange(m_shares, {}))
        mask[layout.maskIndex(index)] = share;
    // One copy for all the players that have it.
    const size_t hash = qHashBits(mask.data(), mask.size() * sizeof(float));
    m_scope.mask = interned(std::move(mask), hash);
}

void LayerNode::readValues()
{
    const auto weight =
        float(m_part->isAdditive() ? m_part->weight() : std::clamp(m_part->weight(), 0.0, 1.0));
    const bool hasLeftZero = std::exchange(m_starts, m_part->m_starts) != m_part->m_starts;
    m_runsFreely = m_part->m_runsFreely;
    m_isOneShot = m_part->m_plays != 0;
    m_mustRestart =
        !m_runsFreely && (m_mustRestart || hasLeftZero || (m_weight == 0 && !m_isOneShot));
    m_peak = weight == 0 ? 1 : weight;
    if (!m_isOneShot)
        m_level = weight == 0 ? 0 : 1;
    m_weight = m_isOneShot ? float(m_level) * m_peak : weight;
    m_input.node->setLoops(m_isOneShot ? 1 : m_part->loops());
    m_input.node->rate = m_part->playbackRate();
}

void LayerNode::seek(double seconds)
{
    advanceOwn({});
    if (!m_isOneShot)
        m_input.node->seek(seconds * m_input.node->rate);
}

Stride LayerNode::advance(const Tick &tick)
{
    const Stride stride = m_scope.under->advance(tick);
    advanceOwn(tick);
    return stride;
}

void LayerNode::advanceOwn(Tick tick)
{
    Node &input = *m_input.node;
    if (m_weight == 0 && !m_runsFreely && !(m_isOneShot && (m_mustRestart || !m_hasFinished)))
        return;
    if (std::exchange(m_mustRestart, false)) {
        input.restart(
            Playhead::directionOf(tick.seconds == 0 ? input.rate : tick.seconds * input.rate));
        m_hasFinished = false;
    }
    tick.seconds *= input.rate;
    tick.isHeard = !m_runsFreely;
    tick.counts = false;
    tick.playhead = nullptr;
    input.advance(tick);
    if (m_isOneShot)
        fadeOneShot(tick);
    if (tick.events && input.hasEnded() && (!m_isOneShot || m_level == 0)
        && !std::exchange(m_hasFinished, true))
        tick.events->push_back({.layer = m_part});
}

/// It is out just as its clip ends. What has no cycle fades out after its end.
void LayerNode::fadeOneShot(const Tick &tick)
{
    const Node &input = *m_input.node;
    const double step = m_part->fade() > 0 ? tick.realSeconds / m_part->fade() : 1;
    m_level = std::clamp(m_level + (input.hasEnded() ? -step : step), 0.0, 1.0);
    if (input.cycle() > 0 && tick.seconds != 0 && step > 0 && m_part->fade() > 0) {
        const double left = input.cycle() * (tick.seconds > 0 ? 1 - input.phase() : input.phase());
        m_level = input.hasEnded() ? 0 : std::min(m_level, step * left / std::abs(tick.seconds));
    }
    m_weight = float(m_level) * m_peak;
}

void LayerNode::list(StepList &steps, float *frame, const float *below)
{
    m_scope.under->list(steps, frame, below);
    if (m_weight == 0)
        return;
    float *own = steps.borrow();
    m_input.node->list(steps, own, frame);
    if (m_scope.reference == Scope::Reference::None)
        steps.add(Steps::Blend{frame, own, m_weight, m_scope.mask->data()});
    else
        steps.add(Steps::Add{frame, own, m_weight, m_scope.mask->data()});
    steps.giveBack();
}

} // namespace ClipKit::Internal
