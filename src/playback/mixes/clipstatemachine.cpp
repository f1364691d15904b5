#include "playback/mixes/clipstatemachine.h"

#include "clip/nearestname.h"
#include "playback/graph/machinenode.h"
#include "playback/mixes/partaccess.h"

namespace ClipKit {

void ClipState::setName(const QString &name)
{
    assign(m_name, name, &ClipState::nameChanged, Change::Structure);
}

void ClipState::setWhen(bool when)
{
    assign(m_when, when, &ClipState::whenChanged, Change::Value);
}

void ClipState::setLoops(int loops)
{
    assign(m_loops, loops, &ClipState::loopsChanged, Change::Structure);
}

void ClipState::setPlaybackRate(double rate)
{
    if (accepts("playbackRate", rate))
        assign(m_rate, rate, &ClipState::playbackRateChanged, Change::Value);
}

void ClipTransition::setFrom(const QString &names)
{
    assign(m_from, names, &ClipTransition::fromChanged, Change::Structure);
}

void ClipTransition::setTo(const QString &names)
{
    assign(m_to, names, &ClipTransition::toChanged, Change::Structure);
}

void ClipTransition::setDuration(double seconds)
{
    if (accepts("duration", seconds))
        assign(m_duration, seconds, &ClipTransition::durationChanged, Change::Value);
}

void ClipTransition::setEasing(const QEasingCurve &easing)
{
    if (easing != *m_easing) {
        assign(m_easing, {std::make_shared<const QEasingCurve>(easing)},
               &ClipTransition::easingChanged, Change::Structure);
    }
}

void ClipTransition::setSynchronized(bool synchronized)
{
    assign(m_synchronized, synchronized, &ClipTransition::synchronizedChanged, Change::Value);
}

void ClipTransition::setMode(Mode mode)
{
    assign(m_mode, mode, &ClipTransition::modeChanged, Change::Structure);
}

void ClipStateMachine::setStates(const QList<ClipState *> &states)
{
    for (const ClipState *state : this->states())
        disconnect(state, nullptr, this, nullptr);
    m_states = {states.begin(), states.end()};
    for (const ClipState *state : this->states())
        follow(state);
    changed(Change::Structure);
    const QPointer<QObject> self(this);
    chooseState();
    if (self)
        Q_EMIT statesChanged();
}

void ClipStateMachine::appendState(ClipState *state)
{
    if (!state)
        return;
    m_states.append(state);
    follow(state);
    changed(Change::Structure);
    const QPointer<QObject> self(this);
    // Choosing looks at all the states, so a long list would take long to build.
    if (!m_current || state->when() || state->name() == m_wanted || state->name() == m_assigned
        || state->name() == m_played)
        chooseState();
    if (self)
        Q_EMIT statesChanged();
}

void ClipStateMachine::follow(const ClipState *state)
{
    connect(state, &ClipState::whenChanged, this, [this, state] {
        m_sequel.clear();
        if (state->when())
            m_played.clear();
        chooseState();
    });
    connect(state, &ClipState::nameChanged, this, &ClipStateMachine::chooseState);
    connect(state, &QObject::destroyed, this, &ClipStateMachine::chooseState);
}

void ClipStateMachine::appendTransition(ClipTransition *transition)
{
    m_transitions.append(transition);
    changed(Change::Structure);
    Q_EMIT transitionsChanged();
}

void ClipStateMachine::setTransitions(const QList<ClipTransition *> &transitions)
{
    assign(m_transitions, {transitions.begin(), transitions.end()},
           &ClipStateMachine::transitionsChanged, Change::Structure);
}

ClipState *ClipStateMachine::addState(const QString &name, const CompiledClip &clip)
{
    auto *state = new ClipState(this);
    state->setName(name);
    state->setClip(clip);
    appendState(state);
    return state;
}

ClipTransition *ClipStateMachine::addTransition(const QString &from, const QString &to)
{
    auto *transition = new ClipTransition(this);
    transition->setFrom(from);
    transition->setTo(to);
    appendTransition(transition);
    return transition;
}

void ClipStateMachine::setState(const QString &name)
{
    // The state may be yet to come, so it is for a player to say that it is missing.
    if (!faultOfName(name).isEmpty() || !faultOfName(m_wanted).isEmpty())
        changed(Change::Structure);
    m_wanted = name;
    m_played.clear();
    chooseState();
}

void ClipStateMachine::setFade(double seconds)
{
    if (accepts("fade", seconds))
        assign(m_fade, seconds, &ClipStateMachine::fadeChanged, Change::Value);
}

void ClipStateMachine::play(const QString &name)
{
    if (const QString fault = faultOfName(name); !fault.isEmpty()) {
        Internal::PartAccess::warn(*this, "play: " + fault);
        return;
    }
    m_played = name;
    ++m_playCount;
    chooseState();
}

std::unique_ptr<Internal::Node> ClipStateMachine::createNode()
{
    return std::make_unique<Internal::MachineNode>(*this);
}

ClipState *ClipStateMachine::stateNamed(const QString &name) const
{
    for (ClipState *state : m_states) {
        if (state && !name.isEmpty() && state->name() == name)
            return state;
    }
    return nullptr;
}

QString ClipStateMachine::faultOfName(const QString &name) const
{
    if (name.isEmpty() || stateNamed(name))
        return {};
    QStringList names;
    for (const ClipState *state : states())
        names.append(state->name());
    return QStringLiteral("there is no state \"%1\"").arg(name) + Internal::suggestion(name, names);
}

void ClipStateMachine::chooseState()
{
    if (m_wanted.isEmpty() || stateNamed(m_wanted))
        m_assigned = m_wanted;
    ClipState *chosen = stateNamed(m_played);
    m_run = chosen ? m_playCount : 0;
    const auto orFirstThat = [&](auto condition) {
        for (ClipState *state : std::as_const(m_states)) {
            if (!chosen && state && condition(state))
                chosen = state;
        }
    };
    chosen = chosen ? chosen : stateNamed(m_sequel);
    orFirstThat([](const ClipState *state) { return state->when(); });
    orFirstThat([assigned = stateNamed(m_assigned)](auto *state) { return state == assigned; });
    orFirstThat([](auto *) { return true; });
    m_current = chosen;
    changed(Change::Value);
    assign(m_stateName, chosen ? chosen->name() : QString(), &ClipStateMachine::stateChanged,
           Change::Value);
}

void ClipStateMachine::finishRun(ClipState *state, quint64 run)
{
    // Another player of this machine, or a handler, may have moved on already.
    if (state != m_current || run != m_run)
        return;
    const QPointer<QObject> self(this);
    const QString name = state->name();
    m_played.clear();
    if (const ClipState *next = stateNamed(state->next())) {
        if (run != 0 && (next->loops() >= 0 || !next->next().isEmpty())) {
            m_played = next->name();
            ++m_playCount;
        } else {
            (run == 0 && (state->when() || !m_sequel.isEmpty()) ? m_sequel : m_wanted) =
                next->name();
        }
    }
    chooseState();
    if (self)
        Q_EMIT stateFinished(name);
}

} // namespace ClipKit
