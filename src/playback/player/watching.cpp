// What a Playback tells and does for those who watch it.

#include "playback/player/playback.h"

#include <QtCore/QThread>

#include <mutex>

namespace ClipKit::Internal {

namespace {

struct PlayerRegister
{
    std::mutex mutex;
    std::list<ClipPlayer *> players;
    std::atomic<quint64> changes = 0;
};

PlayerRegister &playerRegister()
{
    static PlayerRegister all;
    return all;
}

} // namespace

Playback::Playback(ClipPlayer &player) : m_player(player)
{
    PlayerRegister &all = playerRegister();
    const std::scoped_lock lock(all.mutex);
    m_entry = all.players.insert(all.players.end(), &player);
    ++all.changes;
}

Playback::~Playback()
{
    m_watch.reset();
    PlayerRegister &all = playerRegister();
    const std::scoped_lock lock(all.mutex);
    all.players.erase(m_entry);
    ++all.changes;
}

QList<ClipPlayer *> Playback::allPlayers()
{
    PlayerRegister &all = playerRegister();
    const std::scoped_lock lock(all.mutex);
    QList<ClipPlayer *> players(all.players.begin(), all.players.end());
    players.removeIf(
        [](const ClipPlayer *player) { return player->thread() != QThread::currentThread(); });
    return players;
}

quint64 Playback::census()
{
    return playerRegister().changes;
}

Activities Playback::activities() const
{
    return m_mixer.activities(m_playhead);
}

Playback::Snapshot Playback::snapshot()
{
    const bool follows = m_mixer.isLoneClip() && isTicking() && !m_live;
    return {activities(),
            m_mixer.shown(m_playhead),
            m_mixer.layoutCount(),
            isRunning(),
            follows ? std::optional(m_playhead) : std::nullopt,
            m_rate};
}

Activities Playback::replay(const Snapshot &snapshot, double later)
{
    Activities then = snapshot.activities;
    if (snapshot.layoutCount != m_mixer.layoutCount())
        return then;
    if (later > 0 && snapshot.playhead && m_mixer.isLoneClip() && m_bound
        && then.front().clip == m_setup.main.clip) {
        Playhead playhead = *snapshot.playhead;
        qint64 left = playhead.ticksIn(std::abs(later * snapshot.rate));
        while (playhead.travel(left, Playhead::directionOf(snapshot.rate))
               == Playhead::Event::Marker) { }
        then.front().time = playhead.time();

        m_mixer.showAgain(m_mixer.shown(playhead));
    } else {
        m_mixer.showAgain(snapshot.frame);
    }
    return then;
}

} // namespace ClipKit::Internal
