#pragma once

#include "playback/player/clipplayer.h"
#include "playback/player/clock.h"
#include "playback/player/mixer.h"
#include "playback/player/playhead.h"

#include <QtCore/QSet>

#include <atomic>
#include <optional>

namespace ClipKit::Internal {

/// The workings of a ClipPlayer, whose arguments have been checked.
///
/// Each function first brings the whole state up to date, and only then calls out: it writes the
/// pose and emits what has changed. Those that return a bool say whether the player still exists.
class Playback : public Ticking
{
public:
    enum class Change : quint8 { AnotherClip, Edit };

    explicit Playback(ClipPlayer &player) : m_player(player) { m_additivePlayhead.setLoops(-1); }

    const Mixer::Setup &setup() const { return m_setup; }
    const Playhead &playhead() const { return m_playhead; }
    bool isRunning() const { return m_now.running; }
    bool isPaused() const { return m_now.paused; }
    double rate() const { return m_rate; }
    double additiveWeight() const { return m_additiveWeight; }
    double crossFade() const { return m_crossFade; }
    int currentLoop() const;

    void setClip(const Source &source, Change change);
    void setAdditiveClip(const Source &source, Change change);
    void setTarget(QObject *target);
    bool setAddsChangeOnly(bool changeOnly);
    bool setAdditiveWeight(double weight);
    bool setLoops(int loops);
    bool setPingPong(bool pingPong);
    bool setRate(double rate);
    void setCrossFade(double seconds) { m_crossFade = seconds; }
    void setHeld(bool held);
    /// Until then timeChanged() is not emitted, because finding that nobody listens costs as much
    /// as the rest of a frame. Any thread may call this.
    void noteTimeListener() { m_timeHasListener = true; }
    void setPaused(bool paused);

    void start();
    bool stop();
    void restart();
    void complete();
    void seek(double seconds);
    bool rebind();
    void tick(double seconds) override;

private:
    using Direction = Playhead::Direction;

    struct State
    {
        bool running = false;
        bool paused = false;
    };

    Direction direction() const { return m_rate < 0 ? Direction::Backward : Direction::Forward; }
    bool hasClip() const { return !m_held && !m_setup.main.clip.isNull(); }
    bool isFading() const { return m_fadeLeft > 0; }

    void prefetch() const override;
    void rewind();
    void placeAdditive();
    void halt();
    void finish();
    void endFade();
    void moveLayers(qint64 distance, Direction direction);

    bool settle();
    bool show();
    bool bind();
    bool announce();

    // What a frame needs comes first, to keep it within few cache lines.
    Lifeline m_lifeline; // interrupted by whatever moves or halts the playhead
    ClipPlayer &m_player;
    double m_rate = 1;
    double m_carry = 0; // the part of a nanosecond that the playhead is behind
    double m_fadeLeft = 0;
    double m_announcedTime = 0;
    double m_announcedLength = 0;
    int m_announcedLoop = 0;
    State m_announced;
    State m_now;
    bool m_atStart = false; // started, and not yet moved
    bool m_bound = false;
    std::atomic<bool> m_timeHasListener = false;
    bool m_held = false;
    bool m_hasTargetBeenSet = false;
    bool m_sceneMayGrow = false;
    Playhead m_playhead;
    Mixer m_mixer;

    Mixer::Setup m_setup;
    /// Where the next run begins. It is kept in seconds, because the clip may come later.
    std::optional<double> m_cue;
    Playhead m_outgoingPlayhead;
    Playhead m_additivePlayhead;
    Mixer::Fade m_comingFade = Mixer::Fade::Keep;
    double m_crossFade = 0;
    double m_fadeLength = 0;
    double m_additiveWeight = 1;
    QMetaObject::Connection m_targetWatch;
    QSet<QString> m_warned;
};

} // namespace ClipKit::Internal
