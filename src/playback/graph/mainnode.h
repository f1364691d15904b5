#pragma once

#include "playback/graph/fadenode.h"

namespace ClipKit::Internal {

/// Plays a player's `clip`, and the one before it for as long as that fades out.
class MainNode final : public FadeNode
{
public:
    explicit MainNode(Writer &writer) : m_scope{&writer}, m_outgoingScope{&writer, Writer::Nobody}
    {
    }

    const Scope &scope() const { return m_scope; }
    const Input &input() const { return m_input; }

    /// Comes before bind() with the next clip. The playhead is the one that it has been following.
    void fadeOut(double seconds, const Playhead &playhead);
    /// Lets go of a clip that has faded out, and takes its nodes off the binder's list.
    void dropOutgoing(std::vector<Node *> &nodes);

    void bind(const Playable &playable, Binder &binder) override;
    Stride advance(const Tick &tick) override;
    void seek(double seconds) override { m_input.node->seek(seconds); }
    void visitInputs(const Visitor &visit) const override
    {
        visit(m_input, {nullptr, shareOf(m_input.node.get())});
        if (outgoing() && m_outgoing.node)
            visit(m_outgoing, {nullptr, shareOf(outgoing())});
    }

    void addTo(Footprint &footprint) const override
    {
        FadeNode::addTo(footprint);
        footprint.add(m_followsPlayhead);
    }

private:
    bool m_followsPlayhead = true;
    Input m_input;
    Input m_outgoing;
    /// Where its nodes are in that list.
    std::pair<qsizetype, qsizetype> m_outgoingNodes;
    Scope m_scope;
    Scope m_outgoingScope;
};

} // namespace ClipKit::Internal
