#pragma once

#include "editor/editorglobal.h"
#include "playback/player/playback.h"

#include <deque>

namespace ClipKit::Internal::Editing {

/// Keeps the last seconds of the players of a thread, and can show any moment of them again.
class CLIPKIT_EDITOR_EXPORT PlayHistory : private Ticking, private FrameEnd
{
public:
    static constexpr double SecondsKept = 10;

    /// A marker that has fired, or a change of state.
    struct Event
    {
        double time;
        QString text;
        bool isMarker;
    };

    /// It follows the players whose faces pass the test.
    explicit PlayHistory(std::function<bool(const QObject *)> isWanted);
    ~PlayHistory() override
    {
        rewind({});
        setPace(1);
    }
    Q_DISABLE_COPY_MOVE(PlayHistory)

    /// From the oldest on. Those that have been destroyed since the last call are left out.
    QList<ClipPlayer *> players();
    /// Only so many get a snapshot in each frame, but this one always does.
    void favour(ClipPlayer *player) { m_favourite = player; }

    /// In the seconds that the players have been given since this was made.
    double now() const { return m_now; }
    void setPace(double pace);
    /// Shows that moment, and holds the clocks until it is told to show none.
    void rewind(std::optional<double> time);
    std::optional<double> shownTime() const { return m_shownTime; }

    /// As of the moment that is shown.
    Activities activitiesOf(ClipPlayer *player) const;
    QList<Event> eventsOf(const ClipPlayer *player) const;

private:
    struct Trail
    {
        QPointer<ClipPlayer> player;
        std::deque<std::pair<double, Playback::Snapshot>> snapshots = {};
        QList<Event> events = {};
        /// The last events get the time of the snapshot that first shows them.
        qsizetype undated = 0;
        QList<QPointer<Mix>> machines = {};
        double lastTime = 0;
        Activities shown = {};
        /// Ends its connections.
        QObject listener{};
    };

    void tick(double seconds) override;
    void frameHasEnded() override;
    void takeCensus();
    void record(Trail &trail);
    void note(Trail &trail, const QString &text, bool isMarker);
    Trail *trailOf(const ClipPlayer *player) const;

    std::function<bool(const QObject *)> m_isWanted;
    std::vector<std::shared_ptr<Trail>> m_trails;
    QHash<const ClipPlayer *, std::shared_ptr<Trail>> m_byPlayer;
    std::vector<std::weak_ptr<Trail>> m_due;
    QPointer<ClipPlayer> m_favourite;
    quint64 m_census = 0;
    size_t m_next = 0;
    double m_now = 0;
    double m_pace = 1;
    std::optional<double> m_shownTime;
};

} // namespace ClipKit::Internal::Editing
