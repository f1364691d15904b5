#include "playback/graph/binder.h"
#include "playback/mixes/mixpair.h"

#include <QtCore/QScopedValueRollback>

namespace ClipKit::Internal {

namespace {

/// Plays a MixPair. The time of its player's playhead is the phase of all its clips.
class PairNode final : public Node
{
public:
    explicit PairNode(MixPair &pair) : m_pair(pair), m_adds(pair.adds()) { }

    void bind(const Playable & /*playable*/, Binder &binder) override
    {
        binder.bind(m_inputs[0], &m_pair.input(0));
        m_secondScope = *binder.scope;
        if (m_adds)
            m_secondScope.reference = Scope::Reference::Zero;
        const QScopedValueRollback<const Scope *> scope(binder.scope, &m_secondScope);
        binder.bind(m_inputs[1], &m_pair.input(1));
        readValues();
    }

    void readValues() override { m_factor = m_pair.factor(); }

    Stride advance(const Tick &tick) override
    {
        for (const Input &input : m_inputs) {
            if (input.isMix)
                input.node->advance(tick);
            else if (tick.playhead)
                input.node->seek(tick.playhead->time() * input.node->cycle());
        }
        return {};
    }

    void list(StepList &steps, float *frame, const float *below) override
    {
        m_inputs[0].node->list(steps, frame, below);
        if (m_factor == 0)
            return;
        float *second = steps.borrow();
        m_inputs[1].node->list(steps, second, below);
        if (m_adds)
            steps.add(Steps::Add{frame, second, m_factor});
        else
            steps.add(Steps::Blend{frame, second, m_factor});
        steps.giveBack();
    }

    void visitInputs(const Visitor &visit) const override
    {
        visit(m_inputs[0], {nullptr, m_adds ? 1.0 : 1 - m_factor});
        visit(m_inputs[1], {nullptr, m_factor});
    }

private:
    MixPair &m_pair;
    bool m_adds;
    float m_factor = 0;
    std::array<Input, 2> m_inputs;
    Scope m_secondScope;
};

} // namespace

std::unique_ptr<Node> MixPair::createNode()
{
    return std::make_unique<PairNode>(*this);
}

} // namespace ClipKit::Internal
