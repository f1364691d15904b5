#pragma once

#include "playback/graph/fadenode.h"
#include "playback/mixes/clipstatemachine.h"

namespace ClipKit::Internal {

/// Plays a ClipStateMachine: the machine says which state is current, and this fades to it.
class MachineNode final : public FadeNode
{
public:
    explicit MachineNode(ClipStateMachine &machine) : m_machine(machine) { }

    void prepareToBind() override;
    void bind(const Playable &playable, Binder &binder) override;
    void restart(Playhead::Direction direction) override;
    void setLoops(int loops) override;
    Stride advance(const Tick &tick) override;
    void visitInputs(const Visitor &visit) const override
    {
        for (const auto &state : m_states)
            visit(state->input, {state->part.data(), shareOf(state->input.node.get())});
    }

    /// Lets the machine tell of the end of a run.
    static void report(const MixEvent &event);

private:
    struct State
    {
        /// Null for the one that plays while the machine has no states.
        QPointer<ClipState> part;
        Input input = {};
    };
    struct Transition
    {
        const ClipTransition *part;
        QStringList from;
        QStringList to;
    };

    void bindTransitions(Binder &binder, const QSet<QString> &names);
    State &wantedState() const;
    int loopsOf(const State &state) const;
    const ClipTransition *transitionTo(const State &next) const;
    void enterState(State &state, double direction);
    void changeTo(State &next, const Tick &tick);

    ClipStateMachine &m_machine;
    /// Only prepareToBind() may come after it has been deleted.
    QPointer<ClipStateMachine> m_guarded = &m_machine;
    std::vector<std::unique_ptr<State>> m_states;
    std::vector<Transition> m_transitions;
    State *m_current = nullptr;
    quint64 m_run = 0;
    bool m_hasReported = false;
    /// What an outer machine or layer allows an endless state.
    int m_loops = -1;
};

} // namespace ClipKit::Internal
