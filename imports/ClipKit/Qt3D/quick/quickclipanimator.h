#pragma once

#include "ClipKit/Qt3D/animationclipnode.h"
#include "ClipKit/reporter.h"
#include "playback/player/clock.h"
#include "porting/pastedanimation.h"
#include "porting/portplayback.h"

#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DCore/QComponent>
#include <QtQml/QQmlParserStatus>
#include <QtQml/QQmlPropertyValueSource>
#include <QtQml/qqml.h>

namespace ClipKit::Qml {

class SharedPort;

/// QML takes a QNode for a value source only if it has an extension of its own.
class EmptyExtension : public QObject
{
    Q_OBJECT
    QML_ANONYMOUS

public:
    using QObject::QObject;
};

/// Plays the Qt Quick animation written inside it, with Qt Quick's controls.
class QuickClipAnimator : public Qt3DCore::QComponent,
                          public QQmlParserStatus,
                          public QQmlPropertyValueSource,
                          private Internal::Ticking
{
    Q_OBJECT
    QML_ELEMENT
    QML_EXTENDED(ClipKit::Qml::EmptyExtension)
    Q_INTERFACES(QQmlParserStatus QQmlPropertyValueSource)
    Q_CLASSINFO("DefaultProperty", "animation")
    Q_PROPERTY(QObject *animation READ animation WRITE setAnimation NOTIFY animationChanged)
    Q_PROPERTY(bool running READ isRunning WRITE setRunning NOTIFY runningChanged)
    Q_PROPERTY(bool paused READ isPaused WRITE setPaused NOTIFY pausedChanged)
    Q_PROPERTY(int loops READ loops WRITE setLoops NOTIFY loopsChanged)
    Q_PROPERTY(bool alwaysRunToEnd READ alwaysRunToEnd WRITE setAlwaysRunToEnd NOTIFY
                   alwaysRunToEndChanged)
    Q_PROPERTY(ClipKit::Qml::AnimationClipNode *clip READ clip CONSTANT)
    Q_PROPERTY(Qt3DAnimation::QChannelMapper *channelMapper READ channelMapper CONSTANT)
    Q_PROPERTY(Status status READ status NOTIFY statusChanged)
    Q_PROPERTY(QString errorString READ errorString NOTIFY errorStringChanged)

public:
    enum Status { Null = Clip::Null, Ready = Clip::Ready, Error = Clip::Error };
    Q_ENUM(Status)
    enum Loops { Infinite = -1 };
    Q_ENUM(Loops)

    explicit QuickClipAnimator(Qt3DCore::QNode *parent = nullptr);
    ~QuickClipAnimator() override;

    QObject *animation() const { return m_pasted.object(); }
    void setAnimation(QObject *animation);
    bool isRunning() const { return m_running || m_startIsDue; }
    void setRunning(bool running);
    bool isPaused() const { return m_paused; }
    void setPaused(bool paused);
    /// Unless set, this and alwaysRunToEnd are the inner animation's.
    int loops() const { return m_loops.value_or(Internal::PastedAnimation::loopsOf(animation())); }
    void setLoops(int loops);
    bool alwaysRunToEnd() const;
    void setAlwaysRunToEnd(bool always);
    AnimationClipNode *clip();
    Qt3DAnimation::QChannelMapper *channelMapper();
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
    bool m_isOutdated = false;
    bool m_innerHasSpoken = false;
};

} // namespace ClipKit::Qml
