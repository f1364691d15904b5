#include "playback/graph/mainnode.h"

namespace ClipKit::Internal {

void MainNode::fadeOut(double seconds, const Playhead &playhead)
{
    if (m_followsPlayhead)
        m_input.node->advance({.playhead = &playhead});
    startFade({seconds}, true);
    if (!outgoing())
        return;
    m_outgoing = std::exchange(m_input, {});
    layUnderOutgoing(m_scope.writer->base());
}

void MainNode::bind(const Playable &playable, Binder &binder)
{
    binder.scope = &m_scope;
    enter(binder);
    m_input.bind(playable, binder);
    setPlayed(m_input.node.get());
    m_followsPlayhead = !m_input.isMix || PartAccess::isPhased(*m_input.playable.mix);

    if (!outgoing())
        m_outgoing = {};
    m_outgoingNodes.first = qsizetype(binder.nodes.size());
    if (m_outgoing.node) {
        const qsizetype faults = binder.findings.faults.size();
        binder.scope = &m_outgoingScope;
        if (m_outgoing.bind(m_outgoing.playable, binder))
            endFade(); // its mix has been deleted
        binder.findings.faults.resize(faults);
    }
    m_outgoingNodes.second = qsizetype(binder.nodes.size());
    binder.nodes.push_back(this);
}

void MainNode::dropOutgoing(std::vector<Node *> &nodes)
{
    const auto [first, end] = std::exchange(m_outgoingNodes, {});
    nodes.erase(nodes.begin() + first, nodes.begin() + end);
    m_outgoing = {};
}

Stride MainNode::advance(const Tick &tick)
{
    Tick own = tick;
    own.playhead = m_followsPlayhead ? tick.playhead : nullptr;
    return FadeNode::advance(own);
}

} // namespace ClipKit::Internal
