#include "ClipKit/quick/clipanimationimpl.h"
#include "playback/player/playback.h"

#include <QtQml/QQmlInfo>

#include <algorithm>

namespace ClipKit::Qml {
namespace {

/// In milliseconds. A reversed animation of no duration would show its start.
constexpr double ShortestDuration = 1;
constexpr double LongestDuration = 1e9;

QObject *outermostAnimation(QObject *animation)
{
    while (animation->parent() && animation->parent()->inherits("QQuickAnimationGroup"))
        animation = animation->parent();
    return animation;
}

} // namespace

void ClipAnimationImpl::Player::warn(const QString &message)
{
    qmlWarning(culprit) << message;
}

ClipAnimationImpl::ClipAnimationImpl()
    : m_clip(this, "clip",
             {[this](const auto &clip, const auto &targets) { m_player.updateClip(clip, targets); },
              [this](const auto &clip, const auto &targets) { m_player.updateClip(clip, targets); },
              {},
              [this] { regroup(); }})
{
    m_player.culprit = this;
    connect(&m_player, &ClipPlayer::lengthChanged, this, &ClipAnimationImpl::followLength);
    connect(&m_player, &ClipPlayer::markerReached, this, &ClipAnimationImpl::markerReached);
}

ClipAnimationImpl::~ClipAnimationImpl()
{
    if (m_peers)
        m_peers->removeOne(this);
}

void ClipAnimationImpl::componentComplete()
{
    if (!m_animation)
        return;
    m_player.culprit = m_animation;
    Internal::Playback::of(m_player).setFace(m_animation);
    // One that is declared further up is complete only after a running animation has started.
    if (const Clip *own = Clip::of(clip()); own && own->status() == Clip::Null)
        qobject_cast<QQmlParserStatus *>(clip())->componentComplete();
    if (QObject *owner = outermostAnimation(m_animation)->parent();
        owner && owner->inherits("QQuickTransition"))
        m_transition = owner;
    regroup();
    const QObject *runner = m_transition ? m_transition.data() : outermostAnimation(m_animation);
    const QMetaObject *meta = runner->metaObject();
    connect(runner, meta->property(meta->indexOfProperty("running")).notifySignal(), this,
            staticMetaObject.method(staticMetaObject.indexOfSlot("letGoIfStopped()")));
    m_isJustLoaded = true;
    QMetaObject::invokeMethod(this, [this] { m_isJustLoaded = false; }, Qt::QueuedConnection);
}

/// A paused player would go on holding its properties against those that were started before it.
void ClipAnimationImpl::letGoIfStopped()
{
    if (!sender()->property("running").toBool())
        m_player.stop();
}

void ClipAnimationImpl::followLength()
{
    updateDuration();
    // A model may have loaded just after the start.
    if (m_isJustLoaded && outermostAnimation(m_animation)->property("running").toBool())
        QMetaObject::invokeMethod(outermostAnimation(m_animation), "restart");
}

void ClipAnimationImpl::setTarget(QObject *target)
{
    m_player.stop();
    m_isUnfinished = m_hasEnded = false;
    if (target || m_player.target())
        m_player.setTarget(target);
    regroup();
}

void ClipAnimationImpl::setPlaybackRate(double rate)
{
    if (!std::isfinite(rate)) {
        qmlWarning(m_player.culprit) << "playbackRate must be finite";
        return;
    }
    m_rate = rate;
    updateDuration();
}

void ClipAnimationImpl::regroup()
{
    using Peers = QList<ClipAnimationImpl *>;
    thread_local QHash<std::pair<QObject *, QObject *>, std::weak_ptr<Peers>> groups;
    if (const auto old = std::exchange(m_peers, {}))
        old->removeOne(this);
    if (m_transition && clip()) {
        const std::pair key(clip(), target());
        m_peers = groups.value(key).lock();
        if (!m_peers) {
            m_peers.reset(new Peers, [key](const Peers *peers) {
                groups.remove(key);
                delete peers;
            });
            groups.insert(key, m_peers);
        }
        m_peers->append(this);
    }
    updateDuration();
}

const ClipAnimationImpl *ClipAnimationImpl::predecessor() const
{
    if (!m_peers || m_animation->property("loops").toInt() != 1)
        return nullptr;
    const auto found = std::ranges::find_if(*m_peers, &ClipAnimationImpl::m_isUnfinished);
    // Another in the same Transition follows it, and does not interrupt it.
    return found != m_peers->end() && (*found == this || (*found)->m_transition != m_transition)
        ? *found
        : nullptr;
}

void ClipAnimationImpl::updateDuration()
{
    double distance = m_player.length();
    if (const ClipAnimationImpl *other = predecessor()) {
        const bool willReverse =
            other == this && !m_isReversed && m_transition->property("reversible").toBool();
        distance = (m_rate < 0) != willReverse ? other->m_player.time()
                                               : distance - other->m_player.time();
    }
    const double milliseconds = distance > 0 ? 1000 * distance / std::abs(m_rate) : 0;
    const int duration = qRound(std::clamp(milliseconds, ShortestDuration, LongestDuration));
    if (std::exchange(m_duration, duration) != duration)
        Q_EMIT durationChanged();
}

void ClipAnimationImpl::updatePeers()
{
    for (qsizetype i = 0; m_peers && i < m_peers->size(); ++i)
        m_peers->at(i)->updateDuration();
}

void ClipAnimationImpl::passEnd(bool isLast)
{
    if (m_progress == 1 && isLast != m_isReversed)
        m_progress = 0;
    else
        begin(isLast);
}

void ClipAnimationImpl::begin(bool isReversed)
{
    const ClipAnimationImpl *other = predecessor();
    const std::optional<double> start =
        other ? std::optional(other->m_player.time()) : std::nullopt;
    for (ClipAnimationImpl *peer : m_peers ? *m_peers : QList{this}) {
        peer->m_isUnfinished = peer->m_hasEnded = false;
        peer->m_player.stop();
    }
    const bool isBackwards = (m_rate < 0) != isReversed;
    m_isReversed = isReversed;
    m_isUnfinished = true;
    m_progress = 0;
    m_distance = !start ? m_player.length() : isBackwards ? *start : m_player.length() - *start;

    const QPointer self(this);
    m_player.setPlaybackRate(isBackwards ? -1 : 1);
    m_player.setPaused(true);
    if (start)
        m_player.seek(*start);
    if (self)
        m_player.start();
    if (self)
        updatePeers();
}

/// Only an AnimationController does that.
void ClipAnimationImpl::scrubBack(double progress)
{
    m_progress = progress;
    m_isUnfinished = true;
    m_hasEnded = false;
    const QPointer self(this);
    const double left = (1 - progress) * m_distance;
    m_player.setPaused(true);
    m_player.seek(m_player.playbackRate() < 0 ? left : m_player.length() - left);
    if (self)
        m_player.start();
}

void ClipAnimationImpl::setProgress(double progress)
{
    if (m_hasEnded ? progress < 1 : m_isUnfinished && progress < m_progress) {
        scrubBack(progress);
        return;
    }
    if (!m_isUnfinished)
        return;
    const double step = (progress - std::exchange(m_progress, progress)) * m_distance;
    m_isUnfinished = progress < 1;
    m_hasEnded = !m_isUnfinished;
    const QPointer self(this);
    // Well past the end, so that rounding cannot leave its markers out.
    m_player.advance(m_isUnfinished ? step : step + 1);
    if (self)
        updatePeers();
}

} // namespace ClipKit::Qml
