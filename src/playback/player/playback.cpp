#include "playback/player/playback.h"

#include "playback/targets/loaders.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ClipKit::Internal {

int Playback::currentLoop() const
{
    // An endless run backwards counts down from 0.
    return int(std::min<qint64>(std::abs(m_playhead.loop()), std::numeric_limits<int>::max()));
}

void Playback::setClip(const Source &source, Change change)
{
    if (source == m_setup.main)
        return;
    const bool hadClip = hasClip();
    if (source.clip.isNull()) {
        endFade();
        m_lifeline.interrupt();
    } else if (m_now.running && (change == Change::AnotherClip || !hadClip)) {
        m_lifeline.interrupt();
        m_atStart = true;
        if (hadClip)
            m_cue.reset();
        if (hadClip && m_crossFade > 0) {
            m_comingFade = isFading() ? Mixer::Fade::FromPose : Mixer::Fade::FromClip;
            m_outgoingPlayhead = m_playhead;
            m_outgoingPlayhead.setClip(m_setup.main.clip.length(), {});
            m_fadeLeft = m_fadeLength = m_crossFade;
        } else {
            endFade();
        }
    }
    m_setup.main = source;
    m_playhead.setClip(source.clip.length(), source.clip.markers());
    if (change == Change::AnotherClip && !m_now.running)
        m_playhead.rewind(Direction::Forward);
    rebind();
}

void Playback::setAdditiveClip(const Source &source, Change change)
{
    if (source == m_setup.additive)
        return;
    m_setup.additive = source;
    m_additivePlayhead.setClip(source.clip.length(), {});
    if (m_cue)
        placeAdditive();
    else if (change == Change::AnotherClip)
        m_additivePlayhead.rewind(Direction::Forward);
    rebind();
}

void Playback::setTarget(QObject *target)
{
    m_hasTargetBeenSet = true;
    if (target == m_setup.target)
        return;
    m_setup.target = target;
    QObject::disconnect(m_targetWatch);
    if (target && target != &m_player) {
        m_targetWatch =
            QObject::connect(target, &QObject::destroyed, &m_player, &ClipPlayer::targetChanged);
    }
    if (rebind())
        Q_EMIT m_player.targetChanged();
}

bool Playback::setAddsChangeOnly(bool changeOnly)
{
    m_setup.addsChangeOnly = changeOnly;
    return rebind();
}

bool Playback::setAdditiveWeight(double weight)
{
    m_additiveWeight = weight;
    // The coming frame shows it, which keeps an animated weight from doubling the writes.
    return (m_now.running && !m_now.paused) || settle();
}

bool Playback::setLoops(int loops)
{
    m_playhead.setLoops(loops);
    if (loops == 0 && !m_held)
        halt();
    return settle();
}

bool Playback::setPingPong(bool pingPong)
{
    m_playhead.setPingPong(pingPong);
    return settle();
}

bool Playback::setRate(double rate)
{
    m_rate = rate;
    return !m_atStart || settle();
}

void Playback::setHeld(bool held)
{
    m_held = held;
    m_sceneMayGrow = m_now.running || m_cue;
    m_lifeline.interrupt();
    if (!held && m_playhead.loops() == 0 && m_now.running)
        halt();
    settle();
}

void Playback::setPaused(bool paused)
{
    if (paused == m_now.paused)
        return;
    m_now.paused = paused;
    m_lifeline.interrupt();
    settle();
}

void Playback::start()
{
    if (m_now.running || (m_playhead.loops() == 0 && !m_held))
        return;
    m_lifeline.interrupt();
    m_now.running = true;
    m_atStart = true;
    m_bound = m_bound && m_mixer.isFullyBound();
    if (!m_cue)
        m_additivePlayhead.rewind(Direction::Forward);
    settle();
}

bool Playback::stop()
{
    if (!m_now.running)
        return true;
    halt();
    return announce();
}

void Playback::restart()
{
    if (!stop())
        return;
    m_cue.reset();
    start();
}

void Playback::complete()
{
    if (!m_now.running)
        return;
    m_lifeline.interrupt();
    m_playhead.skipToEnd(direction());
    m_atStart = false;
    m_cue.reset();
    endFade();
    placeAdditive();
    const Lifeline::Watch watch(m_lifeline);
    if (hasClip())
        show();
    if (watch.isCurrent())
        finish();
}

void Playback::seek(double seconds)
{
    m_lifeline.interrupt();
    if (!m_now.running || m_atStart || !hasClip())
        m_cue = seconds;
    m_playhead.seek(seconds);
    m_carry = 0;
    endFade();
    placeAdditive();
    settle();
}

bool Playback::rebind()
{
    m_bound = false;
    return settle();
}

void Playback::prefetch() const
{
    m_mixer.prefetch();
}

void Playback::rewind()
{
    m_playhead.rewind(direction());
    if (m_cue)
        m_playhead.seek(*m_cue);
    m_carry = 0;
}

void Playback::placeAdditive()
{
    const double time = m_cue.value_or(m_playhead.time());
    const double length = m_additivePlayhead.length();
    m_additivePlayhead.seek(time > length && length > 0 ? std::fmod(time, length) : time);
}

void Playback::halt()
{
    m_lifeline.interrupt();
    m_now = {};
    m_atStart = false;
    m_cue.reset();
    endFade();
    setTicking(false);
}

