#include "ClipKit/quick/quickclipanimator.h"

#include "ClipKit/quick/sharedport.h"
#include "porting/portplayback.h"
#include "porting/quickobjects.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlInfo>
#include <QtQml/QQmlProperty>

namespace ClipKit::Qml {

QuickClipAnimator::QuickClipAnimator(QObject *parent) : QObject(parent)
{
    connect(this, &QuickClipAnimator::runningChanged, this, &QuickClipAnimator::showRunningInside);
}

QuickClipAnimator::~QuickClipAnimator()
{
    dropPlayback();
    delete m_sharedPort;
}

void QuickClipAnimator::tick(double seconds)
{
    const QPointer self(this);
    const auto playback = m_playback;
    const qint64 loop = playback->loop();
    drive([seconds](Internal::PortPlayback &moving) {
        moving.advanceBy(Internal::ticksOf(seconds));
    });
    if (self && m_isOutdated && m_running && m_playback == playback && playback->loop() != loop)
        restartFromLoop();
}

/// Qt Quick takes in new values at the root's next loop.
void QuickClipAnimator::_q_innerEdited()
{
    const bool isLone = sender() == animation();
    if (!m_running || !inner() || !(isLone || Internal::groupsFollowChanges()))
        return;
    m_isOutdated = true;
    if (!isLone && m_playback->timeInLoop() == 0)
        restartFromLoop();
}

void QuickClipAnimator::restartFromLoop()
{
    const QPointer self(this);
    const auto old = m_playback;
    m_loopsBefore += old->loop();
    read(m_loopsBefore);
    if (!self || m_playback != old || m_status != Ready)
        return;
    old->cancel();
    m_playback = std::make_shared<Internal::PortPlayback>(m_port);
    drive([](Internal::PortPlayback &fresh) { fresh.advanceBy(0); });
}

QObject *QuickClipAnimator::inner() const
{
    return animation() && animation()->inherits("QQuickAbstractAnimation") ? animation() : nullptr;
}

void QuickClipAnimator::_q_innerRunningChanged(bool running)
{
    if (!m_complete || running == isRunning())
        return;
    m_innerHasSpoken = true; // it has emitted started() or stopped() itself
    const QPointer self(this);
    setRunning(running);
    if (self) {
        m_innerHasSpoken = false;
        showRunningInside();
    }
}

void QuickClipAnimator::showRunningInside()
{
    const QPointer<QObject> pasted = inner();
    const bool running = isRunning();
    if (!pasted || !m_complete || pasted->property("running").toBool() == running)
        return;
    {
        const QSignalBlocker quiet(pasted);
        pasted->setProperty("running", running);
    }
    QMetaObject::invokeMethod(pasted, "runningChanged", Q_ARG(bool, running));
}

void QuickClipAnimator::setAnimation(QObject *animation)
{
    if (m_pasted.object() == animation)
        return;
    if (QObject *old = range() ? range() : inner())
        old->disconnect(this);
    m_follower.reset();
    m_pasted.adopt(animation, this, true);
    if (animation && animation->inherits("QQuickTimeline"))
        followTimeline();
    for (const auto early = std::exchange(m_earlyValues, {}); const QByteArray &name : early.keys())
        passOn(name.constData(), early[name]);
    if (const QObject *driver = range() ? range() : inner()) {
        connect(driver, SIGNAL(loopCountChanged(int)), this, SIGNAL(loopsChanged()));
        connect(driver, SIGNAL(alwaysRunToEndChanged(bool)), this, SIGNAL(alwaysRunToEndChanged()));
        for (const QByteArray name : {"duration", "from", "to", "easing"})
            Internal::connectChanges(driver, this, QByteArray(name + "Changed()").constData(),
                                     {name});
    }
    if (inner()) {
        connect(inner(), SIGNAL(runningChanged(bool)), this, SLOT(_q_innerRunningChanged(bool)));
        connect(inner(), SIGNAL(pausedChanged(bool)), this, SLOT(_q_innerPausedChanged(bool)));
    }
    for (const auto signal :
         {&QuickClipAnimator::animationChanged, &QuickClipAnimator::loopsChanged,
          &QuickClipAnimator::alwaysRunToEndChanged, &QuickClipAnimator::durationChanged,
          &QuickClipAnimator::fromChanged, &QuickClipAnimator::toChanged,
          &QuickClipAnimator::easingChanged})
        Q_EMIT(this->*signal)();
    if (m_complete)
        read();
    if (m_complete && m_follower)
        m_follower->begin(m_valueSourceTarget.object);
}

void QuickClipAnimator::followTimeline()
{
    using Internal::TimelineFollower;
    m_running = false;
    dropPlayback();
    m_follower = std::make_unique<TimelineFollower>(animation());
    connect(m_follower.get(), &TimelineFollower::pausedChanged, this,
            &QuickClipAnimator::pausedChanged);
    // One range may start as another stops, and a ping-pong does so at each turn.
    connect(m_follower.get(), &TimelineFollower::runningChanged, this, [this] {
        const bool running = isRunning();
        if (std::exchange(m_rangeWasRunning, running) != running
            && notify(running ? &QuickClipAnimator::started : &QuickClipAnimator::stopped))
            Q_EMIT runningChanged();
    });
    connect(m_follower.get(), &TimelineFollower::finished, this, [this] {
        if (!isRunning())
            Q_EMIT finished();
    });
    if (m_loops)
        passOn("loops", *m_loops);
    if (m_alwaysRunToEnd)
        passOn("alwaysRunToEnd", *m_alwaysRunToEnd);
    m_startIsDue = false;
    if (m_runningAsWritten && !m_complete)
        setRunning(*m_runningAsWritten);
    if (std::exchange(m_paused, false))
        setPaused(true);
}

QVariant QuickClipAnimator::innerValue(const char *name) const
{
    const QObject *driver = range() ? range() : inner();
    return driver ? driver->property(name) : m_earlyValues.value(name);
}

void QuickClipAnimator::passOn(const char *name, const QVariant &value)
{
    QObject *driver = range() ? range() : inner();
    if (!animation())
        m_earlyValues.insert(name, value);
    else if (!driver || !QQmlProperty::write(driver, QLatin1String(name), value))
        qmlWarning(this) << "the animation inside it cannot take this " << name;
}

bool QuickClipAnimator::isRunning() const
{
    return range() ? innerValue("running").toBool() : m_running || m_startIsDue;
}

void QuickClipAnimator::setLoops(int loops)
{
    const int old = this->loops();
    m_loops = std::max(loops, int(Infinite));
    if (range())
        passOn("loops", *m_loops);
    else if (m_loops != old)
        Q_EMIT loopsChanged();
}

bool QuickClipAnimator::alwaysRunToEnd() const
{
    const QObject *driver = Internal::PastedAnimation::driverOf(animation());
    return m_alwaysRunToEnd.value_or(driver && driver->property("alwaysRunToEnd").toBool());
}

void QuickClipAnimator::setAlwaysRunToEnd(bool always)
{
    const bool old = alwaysRunToEnd();
    m_alwaysRunToEnd = always;
    if (range())
        passOn("alwaysRunToEnd", always);
    else if (always != old)
        Q_EMIT alwaysRunToEndChanged();
}

SharedPort *QuickClipAnimator::sharedPort()
{
    if (!m_sharedPort) {
        m_sharedPort = new SharedPort(this, m_pasted);
        m_sharedPort->setPort(m_port, {.fallback = m_valueSourceTarget});
    }
    return m_sharedPort;
}

QObject *QuickClipAnimator::clip()
{
    return sharedPort()->clip();
}

QObject *QuickClipAnimator::channelMapper()
{
    return sharedPort()->mapper();
}

void QuickClipAnimator::setTarget(const QQmlProperty &property)
{
    m_valueSourceTarget = {property.object(), property.name()};
}

void QuickClipAnimator::classBegin()
{
    m_complete = false;
    // Later than componentComplete(), when a Path that is declared further up is still empty.
    if (const QObject *attached = qmlAttachedPropertiesObject<QQmlComponent>(this))
        connect(attached, SIGNAL(completed()), this, SLOT(_q_startIfDue()));
}

void QuickClipAnimator::componentComplete()
{
    if (m_follower) {
        m_complete = true;
        m_rangeWasRunning = isRunning();
        read();
        m_follower->begin(m_valueSourceTarget.object);
        if (m_valueSourceTarget.object && !m_runningAsWritten)
            start();
        return;
    }
    // That starts it, unless its `running` is set or bound to false.
    auto *source = qobject_cast<QQmlPropertyValueSource *>(inner());
    if (source && m_valueSourceTarget.object && !m_runningAsWritten) {
        const QSignalBlocker quiet(inner());
        source->setTarget(QQmlProperty(m_valueSourceTarget.object, m_valueSourceTarget.property));
    }
    m_complete = true;
    const bool wasDue = m_startIsDue;
    const bool runsInside =
        inner() ? inner()->property("running").toBool() : bool(m_valueSourceTarget.object);
    m_innerHasSpoken = runsInside && inner() && !m_valueSourceTarget.object;
    m_startIsDue = m_runningAsWritten.value_or(m_pasted.wasRunning() || runsInside);
    m_paused = m_startIsDue && (m_paused || m_pasted.wasPaused());
    if (m_startIsDue != wasDue)
        Q_EMIT runningChanged();
    if (!m_startIsDue || m_sharedPort)
        read();
}

void QuickClipAnimator::_q_startIfDue()
{
    if (m_complete && m_startIsDue)
        begin();
}

void QuickClipAnimator::read(qint64 loopsPlayed)
{
    const int left = loops() <= 0 ? loops() : int(std::max<qint64>(loops() - loopsPlayed, 1));
    m_port = m_pasted.read({.fallback = m_valueSourceTarget, .loops = left});
    m_isOutdated = false;
    for (const QObject *element : std::as_const(m_port.elements))
        Internal::connectChanges(element, this, "_q_innerEdited()",
                                 {"from", "to", "duration", "easing"});
    if (!animation())
        m_port.diagnostics.append(
            Diagnostic::error("QuickClipAnimator is empty; write a Qt Quick animation inside it"));
    QStringList errors;
    m_reporter.startRound();
    for (const Diagnostic &diagnostic : std::as_const(m_port.diagnostics)) {
        const QString located =
            m_reporter.report(m_port.culprits.value(diagnostic.key, this), diagnostic.message);
        if (diagnostic.isError())
            errors.append(located);
    }
    errors.removeDuplicates();
    const Status oldStatus = std::exchange(m_status, errors.isEmpty() ? Ready : Error);
    const QString oldError = std::exchange(m_errorString, errors.join(u'\n'));
    if (m_sharedPort)
        m_sharedPort->setPort(m_port, {.fallback = m_valueSourceTarget});
    if (m_errorString != oldError)
        Q_EMIT errorStringChanged();
    if (m_status != oldStatus)
        Q_EMIT statusChanged();
}

void QuickClipAnimator::setRunning(bool running)
{
    if (!m_complete)
        m_runningAsWritten = running;
    if (const QPointer<QObject> own = range()) {
        if (running)
            animation()->setProperty("enabled", true);
        if (own)
            own->setProperty("running", running);
    } else if (!m_complete) {
        if (std::exchange(m_startIsDue, running) != running)
            Q_EMIT runningChanged();
    } else if (m_startIsDue && !running) {
        m_startIsDue = false;
        m_paused = false;
        read();
        Q_EMIT runningChanged();
    } else if (running && !m_running) {
        begin();
    } else if (!running && m_running) {
        end();
    }
}

void QuickClipAnimator::begin()
{
    const bool wasRunning = std::exchange(m_startIsDue, false);
    if (m_playback && loops() != 1) { // still running to its end, so it carries on
        m_playback->setRemainingLoops(loops());
        m_running = true;
        Q_EMIT runningChanged();
        return;
    }
    read();
    if (m_running) // a handler of the status has started it
        return;
    dropPlayback();
    if (m_status != Ready) {
        m_paused = false;
        if (wasRunning)
            Q_EMIT runningChanged();
        return;
    }

    const auto playback = std::make_shared<Internal::PortPlayback>(m_port);
    m_loopsBefore = 0;
    m_playback = playback;
    m_running = true;
    setTicking(true);
    const QPointer self(this);
    if (!announce(&QuickClipAnimator::started) || m_playback != playback)
        return;
    const bool startsPaused = m_paused;
    drive([](Internal::PortPlayback &fresh) { fresh.advanceBy(0); });
    if (!self || m_playback != playback)
        return;
    if (startsPaused && m_paused) {
        setTicking(false);
        playback->setPaused(true);
    }
    if (self && !wasRunning)
        Q_EMIT runningChanged();
}

void QuickClipAnimator::end()
{
    m_running = false;
    const std::shared_ptr<Internal::PortPlayback> playback = m_playback;
    const bool wasPaused = std::exchange(m_paused, false);
    const bool runsOn = alwaysRunToEnd() && !playback->isFinished();
    if (runsOn) {
        playback->setRemainingLoops(1);
        playback->setPaused(false);
        setTicking(true);
    } else {
        m_playback.reset();
        setTicking(false);
        playback->cancel();
    }
    if (wasPaused && !notify(&QuickClipAnimator::pausedChanged))
        return;
    if ((runsOn || announce(&QuickClipAnimator::stopped)) && !m_running)
        Q_EMIT runningChanged();
}

void QuickClipAnimator::drive(const std::function<void(Internal::PortPlayback &)> &action)
{
    const std::shared_ptr<Internal::PortPlayback> playback = m_playback;
    if (!playback)
        return;
    const QPointer self(this);
    action(*playback);
    if (self && m_playback == playback && playback->isFinished()) {
        if (m_running) {
            end();
        } else {
            dropPlayback();
            announce(&QuickClipAnimator::stopped);
        }
        if (self)
            announce(&QuickClipAnimator::finished);
    }
}

void QuickClipAnimator::dropPlayback()
{
    setTicking(false);
    if (const auto playback = std::exchange(m_playback, nullptr))
        playback->cancel();
}

void QuickClipAnimator::restart()
{
    const QPointer self(this);
    stop();
    if (self)
        start();
}

void QuickClipAnimator::setPaused(bool paused)
{
    if (range())
        range()->setProperty("paused", paused);
    if (range() || m_paused == paused)
        return;
    if (m_complete && !isRunning()) {
        qmlWarning(this) << "it cannot be paused while it is not running";
        return;
    }
    m_paused = paused;
    const QPointer self(this);
    setTicking(m_playback && !paused);
    drive([paused](Internal::PortPlayback &playback) { playback.setPaused(paused); });
    if (self)
        Q_EMIT pausedChanged();
}

void QuickClipAnimator::complete()
{
    if (range()) {
        QMetaObject::invokeMethod(range(), "complete");
        return;
    }
    const QPointer self(this);
    _q_startIfDue();
    if (self && m_running)
        drive(&Internal::PortPlayback::complete);
}

bool QuickClipAnimator::notify(void (QuickClipAnimator::*signal)())
{
    const QPointer self(this);
    Q_EMIT(this->*signal)();
    return !self.isNull();
}

bool QuickClipAnimator::announce(void (QuickClipAnimator::*signal)())
{
    // For handlers that were pasted along with the animation.
    const QPointer self(this);
    if (!std::exchange(m_innerHasSpoken, false) && inner()
        && !inner()->inherits("QQuickTimelineAnimation"))
        QMetaObject::invokeMethod(animation(), QMetaMethod::fromSignal(signal).name().constData());
    return self && notify(signal);
}

} // namespace ClipKit::Qml
