#pragma once

#include "ClipKit/player/cliplink.h"

#include <ClipKit/ClipPlayer>

#include <QtQml/qqml.h>

namespace ClipKit::Qml {

/// The works of ClipAnimation.qml: a player that is moved by that animation's progress.
///
/// Qt Quick fixes a duration before it starts an animation, and does not say when it cuts one
/// short. So those in Transitions always have the duration that taking over would need.
class ClipAnimationImpl : public QObject, public QQmlParserStatus
{
    Q_OBJECT
    QML_ELEMENT
    Q_INTERFACES(QQmlParserStatus)
    Q_PROPERTY(QObject *animation MEMBER m_animation)
    Q_PROPERTY(QObject *clip READ clip WRITE setClip)
    Q_PROPERTY(QObject *target READ target WRITE setTarget)
    Q_PROPERTY(double playbackRate READ playbackRate WRITE setPlaybackRate)
    Q_PROPERTY(double progress READ progress WRITE setProgress)
    Q_PROPERTY(int duration READ duration NOTIFY durationChanged)

public:
    ClipAnimationImpl();
    ~ClipAnimationImpl() override;

    QObject *clip() const { return m_clip.object(); }
    void setClip(QObject *clip) { m_clip.setObject(clip); }
    QObject *target() const { return m_player.target(); }
    void setTarget(QObject *target);
    double playbackRate() const { return m_rate; }
    void setPlaybackRate(double rate);
    double progress() const { return m_progress; }
    void setProgress(double progress);
    int duration() const { return m_duration; }

    /// Qt Quick has come to the animation's first or last child.
    Q_INVOKABLE void passEnd(bool isLast);

    void classBegin() override { }
    void componentComplete() override;

Q_SIGNALS:
    void durationChanged();
    void markerReached(const QString &name, const QVariant &value);

private Q_SLOTS:
    void letGoIfStopped();

private:
    class Player : public ClipPlayer
    {
    public:
        QObject *culprit = nullptr;

    private:
        void warn(const QString &message) override;
    };

    void begin(bool isReversed);
    void scrubBack(double progress);
    void regroup();
    /// The one that a Transition would take over from, which may be this one.
    const ClipAnimationImpl *predecessor() const;
    void updateDuration();
    void updatePeers();
    void followLength();

    QObject *m_animation = nullptr;
    QPointer<QObject> m_transition;
    Player m_player;
    ClipLink m_clip;
    /// Those in Transitions with the same clip and target, this one included.
    std::shared_ptr<QList<ClipAnimationImpl *>> m_peers;
    double m_rate = 1;
    double m_progress = 0;
    double m_distance = 0; // of this run, in the clip's seconds
    int m_duration = 1;
    bool m_isReversed = false;
    bool m_isUnfinished = false;
    bool m_hasEnded = false;
    bool m_isJustLoaded = false;
};

} // namespace ClipKit::Qml
