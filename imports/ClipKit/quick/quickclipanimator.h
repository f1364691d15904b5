#pragma once

#include "ClipKit/clip/clip.h"
#include "ClipKit/reporter.h"
#include "playback/player/clock.h"
#include "porting/pastedanimation.h"
#include "porting/portplayback.h"
#include "porting/timelinefollower.h"

#include <QtQml/QQmlParserStatus>
#include <QtQml/QQmlPropertyValueSource>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

class SharedPort;

/// Plays the Qt Quick animation written inside it, with Qt Quick's controls. A Timeline keeps its
/// own time, and the controls are then those of its animations.
class QuickClipAnimator : public QObject,
                          public QQmlParserStatus,
                          public QQmlPropertyValueSource,
                          private Internal::Ticking
{
    Q_OBJECT
    QML_ELEMENT
    Q_INTERFACES(QQmlParserStatus QQmlPropertyValueSource)
    Q_CLASSINFO("DefaultProperty", "animation")
    Q_PROPERTY(QObject *animation READ animation WRITE setAnimation NOTIFY animationChanged)
    Q_PROPERTY(bool running READ isRunning WRITE setRunning NOTIFY runningChanged)
    Q_PROPERTY(bool paused READ isPaused WRITE setPaused NOTIFY pausedChanged)
    Q_PROPERTY(int loops READ loops WRITE setLoops NOTIFY loopsChanged)
    Q_PROPERTY(bool alwaysRunToEnd READ alwaysRunToEnd WRITE setAlwaysRunToEnd NOTIFY
                   alwaysRunToEndChanged)
    Q_PROPERTY(QVariant duration READ duration WRITE setDuration NOTIFY durationChanged)
    Q_PROPERTY(QVariant from READ from WRITE setFrom NOTIFY fromChanged)
    Q_PROPERTY(QVariant to READ to WRITE setTo NOTIFY toChanged)
    Q_PROPERTY(QEasingCurve easing READ easing WRITE setEasing NOTIFY easingChanged)
    Q_PROPERTY(QObject *clip READ clip CONSTANT)
    Q_PROPERTY(QObject *channelMapper READ channelMapper CONSTANT)
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)

public:
    enum Status { Null = Clip::Null, Ready = Clip::Ready, Error = Clip::Error };
    Q_ENUM(Status)
    enum Loops { Infinite = -1 };
    Q_ENUM(Loops)

    explicit QuickClipAnimator(QObject *parent = nullptr);
    ~QuickClipAnimator() override;

    QObject *animation() const { return m_pasted.object(); }
    void setAnimation(QObject *animation);
    bool isRunning() const;
    void setRunning(bool running);
    bool isPaused() const { return range() ? innerValue("paused").toBool() : m_paused; }
    void setPaused(bool paused);
    /// Unless set, this and alwaysRunToEnd are the inner animation's.
    int loops() const { return m_loops.value_or(Internal::PastedAnimation::loopsOf(animation())); }
    void setLoops(int loops);
    bool alwaysRunToEnd() const;
    void setAlwaysRunToEnd(bool always);
    // The inner animation's, where it has them.
    QVariant duration() const { return innerValue("duration"); }
    void setDuration(const QVariant &value) { passOn("duration", value); }
    QVariant from() const { return innerValue("from"); }
    void setFrom(const QVariant &value) { passOn("from", value); }
    QVariant to() const { return innerValue("to"); }
    void setTo(const QVariant &value) { passOn("to", value); }
    QEasingCurve easing() const { return innerValue("easing").toEasingCurve(); }
    void setEasing(const QEasingCurve &curve) { passOn("easing", curve); }
    QObject *clip();
    QObject *channelMapper();
    Status status() const { return m_status; }
    QString errorString() const { return m_errorString; }

    void setTarget(const QQmlProperty &property) override;
    void classBegin() override;
    void componentComplete() override;

public Q_SLOTS:
    void start() { setRunning(true); }
    void stop() { setRunning(false); }
    void restart();
    void pause() { setPaused(true); }
    void resume() { setPaused(false); }
    void complete();

Q_SIGNALS:
    void started();
    void stopped();
    void finished();
    void animationChanged();
    void runningChanged();
    void pausedChanged();
    void loopsChanged();
    void alwaysRunToEndChanged();
    void durationChanged();
    void fromChanged();
    void toChanged();
    void easingChanged();
    void statusChanged();
    void errorStringChanged();

private Q_SLOTS:
    void _q_startIfDue();
    void _q_innerRunningChanged(bool running);
    void _q_innerPausedChanged(bool paused) { setPaused(paused); }
    void _q_innerEdited();

private:
    void tick(double seconds) override;
    /// The pasted animation, if that has controls of its own that still work.
    QObject *inner() const;
    /// The animation that moves a pasted Timeline, or null.
    QObject *range() const { return m_follower ? m_follower->range() : nullptr; }
    QVariant innerValue(const char *name) const;
    void passOn(const char *name, const QVariant &value);
    void followTimeline();
    void showRunningInside();
    void restartFromLoop();
    void read(qint64 loopsPlayed = 0);
    void begin();
    void end();
    /// Calls the playback, which may run any handler, and then sees whether it has finished.
    void drive(const std::function<void(Internal::PortPlayback &)> &action);
    void dropPlayback();
    /// Emits a signal here and on the inner animation. Returns whether this object still exists.
    bool announce(void (QuickClipAnimator::*signal)());
    bool notify(void (QuickClipAnimator::*signal)());
    SharedPort *sharedPort();

    Internal::PastedAnimation m_pasted;
    std::unique_ptr<Internal::TimelineFollower> m_follower;
    QMap<QByteArray, QVariant> m_earlyValues; // written before there was an animation to take them
    ChannelTarget m_valueSourceTarget;
    std::optional<int> m_loops;
    std::optional<bool> m_alwaysRunToEnd;
    std::optional<bool> m_runningAsWritten;

    Internal::Port m_port;
    Reporter m_reporter;
    Status m_status = Null;
    QString m_errorString;
    std::shared_ptr<Internal::PortPlayback>
        m_playback;           // outlives `running` while it runs to the end
    qint64 m_loopsBefore = 0; // those of earlier playbacks of this run
    SharedPort *m_sharedPort = nullptr;
    bool m_complete = true;
    bool m_startIsDue = false;
    bool m_running = false;
    bool m_paused = false;
    bool m_rangeWasRunning = false;
    bool m_isOutdated = false;
    bool m_innerHasSpoken = false;
};

} // namespace ClipKit::Qml
