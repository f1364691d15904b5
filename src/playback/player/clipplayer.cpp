#include "playback/player/clipplayer.h"

#include "playback/mixes/partaccess.h"
#include "playback/player/playback.h"

namespace ClipKit {
namespace {

using ClipChange = Internal::Playback::Change;

} // namespace

ClipPlayer::ClipPlayer(QObject *parent)
    : QObject(parent), d(std::make_unique<Internal::Playback>(*this))
{
}

ClipPlayer::~ClipPlayer()
{
    d.reset();
}

CompiledClip ClipPlayer::clip() const
{
    return d->setup().main.clip;
}

void ClipPlayer::setClip(const CompiledClip &clip, const QList<ChannelTarget> &targets)
{
    d->setClip({clip, targets}, ClipChange::AnotherClip);
}

Diagnostics ClipPlayer::setClip(const AnimationClip &clip, const QList<ChannelTarget> &targets)
{
    const auto compiled = CompiledClip::compile(clip);
    if (compiled)
        setClip(*compiled, targets);
    else
        warn(compiled.errorString());
    return compiled.diagnostics();
}

Mix *ClipPlayer::mix() const
{
    return d->setup().main.mix;
}

void ClipPlayer::setClip(Mix *mix)
{
    d->setClip({.mix = mix}, ClipChange::AnotherClip);
}

void ClipPlayer::setClip(const ClipRecorder &recorder)
{
    d->setRecorder(recorder);
}

void ClipPlayer::updateClip(const CompiledClip &clip, const QList<ChannelTarget> &targets)
{
    d->setClip({clip, targets}, ClipChange::Edit);
}

QList<ClipLayer *> ClipPlayer::layers() const
{
    QList<ClipLayer *> layers(d->setup().layers.begin(), d->setup().layers.end());
    layers.removeAll(nullptr);
    return layers;
}

void ClipPlayer::setLayers(const QList<ClipLayer *> &layers)
{
    if (std::ranges::equal(layers, this->layers()))
        return;
    d->setLayers(layers);
    Q_EMIT layersChanged();
}

RootMotion *ClipPlayer::rootMotion() const
{
    return d->setup().rootMotion;
}

void ClipPlayer::setRootMotion(RootMotion *rootMotion)
{
    if (rootMotion != this->rootMotion() && d->setRootMotion(rootMotion))
        Q_EMIT rootMotionChanged();
}

CompiledClip ClipPlayer::additiveClip() const
{
    return d->additive().clip();
}

void ClipPlayer::setAdditiveClip(const CompiledClip &clip, const QList<ChannelTarget> &targets)
{
    d->setAdditiveClip({clip, targets}, ClipChange::AnotherClip);
}

void ClipPlayer::updateAdditiveClip(const CompiledClip &clip, const QList<ChannelTarget> &targets)
{
    d->setAdditiveClip({clip, targets}, ClipChange::Edit);
}

double ClipPlayer::additiveWeight() const
{
    return d->additive().weight();
}

void ClipPlayer::setAdditiveWeight(double weight)
{
    if (weight == additiveWeight() || !accepts("additiveWeight", weight, true))
        return;
    d->additive().setWeight(weight);
    if (d->refresh())
        Q_EMIT additiveWeightChanged();
}

ClipPlayer::AdditiveReference ClipPlayer::additiveReference() const
{
    return d->additive().additiveReference();
}

void ClipPlayer::setAdditiveReference(AdditiveReference reference)
{
    if (reference == additiveReference())
        return;
    d->additive().setAdditiveReference(reference);
    if (d->rebind())
        Q_EMIT additiveReferenceChanged();
}

QObject *ClipPlayer::target() const
{
    return d->setup().target;
}

void ClipPlayer::setTarget(QObject *target)
{
    d->setTarget(target);
}

bool ClipPlayer::isRunning() const
{
    return d->isRunning();
}

void ClipPlayer::setRunning(bool running)
{
    if (running)
        start();
    else
        stop();
}

bool ClipPlayer::isPaused() const
{
    return d->isPaused();
}

void ClipPlayer::setPaused(bool paused)
{
    d->setPaused(paused);
}

int ClipPlayer::loops() const
{
    return d->playhead().loops();
}

void ClipPlayer::setLoops(int loops)
{
    if (loops != this->loops() && d->setLoops(loops))
        Q_EMIT loopsChanged();
}

bool ClipPlayer::pingPong() const
{
    return d->playhead().pingPong();
}

void ClipPlayer::setPingPong(bool pingPong)
{
    if (pingPong != this->pingPong() && d->setPingPong(pingPong))
        Q_EMIT pingPongChanged();
}

double ClipPlayer::playbackRate() const
{
    return d->rate();
}

void ClipPlayer::setPlaybackRate(double rate)
{
    if (rate != playbackRate() && accepts("playbackRate", rate, true) && d->setRate(rate))
        Q_EMIT playbackRateChanged();
}

double ClipPlayer::crossFade() const
{
    return d->crossFade();
}

void ClipPlayer::setCrossFade(double seconds)
{
    if (seconds == crossFade() || !accepts("crossFade", seconds, false))
        return;
    d->setCrossFade(seconds);
    Q_EMIT crossFadeChanged();
}

double ClipPlayer::time() const
{
    return d->time();
}

double ClipPlayer::length() const
{
    return d->playhead().length();
}

int ClipPlayer::currentLoop() const
{
    return d->currentLoop();
}

QVariantList ClipPlayer::activeClips() const
{
    QVariantList clips;
    for (const Internal::Activity &each : isRunning() ? d->activities() : Internal::Activities()) {
        if (!each.clip.isNull() && each.effectiveWeight != 0) {
            clips.append(QVariantMap{
                {"name", each.clip.name()}, {"time", each.time}, {"weight", each.effectiveWeight}});
        }
    }
    return clips;
}

void ClipPlayer::start()
{
    d->start();
}

void ClipPlayer::stop()
{
    d->stop();
}

void ClipPlayer::restart()
{
    d->restart();
}

void ClipPlayer::pause()
{
    if (isRunning())
        setPaused(true);
}

void ClipPlayer::resume()
{
    setPaused(false);
}

void ClipPlayer::complete()
{
    d->complete();
}

void ClipPlayer::seek(double seconds)
{
    if (accepts("the time to seek", seconds, true))
        d->seek({seconds});
}

void ClipPlayer::seek(const QString &marker)
{
    if (const Internal::Moment moment{.marker = marker}; !d->refuses(moment))
        d->seek(moment);
}

void ClipPlayer::playTo(double seconds)
{
    if (accepts("the time to play to", seconds, true))
        d->playTo({seconds});
}

void ClipPlayer::playTo(const QString &marker)
{
    if (const Internal::Moment moment{.marker = marker}; !d->refuses(moment))
        d->playTo(moment);
}

double ClipPlayer::progress() const
{
    return d->progress();
}

void ClipPlayer::setProgress(double progress)
{
    if (accepts("progress", progress, true))
        d->seek({.progress = std::clamp(progress, 0.0, 1.0)});
}

void ClipPlayer::advance(double seconds)
{
    if (accepts("the time to advance by", seconds, false))
        d->advance(seconds);
}

void ClipPlayer::remap()
{
    d->rebind();
}

void ClipPlayer::warn(const QString &message)
{
    qCWarning(Internal::playerLog).noquote() << message;
}

void ClipPlayer::setHeld(bool held)
{
    d->setHeld(held);
}

void ClipPlayer::connectNotify(const QMetaMethod &signal)
{
    if (d
        && (signal == QMetaMethod::fromSignal(&ClipPlayer::timeChanged)
            || signal == QMetaMethod::fromSignal(&ClipPlayer::progressChanged)))
        d->setHasTimeListener(true);
}

bool ClipPlayer::accepts(const char *what, double number, bool mayBeNegative)
{
    const QString refusal = Internal::refusalOf(what, number, mayBeNegative);
    if (!refusal.isNull())
        warn(refusal);
    return refusal.isNull();
}

} // namespace ClipKit
