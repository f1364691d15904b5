#include "playback/player/playback.h"

#include "playback/graph/machinenode.h"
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

double Playback::progress() const
{
    if (m_cue && (m_cue->progress != 0 || m_playhead.length() == 0))
        return m_cue->progress;
    return m_playhead.length() > 0 ? m_playhead.time() / m_playhead.length() : 0;
}

ClipLayer &Playback::additive()
{
    if (!m_additive)
        m_additive =
            std::make_unique<AdditiveLayer>([this](const QString &text) { m_player.warn(text); });
    return *m_additive;
}

void Playback::setClip(Playable playable, Change change, const std::shared_ptr<LiveFeed> &live)
{
    const bool isNull = playable.clip.isNull() && !playable.mix;
    if (isSame(playable, m_setup.main))
        return;
    const bool hadClip = !m_held && (!m_setup.main.clip.isNull() || m_setup.main.mix);
    const bool isAnother = change == Change::AnotherClip || !hadClip;
    if (isNull && m_setup.layers.isEmpty()) {
        m_lifeline.interrupt();
    } else if (isAnother) {
        if (m_now.running) {
            m_lifeline.interrupt();
            m_atStart = true;
            if (hadClip)
                m_cue.reset();
        }
        if (!m_hasShown || m_crossFade == 0 || m_cue)
            endFade();
        else if (!m_comingFade || m_comingFade->onlyTakesOver)
            m_comingFade = {m_crossFade,
                            m_now.running && hadClip ? std::optional(m_playhead) : std::nullopt};
    }
    playable.serial = m_setup.main.serial + (isAnother ? 1 : 0);
    m_setup.main = playable;
    m_live = live;
    const bool isPhased = playable.mix && PartAccess::isPhased(*playable.mix);
    m_playhead.setClip(isPhased ? 1 : playable.clip.length(), playable.clip.markers());
    if (change == Change::AnotherClip && !m_now.running) {
        m_playhead.rewind(Direction::Forward);
        m_mixTime = 0;
    }
    // Layers go on without a clip, but its loss may be part of the whole scene's.
    if (isNull && !m_setup.layers.isEmpty())
        partChanged(PartChange::Structure);
    else
        rebind();
}

void Playback::replace(const Playable &playable, QObject *target)
{
    m_setup.target = target;
    m_bound = false;
    if (!m_now.running)
        m_cue.reset();
    if (isSame(playable, m_setup.main))
        settle();
    else
        setClip(playable, Change::Edit);
}

QObjectList Playback::objects()
{
    return m_mixer.writer().objects();
}

bool Playback::lookForObjects()
{
    const Lifeline::Watch watch(m_lifeline);
    if (!hasClip() || !bind() || !m_mixer.writer().hasFresh())
        return false;
    return (!watch.isCurrent() || write()) && watch.isAlive();
}

void Playback::setAdditiveClip(const Playable &playable, Change change)
{
    if (isSame(playable, PartAccess::playableOf(additive())))
        return;
    if (change == Change::Edit)
        additive().updateClip(playable.clip, playable.targets);
    else
        additive().setClip(playable.clip, playable.targets);

    rebind();
}

/// It binds later, because QML assigns a list by emptying it and adding one layer at a time.
void Playback::setLayers(const QList<ClipLayer *> &layers)
{
    m_setup.layers = {layers.begin(), layers.end()};
    noteContent();
    setTicking(m_now.running && !m_now.paused && hasClip());
    partChanged(PartChange::Structure);
}

bool Playback::setRootMotion(RootMotion *rootMotion)
{
    m_setup.rootMotion = rootMotion;
    return rebind();
}

void Playback::setTarget(QObject *target)
{
    m_hasTargetBeenSet = true;
    if (target == m_setup.target)
        return;
    m_setup.target = target;
    m_hasShown = false;
    QObject::disconnect(m_targetWatch);
    if (target && target != &m_player) {
        m_targetWatch =
            QObject::connect(target, &QObject::destroyed, &m_player, &ClipPlayer::targetChanged);
    }
    if (rebind())
        Q_EMIT m_player.targetChanged();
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
    m_bound = m_bound && m_isFullyBound && !m_mixer.writer().hasLostObjects();
    // One that a stop has cut short is what the coming fade starts from.
    if (!m_comingFade)
        endFade();
    if (!m_comingFade && m_crossFade > 0 && !m_cue)
        m_comingFade = {m_crossFade, std::nullopt, true};
    m_bound = m_bound && !m_comingFade;
    m_order = Writer::nextOrder();
    m_layersSeek = 0;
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
    m_layersSeek = m_playsMix ? std::nullopt : std::optional(time());
    const Lifeline::Watch watch(m_lifeline);
    if (hasClip())
        show();
    if (watch.isCurrent())
        finish();
}

bool Playback::refuses(const Moment &moment)
{
    const QString fault = hasClip() ? moment.faultIn(m_setup.main.clip) : QString();
    if (!fault.isNull())
        m_player.warn(fault);
    return !fault.isNull();
}

