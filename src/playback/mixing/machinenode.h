#pragma once

#include "playback/mixes/clipstatemachine.h"
#include "playback/mixing/fade.h"

namespace ClipKit::Internal {

/// Plays a ClipStateMachine: the machine says which state is current, and this fades to it.
class MachineNode final : public MixNode
{
public:
    explicit MachineNode(ClipStateMachine &machine) : m_machine(machine) { }

    void bind(const Playable &playable, Assembly &assembly) override;
    void restart(Playhead::Direction direction) override;
    void setLoops(int loops) override;
    bool hasEnded() const override { return m_current->voice.node->hasEnded(); }
    Stride advance(const Step &step) override;
    double cycle() override { return 0; }
    double phase() override { return m_current->voice.node->phase(); }
    void setPhase(double phase) override { m_current->voice.node->setPhase(phase); }
    void evaluate(Frame &frame) override { m_fade.evaluate(m_current->voice, frame); }

    /// Lets the machine tell of the end of a run.
    static void report(const MixEvent &event);

private:
    struct State
    {
        /// Null for the one that plays while the machine has no states.
        QPointer<ClipState> part;
        Voice voice = {};
    };
    struct Transition
    {
        const ClipTransition *part;
        QStringList from;
        QStringList to;
    };

    void bindTransitions(Assembly &assembly);
    State &wantedState() const;
    int loopsOf(const State &state) const;
    const ClipTransition *transitionTo(const State &next) const;
    void enter(State &state, double direction);
    void changeTo(State &next, const Step &step);

    ClipStateMachine &m_machine;
    std::vector<std::unique_ptr<State>> m_states;
    std::vector<Transition> m_transitions;
    State *m_current = nullptr;
    quint64 m_run = 0;
    bool m_hasReported = false;
    /// What an outer machine or layer allows an endless state.
    int m_loops = -1;
    Fade m_fade;
};

} // namespace ClipKit::Internal
