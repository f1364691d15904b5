#pragma once

#include "clip/faultlog.h"
#include "playback/graph/mixer.h"
#include "playback/player/clock.h"
#include "playback/player/moment.h"

#include <atomic>
#include <list>
#include <optional>

namespace ClipKit::Internal {

/// The layer that ClipPlayer::additiveClip() is a face on.
class AdditiveLayer : public ClipLayer
{
public:
    explicit AdditiveLayer(std::function<void(const QString &)> warn) : m_warn(std::move(warn))
    {
        m_runsFreely = true;
        setAdditive(true);
    }

private:
    void warn(const QString &message) override { m_warn(message); }

    std::function<void(const QString &)> m_warn;
};

/// The workings of a ClipPlayer, whose arguments have been checked.
///
/// Each function first brings the whole state up to date, and only then calls out: it writes the
/// pose and emits what has changed. Those that return a bool say whether the player still exists.
class CLIPKIT_CORE_EXPORT Playback : public Ticking
{
public:
    enum class Change : quint8 { AnotherClip, Edit };
    struct LiveFeed;

    explicit Playback(ClipPlayer &player);
    ~Playback() override;
    Q_DISABLE_COPY_MOVE(Playback)

    static Playback &of(ClipPlayer &player) { return *player.d; }

    const Mixer::Setup &setup() const { return m_setup; }
    const Playhead &playhead() const { return m_playhead; }
    bool isRunning() const { return m_now.running; }
    bool isPaused() const { return m_now.paused; }
    double rate() const { return m_rate; }
    double crossFade() const { return m_crossFade; }
    double time() const { return m_playsMix ? m_mixTime : m_playhead.time(); }
    double progress() const;
    int currentLoop() const;
    /// Holds the settings of the additive clip. Made when first asked for.
    ClipLayer &additive();

    void setClip(Playable playable, Change change, const std::shared_ptr<LiveFeed> &live = {});
    /// An edit and a new target in one. A stopped player shows nothing until it is sought.
    void replace(const Playable &playable, QObject *target);
    void setRecorder(const ClipRecorder &recorder);
    void setAdditiveClip(const Playable &playable, Change change);
    void setLayers(const QList<ClipLayer *> &layers);
    bool setRootMotion(RootMotion *rootMotion);
    void setTarget(QObject *target);
    bool setLoops(int loops);
    bool setPingPong(bool pingPong);
    bool setRate(double rate);
    void setCrossFade(double seconds) { m_crossFade = seconds; }
    void setHeld(bool held);
    /// Without one timeChanged() is not emitted, because finding that nobody listens costs as much
    /// as the rest of a frame. Any thread may call this.
    void setHasTimeListener(bool has) { m_timeHasListener = has; }
    void setPaused(bool paused);

    void start();
    bool stop();
    void restart();
    void complete();
    void seek(const Moment &moment);
    void playTo(const Moment &goal);
    /// Whether there is a clip, and it lacks that marker, of which it has then warned.
    bool refuses(const Moment &moment);
    void advance(double seconds) { play(seconds, false); }
    bool rebind();
    /// Whether the last binding found a property for every channel.
    bool isFullyBound() const { return m_isFullyBound; }
    /// Binds again, and shows the pose only if that has found something new, which it returns.
    bool lookForObjects();
    /// Those whose properties it writes.
    QObjectList objects();
    /// Shows a new value, unless the coming frame will.
    bool refresh();

    // watching.cpp: for an inspector. No frame uses any of this.

    /// Enough of one moment to tell of it, and to show it again.
    struct Snapshot
    {
        Activities activities;
        Frame frame;
        quint32 layoutCount = 0;
        bool isRunning = false;
        /// Of a lone clip that was moving, from which later moments follow.
        std::optional<Playhead> playhead;
        double rate = 1;
    };

    /// Those of this thread, from the oldest on.
    static QList<ClipPlayer *> allPlayers();
    /// Goes up whenever one is made or destroyed.
    static quint64 census();
    /// What the user wrote, where the player is a hidden part of that.
    QObject *face() const { return m_face ? m_face.data() : &m_player; }
    void setFace(QObject *face) { m_face = face; }
    Activities activities() const;
    /// What is wrong as of the last binding, each with its part or null.
    QList<std::pair<const void *, QString>> faults() const { return m_faults.current(); }
    Snapshot snapshot();
    /// Writes the pose of that many seconds after the snapshot, and changes nothing else. Returns
    /// what was playing then.
    Activities replay(const Snapshot &snapshot, double later);

private:
    using Direction = Playhead::Direction;
    /// In seconds, between looks for what is missing.
    static constexpr double RetryInterval = 0.5;

    struct State
    {
        bool running = false;
        bool paused = false;
    };

    Direction direction() const { return Playhead::directionOf(m_rate); }
    bool hasClip() const { return m_hasContent && !m_held; }

    void tick(double seconds) override { play(seconds, true); }

    void play(double seconds, bool isClockFrame);
    void advanceMixTime(double seconds);
    void noteContent();
    void partChanged(PartChange change);
    void rewind();
    void halt();
    void finish();
    void endFade();

    // Only with a live feed: take in its length; compile the keys around the present time.
    void followLiveFeed();
    void coverLiveTime();
    bool waitsForLiveFeed(double step) const;

    bool settle();
    bool show();
    bool write();
    bool bind();
    void place();
    void findFootprint();
    bool announce();
    bool reportEvents();

    // What a frame needs comes first, to keep it within few cache lines.
    Lifeline m_lifeline; // interrupted by whatever moves or halts the playhead
    ClipPlayer &m_player;
    double m_rate = 1;
    double m_mixTime = 0;
    double m_announcedTime = 0;
    double m_announcedLength = 0;
    double m_announcedProgress = 0;
    int m_announcedLoop = 0;
    State m_announced;
    State m_now;
    bool m_atStart = false; // started, and not yet moved
    bool m_bound = false;
    std::atomic<bool> m_timeHasListener = false;
    bool m_held = false;
    bool m_hasContent = false;
    /// There is no main clip to take the time from, but a mix or layers.
    bool m_playsMix = false;
    bool m_hasShown = false;
    bool m_hasTargetBeenSet = false;
    bool m_sceneMayGrow = false;
    bool m_isFullyBound = false;
    bool m_refreshIsPosted = false;
    bool m_writesPose = false;
    std::shared_ptr<LiveFeed> m_live;
    Playhead m_playhead;
    Mixer m_mixer;
    /// Those from m_nextEvent on are yet to be reported.
    std::vector<MixEvent> m_events;
    size_t m_nextEvent = 0;

    Mixer::Setup m_setup;
    std::unique_ptr<AdditiveLayer> m_additive;
    /// When it was started, as Writer::order() counts.
    quint64 m_order = 0;
    /// Where the next run begins. The clip may come later.
    std::optional<Moment> m_cue;
    /// Where this run is to end.
    std::optional<Moment> m_goal;
    // What the mixer is yet to be told.
    std::optional<double> m_mainSeek;
    std::optional<double> m_layersSeek;
    std::optional<Mixer::Fade> m_comingFade;
    double m_crossFade = 0;
    double m_sinceBinding = 0;
    std::shared_ptr<PartWatch> m_watch;
    QMetaObject::Connection m_targetWatch;
    FaultLog m_faults;
    QPointer<QObject> m_face;
    std::list<ClipPlayer *>::iterator m_entry;
};

} // namespace ClipKit::Internal
