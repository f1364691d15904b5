#include "playback/mixing/machinenode.h"

#include "clip/validation.h"
#include "playback/mixing/assembly.h"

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

void MachineNode::bind(const Playable & /*playable*/, Assembly &assembly)
{
    if (assembly.hasNewLayout)
        m_fade.forget();
    QList<ClipState *> parts = m_machine.states();
    if (parts.isEmpty())
        parts.append(nullptr);
    const auto playableOf = [](const ClipState *part) {
        return part ? PartAccess::playableOf(*part) : Playable();
    };

    // What is about to go is frozen while it can still be evaluated.
    for (const auto &state : m_states) {
        const bool isShown = state.get() == m_current || m_fade.isPlaying(state->voice);
        const bool goes =
            !parts.contains(state->part) || state->voice.isReplacedBy(playableOf(state->part));
        if (isShown && goes && !assembly.hasNewLayout) {
            m_fade.start({m_machine.fade()}, m_current->voice, false);
            break;
        }
    }

    std::vector<std::unique_ptr<State>> earlier = std::exchange(m_states, {});
    const State *const current = std::exchange(m_current, nullptr);
    MixPart *const owner = assembly.owner;
    for (ClipState *part : std::as_const(parts)) {
        const auto found = std::ranges::find_if(
            earlier, [part](const auto &state) { return state && part && state->part == part; });
        State &state = *m_states.emplace_back(
            found == earlier.end() ? std::make_unique<State>(State{part}) : std::move(*found));
        if (part)
            assembly.follow(*part);
        if (part && !part->name().isEmpty() && m_machine.stateNamed(part->name()) != part)
            assembly.warn(
                part, QStringLiteral("an earlier state is called \"%1\" too").arg(part->name()));
        assembly.owner = part;
        if (!state.voice.bind(playableOf(part), assembly) && &state == current)
            m_current = &state;
    }
    assembly.owner = owner;
    if (std::ranges::any_of(
            earlier, [this](const auto &gone) { return gone && m_fade.isPlaying(gone->voice); }))
        m_fade.end();
    assembly.readsEachFrame(*this);
    assembly.readsEachFrame(m_machine);
    bindTransitions(assembly);
    if (const QString fault = m_machine.faultOfName(m_machine.m_wanted); !fault.isEmpty())
        assembly.warn(&m_machine, fault);
    assembly.fades.emplace_back(&m_fade, assembly.reference);

    if (m_current)
        m_current->voice.node->setLoops(loopsOf(*m_current));
    else
        enter(wantedState(), 1);
}

void MachineNode::bindTransitions(Assembly &assembly)
{
    m_transitions.clear();
    m_fade.setKeepsRecord(false);
    for (ClipTransition *part : m_machine.transitions()) {
        assembly.follow(*part);
        if (const QString fault = faultOf(part->easing()); !fault.isEmpty()) {
            assembly.warn(part, fault + "; the transition is left out");
            continue;
        }
        const Transition &transition = m_transitions.emplace_back(
            Transition{part, stateNamesIn(part->from()), stateNamesIn(part->to())});
        for (const QString &name : transition.from + transition.to) {
            if (const QString fault = m_machine.faultOfName(name); name != u"*" && !fault.isEmpty())
                assembly.warn(part, fault);
        }
        if (part->mode() == ClipTransition::Inertial)
            m_fade.setKeepsRecord(true);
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
    return own >= 0 ? own : m_run != 0 ? 1 : m_loops;
}

void MachineNode::setLoops(int loops)
{
    m_loops = loops;
    m_current->voice.node->setLoops(loopsOf(*m_current));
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

void MachineNode::enter(State &state, double direction)
{
    m_current = &state;
    m_run = m_machine.m_run;
    m_hasReported = false;
    state.voice.node->setLoops(loopsOf(state));
    state.voice.node->restart(
        Playhead::directionOf(direction * (state.part ? state.part->playbackRate() : 1)));
}

void MachineNode::restart(Playhead::Direction direction)
{
    m_fade.end();
    enter(wantedState(), direction == Playhead::Direction::Forward ? 1 : -1);
}

void MachineNode::changeTo(State &next, const Step &step)
{
    Fade::Style style{m_machine.fade()};
    const ClipTransition *transition = transitionTo(next);
    if (transition) {
        style = {transition->duration() < 0 ? style.seconds : transition->duration(),
                 transition->m_easing, transition->mode() == ClipTransition::Inertial};
    }
    const double phase = this->phase();
    m_fade.start(style, m_current->voice, &next != m_current);
    enter(next, step.seconds);
    if (transition && transition->isSynchronized())
        setPhase(phase);
}

Stride MachineNode::advance(const Step &step)
{
    if (m_current->part != m_machine.m_current || m_run != m_machine.m_run)
        changeTo(wantedState(), step);
    m_current->voice.rate = m_current->part ? m_current->part->playbackRate() : 1;
    const Stride stride = m_fade.advance(m_current->voice, step);
    if (step.events && m_current->part && hasEnded() && !std::exchange(m_hasReported, true))
        step.events->push_back({{}, &m_machine, m_current->part, m_run});
    return stride;
}

void MachineNode::report(const MixEvent &event)
{
    if (event.machine && event.state)
        event.machine->finishRun(event.state, event.run);
}

} // namespace ClipKit::Internal