void Playback::playTo(const Moment &goal)
{
    if (m_playsMix) {
        m_player.warn(QStringLiteral("playTo: a mix has no length; change its state instead"));
        return;
    }
    m_lifeline.interrupt();
    m_goal = goal;
    m_now.paused = false;
    if (!m_now.running && !m_cue)
        m_cue = {m_playhead.time()};
    if (m_now.running)
        settle();
    else
        start();
}

void Playback::seek(const Moment &moment)
{
    const double seconds = moment.timeIn(m_setup.main.clip);
    m_lifeline.interrupt();
    if (m_live)
        followLiveFeed();
    if (!m_now.running || m_atStart || !hasClip())
        m_cue = moment;
    m_playhead.seek(seconds);
    m_mixTime = std::max(seconds, 0.0);
    m_mainSeek = m_layersSeek = time();
    m_events.resize(m_nextEvent);
    endFade();
    settle();
}

bool Playback::rebind()
{
    m_bound = false;
    return settle();
}

bool Playback::refresh()
{
    // The coming frame shows it, which keeps an animated weight from doubling the writes.
    if (isTicking())
        return true;
    return m_now.running && hasClip() && !m_live ? show() && announce() : settle();
}

void Playback::noteContent()
{
    m_setup.layers.removeAll(nullptr);
    const Playable &main = m_setup.main;
    m_playsMix = main.mix ? !PartAccess::isPhased(*main.mix)
                          : main.clip.isNull() && !m_setup.layers.isEmpty();
    m_hasContent = m_playsMix || main.mix || !main.clip.isNull();
    m_mixer.writer().setOrder(m_now.running && hasClip() ? m_order : 0);
}

void Playback::partChanged(PartChange change)
{
    m_bound = m_bound && change != PartChange::Structure;
    m_mixer.outdateValues();
    if (isTicking() || std::exchange(m_refreshIsPosted, true))
        return;
    const auto refreshLater = [this] {
        m_refreshIsPosted = false;
        noteContent();
        refresh();
    };
    QMetaObject::invokeMethod(&m_player, refreshLater, Qt::QueuedConnection);
}

void Playback::rewind()
{
    m_playhead.setGoal({});
    m_playhead.rewind(direction());
    m_mainSeek = m_mixTime = m_cue ? std::max(m_cue->timeIn(m_setup.main.clip), 0.0) : 0;
    if (m_cue) {
        m_playhead.seek(m_mixTime);
        m_layersSeek = m_mixTime;
    }
}

void Playback::halt()
{
    m_lifeline.interrupt();
    m_now = {};
    m_goal.reset();
    m_playhead.setGoal({});
    m_atStart = false;
    m_cue.reset();
    m_events.resize(m_nextEvent);
    setTicking(false);
    m_mixer.writer().setOrder(0);
}

void Playback::finish()
{
    halt();
    if (announce())
        Q_EMIT m_player.finished();
}

void Playback::endFade()
{
    m_comingFade.reset();
    m_mixer.endFade();
}

void Playback::play(double seconds, bool isClockFrame)
{
    m_lifeline.interrupt();
    const Lifeline::Watch watch(m_lifeline);
    // Objects may come late, and nothing tells of that. A model's nodes do not.
    if (!m_isFullyBound && !m_writesPose) {
        m_sinceBinding += seconds;
        m_bound = m_bound && m_sinceBinding <= RetryInterval;
    }
    // A marker's handler may change the rate, so what is left of the frame is kept in seconds.
    for (double forFades = seconds;; forFades = 0) {
        // The clock's frames leave a new rig to remap(), which is on its way.
        m_bound = m_bound && (isClockFrame || !m_mixer.writer().isStale());
        if (!m_bound)
            noteContent();
        if (m_live)
            followLiveFeed();
        if (!m_now.running || !hasClip() || (!m_bound && !bind()) || !watch.isCurrent())
            return;
        Tick tick{seconds * m_rate, forFades, &m_events, true, true, &m_playhead};
        tick.seconds = std::clamp(tick.seconds, -Playhead::LongestStep, Playhead::LongestStep);
        Playhead::Event event = Playhead::Event::Arrived;
        if (m_rate != 0 || (m_playhead.length() == 0 && !m_playsMix)) {
            if (std::exchange(m_atStart, false))
                m_cue.reset();
            qint64 left = m_playsMix ? 0 : m_playhead.ticksIn(std::abs(tick.seconds));
            if (m_playsMix)
                advanceMixTime(tick.seconds);
            else if (m_live && waitsForLiveFeed(tick.seconds))
                m_playhead.seek(m_playhead.length());
            else
                event = m_playhead.travel(left, direction());
            // A clip that is shorter than its fade waits at its end.
            if (event == Playhead::Event::End
                && m_mixer.fadeLeft() - forFades >= 1 / Playhead::TicksPerSecond) {
                event = Playhead::Event::Arrived;
            } else if (left > 0) {
                seconds = double(left) / Playhead::TicksPerSecond / std::abs(m_rate);
                tick.seconds -= seconds * m_rate;
            } else {
                seconds = 0;
            }
        } else if (m_mixer.isLoneClip()) {
            return;
        }
        if (m_live) {
            coverLiveTime();
            if ((!m_bound && !bind()) || !watch.isCurrent())
                return;
        }
        m_mixer.advance(tick);
        if (event == Playhead::Event::Arrived) {
            if (write() && announce() && !m_events.empty())
                reportEvents();
            return;
        }
        if (event == Playhead::Event::End) {
            if (write() && announce() && reportEvents() && watch.isCurrent())
                finish();
            return;
        }
        // It has been crossed, whatever the handlers of the pose go on to do.
        const Marker marker = m_playhead.marker();
        if (write() && announce() && reportEvents())
            Q_EMIT m_player.markerReached(marker.name, marker.value);
        if (!watch.isCurrent())
            return;
    }
}

