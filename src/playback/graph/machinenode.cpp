#include "playback/graph/machinenode.h"

#include "clip/validation.h"

#include <QtCore/QSet>

namespace ClipKit::Internal {
namespace {

QStringList stateNamesIn(const QString &list)
{
    QStringList names;
    for (const QString &name : list.split(u','))
        names.append(name.trimmed());
    return names;
}

/// 2 by name, 1 by the wildcard, and else 0.
int closenessOf(const QStringList &names, const ClipState *state)
{
    return state && names.contains(state->name()) ? 2 : names.contains(u"*") ? 1 : 0;
}

} // namespace

/// What is about to go is frozen while it can still be worked out.
void MachineNode::prepareToBind()
{
    for (const auto &state : m_states) {
        if (!m_guarded || (state.get() != m_current && state->input.node.get() != outgoing()))
            continue;
        const bool goes = state->part
            ? !m_machine.m_states.contains(state->part)
                || state->input.isReplacedBy(PartAccess::playableOf(*state->part))
            : !m_machine.states().isEmpty() || state->input.playable.serial != 0;
        if (goes) {
            startFade({m_machine.fade()}, false);
            return;
        }
    }
}

void MachineNode::bind(const Playable & /*playable*/, Binder &binder)
{
    enter(binder);
    QList<ClipState *> parts = m_machine.states();
    if (parts.isEmpty())
        parts.append(nullptr);

    std::vector<std::unique_ptr<State>> earlier = std::exchange(m_states, {});
    QHash<const ClipState *, std::unique_ptr<State> *> known;
    for (std::unique_ptr<State> &state : earlier)
        known.insert(state->part, &state);
    const State *const current = std::exchange(m_current, nullptr);
    QSet<QString> names;
    bool keepsOutgoing = false;
    for (ClipState *part : std::as_const(parts)) {
        std::unique_ptr<State> *found = part ? known.take(part) : nullptr;
        State &state = *m_states.emplace_back(found ? std::move(*found)
                                                    : std::make_unique<State>(State{part}));
        if (part && !part->name().isEmpty() && names.contains(part->name()))
            binder.warn(part,
                        QStringLiteral("an earlier state is called \"%1\" too").arg(part->name()));
        names.insert(part ? part->name() : QString());
        if (binder.bind(state.input, part))
            continue;
        m_current = &state == current ? &state : m_current;
        keepsOutgoing = keepsOutgoing || state.input.node.get() == outgoing();
    }
    if (outgoing() && !keepsOutgoing)
        endFade();

    bindTransitions(binder, names);
    for (ClipState *part : std::as_const(parts)) {
        if (part && !part->next().isEmpty() && !names.contains(part->next()))
            binder.warn(part, "next: " + m_machine.faultOfName(part->next()));
    }
    if (const QString fault = m_machine.faultOfName(m_machine.m_wanted); !fault.isEmpty())
        binder.warn(&m_machine, fault);
    if (m_current)
        m_current->input.node->setLoops(loopsOf(*m_current));
    else
        enterState(wantedState(), 1);
}

void MachineNode::bindTransitions(Binder &binder, const QSet<QString> &names)
{
    m_transitions.clear();
    setNeeds(Needs::Freezing);
    for (ClipTransition *part : m_machine.transitions()) {
        binder.follow(*part);
        if (const QString fault = faultOf(part->easing()); !fault.isEmpty()) {
            binder.warn(part, fault + "; the transition is left out");
            continue;
        }
        const Transition &transition = m_transitions.emplace_back(
            Transition{part, stateNamesIn(part->from()), stateNamesIn(part->to())});
        for (const QString &name : transition.from + transition.to) {
            if (name != u"*" && !name.isEmpty() && !names.contains(name))
                binder.warn(part, m_machine.faultOfName(name));
        }
        if (part->mode() == ClipTransition::Inertial)
            setNeeds(Needs::Velocity);
    }
}

MachineNode::State &MachineNode::wantedState() const
{
    for (const auto &state : m_states) {
        if (state->part == m_machine.m_current)
            return *state;
    }
    return *m_states.front();
}

int MachineNode::loopsOf(const State &state) const
{
    const int own = state.part ? state.part->loops() : -1;
    const bool isFollowed =
        state.part && !state.part->next().isEmpty() && state.part->next() != state.part->name();
    return own >= 0 ? own : m_run != 0 || isFollowed ? 1 : m_loops;
}

void MachineNode::setLoops(int loops)
{
    m_loops = loops;
    m_current->input.node->setLoops(loopsOf(*m_current));
}

const ClipTransition *MachineNode::transitionTo(const State &next) const
{
    const ClipTransition *closest = nullptr;
    int best = 0;
    for (const Transition &transition : m_transitions) {
        const int closeness =
            closenessOf(transition.from, m_current->part) * closenessOf(transition.to, next.part);
        if (closeness > best) {
            best = closeness;
            closest = transition.part;
        }
    }
    return closest;
}

void MachineNode::enterState(State &state, double direction)
{
    m_current = &state;
    setPlayed(state.input.node.get());
    m_run = m_machine.m_run;
    m_hasReported = false;
    state.input.node->setLoops(loopsOf(state));
    state.input.node->restart(
        Playhead::directionOf(direction * (state.part ? state.part->playbackRate() : 1)));
}

void MachineNode::restart(Playhead::Direction direction)
{
    endFade();
    enterState(wantedState(), direction == Playhead::Direction::Forward ? 1 : -1);
}

void MachineNode::changeTo(State &next, const Tick &tick)
{
    Style style{m_machine.fade()};
    const ClipTransition *transition = transitionTo(next);
    if (transition) {
        style = {transition->duration() < 0 ? style.seconds : transition->duration(),
                 transition->m_easing, transition->mode() == ClipTransition::Inertial};
    }
    const double phase = this->phase();
    startFade(style, &next != m_current);
    enterState(next, tick.seconds);
    if (transition && transition->isSynchronized())
        setPhase(phase);
}

Stride MachineNode::advance(const Tick &tick)
{
    if (m_current->part != m_machine.m_current || m_run != m_machine.m_run)
        changeTo(wantedState(), tick);
    m_current->input.node->rate = m_current->part ? m_current->part->playbackRate() : 1;
    const Stride stride = FadeNode::advance(tick);
    if (tick.events && m_current->part && hasEnded() && !std::exchange(m_hasReported, true))
        tick.events->push_back({{}, &m_machine, m_current->part, m_run});
    return stride;
}

void MachineNode::report(const MixEvent &event)
{
    if (event.machine && event.state)
        event.machine->finishRun(event.state, event.run);
}

} // namespace ClipKit::Internal
