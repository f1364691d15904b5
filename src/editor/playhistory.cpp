#include "editor/playhistory.h"

#include "playback/mixes/clipstatemachine.h"

namespace ClipKit::Internal::Editing {

namespace {

/// This bounds both the cost of a frame and the memory, however many players there are.
constexpr size_t SnapshotsPerFrame = 8;
/// A lone clip's later moments follow from its snapshot, so among many it needs fewer.
constexpr size_t SnapshotsForALoneClip = 3;
constexpr qsizetype MostEventsKept = 200;

} // namespace

PlayHistory::PlayHistory(std::function<bool(const QObject *)> isWanted)
    : m_isWanted(std::move(isWanted))
{
    setTicking(true);
}

void PlayHistory::takeCensus()
{
    if (m_census == Playback::census())
        return;
    m_census = Playback::census();
    const auto known = std::exchange(m_byPlayer, {});
    m_trails.clear();
    for (ClipPlayer *player : Playback::allPlayers()) {
        std::shared_ptr<Trail> trail = known.value(player);
        if (!trail || !trail->player) {
            if (!m_isWanted(Playback::of(*player).face()))
                continue;
            trail = std::make_shared<Trail>();
            trail->player = player;
            QObject::connect(
                player, &ClipPlayer::markerReached, &trail->listener,
                [this, own = trail.get()](const QString &name) { note(*own, name, true); });
            QObject::connect(player, &ClipPlayer::runningChanged, &trail->listener,
                             [this, own = std::weak_ptr(trail)] { m_due.push_back(own); });
            m_due.emplace_back(trail);
        }
        m_trails.push_back(trail);
        m_byPlayer.insert(player, trail);
    }
}

QList<ClipPlayer *> PlayHistory::players()
{
    takeCensus();
    QList<ClipPlayer *> all;
    for (const auto &trail : m_trails)
        all.append(trail->player);
    all.removeAll(nullptr);
    return all;
}

PlayHistory::Trail *PlayHistory::trailOf(const ClipPlayer *player) const
{
    return m_byPlayer.value(player).get();
}

void PlayHistory::tick(double seconds)
{
    m_now += seconds;
    waitForFrameEnd();
}

void PlayHistory::frameHasEnded()
{
    takeCensus();
    for (const std::weak_ptr<Trail> &due : std::exchange(m_due, {})) {
        if (const auto trail = due.lock())
            record(*trail);
    }
    if (Trail *favourite = trailOf(m_favourite))
        record(*favourite);
    for (size_t taken = 0; taken < std::min(SnapshotsPerFrame, m_trails.size());) {
        Trail &trail = *m_trails[m_next++ % m_trails.size()];
        record(trail);
        const bool isLone = !trail.snapshots.empty() && trail.snapshots.back().second.playhead;
        taken += isLone && m_trails.size() > SnapshotsPerFrame ? SnapshotsForALoneClip : 1;
    }
}

void PlayHistory::record(Trail &trail)
{
    if (!trail.player)
        return;
    Playback &playback = Playback::of(*trail.player);
    for (; trail.undated > 0; --trail.undated)
        trail.events[trail.events.size() - trail.undated].time = m_now;
    auto &snapshots = trail.snapshots;
    const bool hasMoved = std::exchange(trail.lastTime, playback.time()) != playback.time();
    if (!hasMoved && !playback.isRunning() && !snapshots.empty()
        && !snapshots.back().second.isRunning)
        return;
    if (!snapshots.empty() && snapshots.back().first == m_now)
        snapshots.pop_back();
    snapshots.emplace_back(m_now, playback.snapshot());
    while (snapshots.size() > 1 && snapshots[1].first <= m_now - SecondsKept)
        snapshots.pop_front();

    for (const Activity &activity : snapshots.back().second.activities) {
        auto *machine = qobject_cast<ClipStateMachine *>(activity.mix);
        if (!machine || trail.machines.contains(machine))
            continue;
        trail.machines.removeAll(nullptr);
        trail.machines.append(machine);
        QObject::connect(machine, &ClipStateMachine::stateChanged, &trail.listener,
                         [this, &trail, machine, from = machine->state()]() mutable {
                             const QString left = std::exchange(from, machine->state());
                             note(trail, left + QStringLiteral(" → ") + from, false);
                         });
    }
}

void PlayHistory::note(Trail &trail, const QString &text, bool isMarker)
{
    if (trail.events.size() == MostEventsKept)
        trail.events.removeFirst();
    trail.events.append({m_now, text, isMarker});
    // A marker's time is right as it is, and a crowd fires too many to take a snapshot for each.
    if (isMarker && trail.undated == 0)
        return;
    if (trail.undated == 0)
        m_due.emplace_back(m_byPlayer.value(trail.player));
    trail.undated = std::min(trail.undated + 1, trail.events.size());
}

void PlayHistory::setPace(double pace)
{
    m_pace = pace;
    Clock::setPace(m_shownTime ? std::nullopt : std::optional(pace));
}

void PlayHistory::rewind(std::optional<double> time)
{
    if (!time && !m_shownTime)
        return;
    takeCensus();
    const auto trails = m_trails; // a property's handler may make or destroy players
    for (const auto &trail : m_shownTime ? decltype(trails)() : trails)
        record(*trail);
    m_shownTime = time ? std::optional(std::clamp(*time, std::max(0.0, m_now - SecondsKept), m_now))
                       : std::nullopt;
    setPace(m_pace);

    const double wanted = m_shownTime.value_or(m_now);
    // Where two share a property, the one that was running has the last word.
    for (const bool running : {false, true}) {
        for (const auto &trail : trails) {
            const auto &snapshots = trail->snapshots;
            if (!trail->player || snapshots.empty())
                continue;
            const auto after =
                std::upper_bound(snapshots.begin() + 1, snapshots.end(), wanted,
                                 [](double at, const auto &entry) { return at < entry.first; });
            if (const auto &[taken, snapshot] = *std::prev(after); snapshot.isRunning == running)
                trail->shown = Playback::of(*trail->player).replay(snapshot, wanted - taken);
        }
    }
}

Activities PlayHistory::activitiesOf(ClipPlayer *player) const
{
    const Trail *trail = trailOf(player);
    return !trail ? Activities() : m_shownTime ? trail->shown : Playback::of(*player).activities();
}

QList<PlayHistory::Event> PlayHistory::eventsOf(const ClipPlayer *player) const
{
    QList<Event> events = trailOf(player) ? trailOf(player)->events : QList<Event>();
    events.removeIf([this](const Event &event) { return event.time < m_now - SecondsKept; });
    return events;
}

} // namespace ClipKit::Internal::Editing