/// Going back past its start, a mix goes on from the end of its cycle, if it has one.
void Playback::advanceMixTime(double seconds)
{
    m_mixTime += seconds;
    if (m_mixTime >= 0)
        return;
    const double cycle = m_mixer.cycle();
    m_mixTime = cycle > 0 ? m_mixTime - cycle * std::floor(m_mixTime / cycle) : 0;
}

bool Playback::reportEvents()
{
    const Lifeline::Watch watch(m_lifeline);
    while (m_nextEvent < m_events.size()) {
        const MixEvent event = std::move(m_events[m_nextEvent++]);
        if (event.marker)
            Q_EMIT m_player.markerReached(event.marker->name, event.marker->value);
        else if (event.layer)
            Q_EMIT event.layer->finished();
        else
            MachineNode::report(event);
        if (!watch.isAlive())
            return false;
    }
    m_events.clear();
    m_nextEvent = 0;
    return true;
}

bool Playback::settle()
{
    noteContent();
    if (m_live)
        followLiveFeed();
    if (m_atStart || m_cue)
        rewind();
    if (m_goal)
        m_playhead.setGoal(m_goal->timeIn(m_setup.main.clip));
    setTicking(m_now.running && !m_now.paused && hasClip());
    const bool shows = hasClip() && (m_now.running || m_cue);
    return (!shows || show()) && announce();
}

bool Playback::show()
{
    if (m_live)
        coverLiveTime();
    if (m_bound && !m_mixer.writer().isStale())
        place();
    else if (!bind())
        return false;
    return write();
}

bool Playback::write()
{
    const Lifeline::Watch watch(m_lifeline);
    m_hasShown = true;
    m_mixer.write(m_playhead.time());
    return watch.isAlive();
}

void Playback::place()
{
    if (const auto seconds = std::exchange(m_mainSeek, {}); seconds && m_playsMix)
        m_mixer.seekMain(*seconds);
    if (const auto seconds = std::exchange(m_layersSeek, {}))
        m_mixer.seekLayers(*seconds);
    m_mixer.advance({.playhead = &m_playhead});
}

void Playback::findFootprint()
{
    Footprint footprint;
    footprint.addBytes(this, sizeof(void *));
    footprint.add(m_lifeline, m_rate, m_announcedLoop, m_now, m_live, m_playhead, m_events);
    m_mixer.addTo(footprint);
    setFootprint(footprint);
}

bool Playback::bind()
{
    m_bound = true;
    m_sinceBinding = 0;
    m_watch = std::make_shared<PartWatch>([this](PartChange change) { partChanged(change); });
    Mixer::Setup setup = m_setup;
    if (m_additive && !m_additive->clip().isNull())
        setup.layers.append(m_additive.get());
    Findings findings = m_mixer.bind(setup, std::exchange(m_comingFade, {}), m_watch);
    for (const std::optional<Moment> &moment : {m_cue, m_goal}) {
        if (const QString fault = moment ? moment->faultIn(setup.main.clip) : QString();
            !fault.isNull())
            findings.faults.append({nullptr, fault});
    }
    m_isFullyBound = !findings.isIncomplete;
    m_writesPose = m_mixer.writer().writesPose();
    if (!m_mixer.isLoneClip())
        m_events.reserve(16);
    place();
    findFootprint();
    callWhenLoaded(findings.loaders, &m_player, "remap()");
    // A target that is null for now, such as a Loader's item, is no mistake.
    if (m_hasTargetBeenSet && !m_setup.target)
        return true;
    // A scene that is still being made, by a Loader say, gets until the event loop to finish.
    if (std::exchange(m_sceneMayGrow, false) && !findings.faults.isEmpty()) {
        QMetaObject::invokeMethod(&m_player, [this] { rebind(); }, Qt::QueuedConnection);
        return true;
    }
    const Lifeline::Watch watch(m_lifeline);
    m_faults.startRound();
    for (const auto &[culprit, message] : findings.faults) {
        const bool isNew = m_faults.add(message, culprit);
        if (isNew && culprit)
            PartAccess::warn(*culprit, message);
        else if (isNew)
            m_player.warn(message);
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
    if (changed(m_announcedTime, [this] { return time(); }) && m_timeHasListener)
        Q_EMIT m_player.timeChanged();
    if (watch.isAlive() && m_timeHasListener
        && changed(m_announcedProgress, [this] { return progress(); }))
        Q_EMIT m_player.progressChanged();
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
