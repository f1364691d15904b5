#pragma once

#include <ClipKit/ChannelTarget>
#include <ClipKit/CompiledClip>

#include <QtCore/QObject>

namespace ClipKit {

class ClipLayer;
class ClipRecorder;
class Mix;
class RootMotion;

namespace Internal {
class Playback;
}
namespace Qml {
class PlayerElement;
}

/// Plays a clip or a mix on a model or on the properties of any QObject, in step with Qt's other
/// animations. Its targets must live in its thread. A handler of any signal, a target's included,
/// may call any function here, or delete the player or a target.
class CLIPKIT_CORE_EXPORT ClipPlayer : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(bool running READ isRunning WRITE setRunning NOTIFY runningChanged)
    Q_PROPERTY(bool paused READ isPaused WRITE setPaused NOTIFY pausedChanged)
    Q_PROPERTY(int loops READ loops WRITE setLoops NOTIFY loopsChanged)
    Q_PROPERTY(bool pingPong READ pingPong WRITE setPingPong NOTIFY pingPongChanged)
    Q_PROPERTY(
        double playbackRate READ playbackRate WRITE setPlaybackRate NOTIFY playbackRateChanged)
    Q_PROPERTY(double time READ time WRITE seek NOTIFY timeChanged)
    Q_PROPERTY(double progress READ progress WRITE setProgress NOTIFY progressChanged)
    Q_PROPERTY(double length READ length NOTIFY lengthChanged)
    Q_PROPERTY(int currentLoop READ currentLoop NOTIFY currentLoopChanged)
    Q_PROPERTY(double crossFade READ crossFade WRITE setCrossFade NOTIFY crossFadeChanged)
    Q_PROPERTY(double additiveWeight READ additiveWeight WRITE setAdditiveWeight NOTIFY
                   additiveWeightChanged)
    Q_PROPERTY(AdditiveReference additiveReference READ additiveReference WRITE setAdditiveReference
                   NOTIFY additiveReferenceChanged)

public:
    enum Loops { Infinite = -1 };
    Q_ENUM(Loops)

    /// What an additive clip's values are measured from.
    enum AdditiveReference {
        Identity,   ///< Zero, no rotation, and 1 for a channel named "Scale", which multiplies.
        FirstFrame, ///< The clip's own values at time 0.
    };
    Q_ENUM(AdditiveReference)

    explicit ClipPlayer(QObject *parent = nullptr);
    ~ClipPlayer() override;

    CompiledClip clip() const;
    /// The player goes on with the new clip from its start, fading over crossFade().
    /// `targets` is empty, or has an entry for each channel.
    void setClip(const CompiledClip &clip, const QList<ChannelTarget> &targets = {});
    /// Compiles the clip first. If that fails, it warns and keeps the one that it has.
    Diagnostics setClip(const AnimationClip &clip, const QList<ChannelTarget> &targets = {});
    /// A mix runs until it is stopped. The player does not own it.
    Mix *mix() const;
    void setClip(Mix *mix);
    /// Plays its clip as that grows, and waits at the end until the recorder is stopped.
    void setClip(const ClipRecorder &recorder);
    /// For an edit of the same clip: keeps the time and the loop, and does not fade.
    void updateClip(const CompiledClip &clip, const QList<ChannelTarget> &targets = {});

    /// From the lowest to the topmost. The player owns neither these nor the root motion.
    QList<ClipLayer *> layers() const;
    void setLayers(const QList<ClipLayer *> &layers);
    RootMotion *rootMotion() const;
    void setRootMotion(RootMotion *rootMotion);

    /// Loops for as long as the player runs, on top of clip(). A null clip removes it.
    CompiledClip additiveClip() const;
    void setAdditiveClip(const CompiledClip &clip, const QList<ChannelTarget> &targets = {});
    void updateAdditiveClip(const CompiledClip &clip, const QList<ChannelTarget> &targets = {});
    double additiveWeight() const;
    void setAdditiveWeight(double weight);
    AdditiveReference additiveReference() const;
    void setAdditiveReference(AdditiveReference reference);

    QObject *target() const;
    void setTarget(QObject *target);
    bool isRunning() const;
    void setRunning(bool running);
    bool isPaused() const;
    void setPaused(bool paused);
    /// Negative is endless, and 0 plays nothing.
    int loops() const;
    void setLoops(int loops);
    /// Makes each loop go there and back.
    bool pingPong() const;
    void setPingPong(bool pingPong);
    /// Negative plays backwards.
    double playbackRate() const;
    void setPlaybackRate(double rate);
    /// In seconds, whatever the rate.
    double crossFade() const;
    void setCrossFade(double seconds);

    /// In seconds, from 0 to length(). A mix has no length, and this is how long it has run.
    double time() const;
    double length() const;
    /// time() over length(). A stopped player keeps the one that was set when the length changes.
    double progress() const;
    void setProgress(double progress);
    int currentLoop() const;

    /// A map for each clip that is sampled, with its `name`, its `time` and its `weight`, which is
    /// its own times those of the states, points and layer that it is in. Empty while stopped.
    Q_INVOKABLE QVariantList activeClips() const;

public Q_SLOTS:
    /// From the beginning, or from where a stopped player was last told to seek().
    void start();
    void stop();
    void restart();
    void pause();
    void resume();
    /// Jumps to the end and finishes, reporting no markers.
    void complete();
    /// Shows the pose at that time, running or not, and reports no markers.
    void seek(double seconds);
    /// To the first marker of that name.
    void seek(const QString &marker);
    /// Plays from where it is, either way at the size of its rate, and finishes there.
    void playTo(double seconds);
    void playTo(const QString &marker);
    /// Moves a running player on as a frame of that length would, even if it is paused.
    void advance(double seconds);
    /// Looks for the channels' objects again, after the scene has changed.
    void remap();

Q_SIGNALS:
    void started();
    void stopped();
    /// After stopped(), if the run came to its end.
    void finished();
    /// On a single clip, the player's time and pose are the marker's while the handlers run.
    void markerReached(const QString &name, const QVariant &value);

    void targetChanged();
    void layersChanged();
    void rootMotionChanged();
    void runningChanged(bool running);
    void pausedChanged(bool paused);
    void loopsChanged();
    void pingPongChanged();
    void playbackRateChanged();
    void timeChanged();
    void progressChanged();
    void lengthChanged();
    void currentLoopChanged();
    void crossFadeChanged();
    void additiveWeightChanged();
    void additiveReferenceChanged();

protected:
    void connectNotify(const QMetaMethod &signal) final;

private:
    friend class Internal::Playback;
    friend class Qml::PlayerElement;

    /// Tells of a refused value or of a channel that is not played. The default logs a warning in
    /// the category "clipkit.player".
    virtual void warn(const QString &message);
    /// While it is held, a player takes settings but neither moves nor writes.
    void setHeld(bool held);
    bool accepts(const char *what, double number, bool mayBeNegative);

    std::unique_ptr<Internal::Playback> d;
};

} // namespace ClipKit
