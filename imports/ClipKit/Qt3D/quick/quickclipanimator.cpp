#include "ClipKit/Qt3D/quick/quickclipanimator.h"

#include "ClipKit/Qt3D/quick/portplayback.h"
#include "ClipKit/Qt3D/quick/sharedport.h"
#include "ClipKit/Qt3D/quick/ticker.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlInfo>
#include <QtQml/QQmlProperty>

namespace ClipKit::Qml {

QuickClipAnimator::QuickClipAnimator(Qt3DCore::QNode *parent)
    : QComponent(parent), m_ticker(new QuickTicker)
{
    connect(m_ticker, &QuickTicker::ticked, this, [this](int milliseconds) {
        drive([milliseconds](PortPlayback &playback) {
            playback.advanceBy(milliseconds * Internal::Millisecond);
        });
    });
}

QuickClipAnimator::~QuickClipAnimator()
{
    const bool mayBeTicking = m_ticker->state() == QAbstractAnimation::Running || m_isDriving;
    dropPlayback();
    if (mayBeTicking)
        m_ticker->deleteLater();
    else
        delete m_ticker;
}

void QuickClipAnimator::setAnimation(QObject *animation)
{
    if (m_pasted.object() == animation)
        return;
    if (QObject *old = PastedAnimation::driverOf(m_pasted.object()))
        old->disconnect(this);
    m_pasted.adopt(animation, this);
    const QObject *driver = PastedAnimation::driverOf(animation);
    if (driver && driver->inherits("QQuickAbstractAnimation")) {
        connect(driver, SIGNAL(loopCountChanged(int)), this, SIGNAL(loopsChanged()));
        connect(driver, SIGNAL(alwaysRunToEndChanged(bool)), this, SIGNAL(alwaysRunToEndChanged()));
    }
    Q_EMIT animationChanged();
    Q_EMIT loopsChanged();
    Q_EMIT alwaysRunToEndChanged();
    if (m_complete)
        read();
}

void QuickClipAnimator::setLoops(int loops)
{
    const int old = this->loops();
    m_loops = std::max(loops, int(Infinite));
    if (m_loops != old)
        Q_EMIT loopsChanged();
}

bool QuickClipAnimator::alwaysRunToEnd() const
{
    const QObject *driver = PastedAnimation::driverOf(animation());
    return m_alwaysRunToEnd.value_or(driver && driver->property("alwaysRunToEnd").toBool());
}

void QuickClipAnimator::setAlwaysRunToEnd(bool always)
{
    const bool old = alwaysRunToEnd();
    m_alwaysRunToEnd = always;
    if (always != old)
        Q_EMIT alwaysRunToEndChanged();
}

SharedPort *QuickClipAnimator::sharedPort()
{
    if (!m_sharedPort) {
        m_sharedPort = new SharedPort(this);
        m_sharedPort->setPort(m_port);
    }
    return m_sharedPort;
}

AnimationClipNode *QuickClipAnimator::clip()
{
    return sharedPort()->clip();
}

Qt3DAnimation::QChannelMapper *QuickClipAnimator::channelMapper()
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
    m_complete = true;
    const bool wasDue = m_startIsDue;
    m_startIsDue = m_runningAsWritten.value_or(m_pasted.wasRunning() || m_valueSourceTarget.object);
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

void QuickClipAnimator::read()
{
    m_port = m_pasted.read({.fallback = m_valueSourceTarget, .loops = loops()});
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
        m_sharedPort->setPort(m_port);
    if (m_errorString != oldError)
        Q_EMIT errorStringChanged();
    if (m_status != oldStatus)
        Q_EMIT statusChanged();
}

void QuickClipAnimator::setRunning(bool running)
{
    if (!m_complete) {
        m_runningAsWritten = running;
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

    const auto playback = std::make_shared<PortPlayback>(m_port, this);
    m_playback = playback;
    m_running = true;
    m_ticker->start();
    const QPointer self(this);
    if (!announce(&QuickClipAnimator::started) || m_playback != playback)
        return;
    const bool startsPaused = m_paused;
    drive([](PortPlayback &fresh) { fresh.advanceBy(0); });
    if (!self || m_playback != playback)
        return;
    if (startsPaused && m_paused) {
        m_ticker->stop();
        playback->setPaused(true);
    }
    if (self && !wasRunning)
        Q_EMIT runningChanged();
}

void QuickClipAnimator::end()
{
    m_running = false;
    const std::shared_ptr<PortPlayback> playback = m_playback;
    const bool wasPaused = std::exchange(m_paused, false);
    const bool runsOn = alwaysRunToEnd() && !playback->isFinished();
    if (runsOn) {
        playback->setRemainingLoops(1);
        playback->setPaused(false);
        m_ticker->start();
    } else {
        m_playback.reset();
        m_ticker->stop();
        const QPointer self(this);
        playback->catchUp();
        playback->cancel();
        if (!self)
            return;
    }
    if (wasPaused && !notify(&QuickClipAnimator::pausedChanged))
        return;
    if ((runsOn || announce(&QuickClipAnimator::stopped)) && !m_running)
        Q_EMIT runningChanged();
}

void QuickClipAnimator::drive(const std::function<void(PortPlayback &)> &action)
{
    const std::shared_ptr<PortPlayback> playback = m_playback;
    if (!playback)
        return;
    const QPointer self(this);
    const bool wasDriving = std::exchange(m_isDriving, true);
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
    if (self)
        m_isDriving = wasDriving;
}

void QuickClipAnimator::dropPlayback()
{
    m_ticker->stop();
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
    if (m_paused == paused)
        return;
    if (m_complete && !isRunning()) {
        qmlWarning(this) << "it cannot be paused while it is not running";
        return;
    }
    m_paused = paused;
    const QPointer self(this);
    if (m_playback && paused)
        m_ticker->stop();
    else if (m_playback)
        m_ticker->start();
    drive([paused](PortPlayback &playback) { playback.setPaused(paused); });
    if (self)
        Q_EMIT pausedChanged();
}

void QuickClipAnimator::complete()
{
    const QPointer self(this);
    _q_startIfDue();
    if (self && m_running)
        drive(&PortPlayback::complete);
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
    if (animation() && animation()->inherits("QQuickAbstractAnimation")
        && !animation()->inherits("QQuickTimelineAnimation"))
        QMetaObject::invokeMethod(animation(), QMetaMethod::fromSignal(signal).name().constData());
    return self && notify(signal);
}

} // namespace ClipKit::Qml