void Playback::finish()
{
    halt();
    if (announce())
        Q_EMIT m_player.finished();
}

void Playback::endFade()
{
    m_fadeLeft = 0;
    m_comingFade = Mixer::Fade::Keep;
    m_mixer.endFade();
}

void Playback::moveLayers(qint64 distance, Direction direction)
{
    m_additivePlayhead.glide(distance, direction);
    if (isFading())
        m_outgoingPlayhead.glide(distance, direction);
}

void Playback::tick(double seconds)
{
    if (!m_now.running || !hasClip())
        return;
    if (isFading()) {
        m_fadeLeft -= seconds;
        if (m_fadeLeft < 1 / Playhead::TicksPerSecond)
            endFade();
    }
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    // A marker's handler may change the rate, so what is left of the frame is kept in seconds.
    for (;;) {
        if (m_rate == 0 && m_playhead.length() > 0) {
            if (m_mixer.isMixing())
                show();
            return;
        }
        if (std::exchange(m_atStart, false))
            m_cue.reset();
        const Direction heading = direction();
        const double speed = std::abs(m_rate);
        const double exact = std::min(seconds * speed * Playhead::TicksPerSecond + m_carry,
                                      double(Playhead::LongestTravel));
        const qint64 distance = qRound64(std::max(exact, 0.0));
        m_carry = exact - double(distance);

        qint64 left = distance;
        const Playhead::Event event = m_playhead.travel(left, heading);
        // A clip that is shorter than its fade waits at its end.
        const bool waits = event == Playhead::Event::End && isFading();
        if (m_mixer.isMixing())
            moveLayers(waits ? distance : distance - left, heading);
        if (event != Playhead::Event::Marker) {
            if (show() && announce() && event == Playhead::Event::End && !waits
                && watch.isCurrent())
                finish();
            return;
        }
        // It has been crossed, whatever the handlers of the pose go on to do.
        const QString name = m_playhead.markerName();
        if (show() && announce())
            Q_EMIT m_player.markerReached(name);
        if (!watch.isCurrent())
            return;
        seconds = left > 0 ? double(left) / Playhead::TicksPerSecond / speed : 0;
    }
}

bool Playback::settle()
{
    if (m_atStart || m_cue)
        rewind();
    setTicking(m_now.running && !m_now.paused && hasClip());
    const bool shows = hasClip() && (m_now.running || m_cue);
    return (!shows || show()) && announce();
}

bool Playback::show()
{
    if (!m_bound && !bind())
        return false;
    const Lifeline::Watch watch(m_lifeline);
    if (m_mixer.isMixing()) {
        m_mixer.write({m_playhead.time(), m_outgoingPlayhead.time(),
                       isFading() ? 1 - m_fadeLeft / m_fadeLength : 1, m_additivePlayhead.time(),
                       m_additiveWeight});
    } else {
        m_mixer.write(m_playhead.time());
    }
    return watch.isAlive();
}

bool Playback::bind()
{
    m_bound = true;
    const auto [warnings, loaders] =
        m_mixer.bind(m_setup, std::exchange(m_comingFade, Mixer::Fade::Keep));
    callWhenLoaded(loaders, &m_player, "remap()");
    // A target that is null for now, such as a Loader's item, is no mistake.
    if (m_hasTargetBeenSet && !m_setup.target)
        return true;
    // A scene that is still being made, by a Loader say, gets until the event loop to finish.
    if (std::exchange(m_sceneMayGrow, false) && !warnings.isEmpty()) {
        QMetaObject::invokeMethod(&m_player, [this] { rebind(); }, Qt::QueuedConnection);
        return true;
    }
    const Lifeline::Watch watch(m_lifeline);
    const QSet<QString> earlier = std::exchange(m_warned, {});
    for (const Diagnostic &warning : warnings) {
        m_warned.insert(warning.message);
        if (!earlier.contains(warning.message))
            m_player.warn(warning.message);
        if (!watch.isAlive())
            return false;
    }
    return true;
}

bool Playback::announce()
{
    const Lifeline::Watch watch(m_lifeline);
    const auto changed = [&watch](auto &announced, const auto &present) {
        if (!watch.isAlive())
            return false;
        const auto value = present();
        return std::exchange(announced, value) != value;
    };
    if (changed(m_announcedLength, [this] { return m_playhead.length(); }))
        Q_EMIT m_player.lengthChanged();
    if (changed(m_announcedLoop, [this] { return currentLoop(); }))
        Q_EMIT m_player.currentLoopChanged();
    if (changed(m_announcedTime, [this] { return m_playhead.time(); }) && m_timeHasListener)
        Q_EMIT m_player.timeChanged();
    if (changed(m_announced.paused, [this] { return m_now.paused; }))
        Q_EMIT m_player.pausedChanged(m_now.paused);
    if (changed(m_announced.running, [this] { return m_now.running && !m_held; })) {
        const bool running = m_announced.running;
        Q_EMIT m_player.runningChanged(running);
        if (watch.isAlive())
            Q_EMIT(m_player.*(running ? &ClipPlayer::started : &ClipPlayer::stopped))();
    }
    return watch.isAlive();
}

} // namespace ClipKit::Internal
