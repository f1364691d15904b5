#include "qt3d/animators/animatordriver.h"

#include "playback/player/playback.h"
#include "qt3d/animators/animatoraspect.h"
#include "qt3d/clipmappings.h"

#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QClipAnimator>
#include <QtCore/QElapsedTimer>
#include <QtCore/QMetaMethod>
#include <QtCore/QScopedValueRollback>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;

namespace {

// Short waits, so that time spent blocked on a first frame is not held against the scene.
constexpr int MillisecondsBetweenSearches = 200;
constexpr int SearchesForAScene = 5;

} // namespace

AnimatorDriver::AnimatorDriver(QAbstractClipAnimator *animator, Face face)
    : m_animator(animator), m_face(std::move(face)), m_warner(logMappingWarning)
{
    Playback::of(m_player).setFace(animator);
    Playback::of(m_player).setHeld(true);
    m_player.warner = [this](const QString &message) { warnOfChannel(message); };
    m_player.onTimer = [this] { lookAround(); };
    QObject::connect(&m_player, &ClipPlayer::timeChanged, &m_player, [this] { playerHasMoved(); });
    QObject::connect(&m_player, &ClipPlayer::finished, &m_player, [this] { playerHasFinished(); });
    followBase();
    request();
}

AnimatorDriver::~AnimatorDriver() = default;

/// The back end never hears of the base class, which only holds a copy of the settings. C++ that
/// has a pointer to that calls its setters.
void AnimatorDriver::followBase()
{
    m_animator->blockNotifications(true);
    const auto follow = [this]<typename Base, typename Value, typename Taken>(
                            void (Base::*changed)(Value), void (AnimatorDriver::*set)(Taken)) {
        if (auto *base = qobject_cast<Base *>(m_animator)) {
            QObject::connect(base, changed, &m_player, [this, set](Value value) {
                if (!m_isMirroring)
                    (this->*set)(value);
            });
        }
    };

    if (qobject_cast<QClipAnimator *>(m_animator)) {
        m_blankClip = new QAnimationClip;
        m_blankMapper = new QChannelMapper;
    }
    mirrorInBase();
    follow(&QAbstractClipAnimator::runningChanged, &AnimatorDriver::setRunning);
    follow(&Qt3DCore::QNode::enabledChanged, &AnimatorDriver::setEnabled);
    follow(&QAbstractClipAnimator::loopCountChanged, &AnimatorDriver::setLoopCount);
    follow(&QAbstractClipAnimator::normalizedTimeChanged, &AnimatorDriver::setNormalizedTime);
    follow(&QAbstractClipAnimator::clockChanged, &AnimatorDriver::setClock);
    follow(&QAbstractClipAnimator::channelMapperChanged, &AnimatorDriver::setChannelMapper);
    follow(&QClipAnimator::clipChanged, &AnimatorDriver::setSource);
    follow(&QBlendedClipAnimator::blendTreeChanged, &AnimatorDriver::setSource);
}

void AnimatorDriver::mirrorInBase()
{
    const QScopedValueRollback mirroring(m_isMirroring, true);
    if (auto *plain = qobject_cast<QClipAnimator *>(m_animator))
        plain->setClip(m_blankClip);
    if (auto *blended = qobject_cast<QBlendedClipAnimator *>(m_animator))
        blended->setBlendTree(nullptr);
    m_animator->setChannelMapper(m_blankMapper);
    m_animator->setLoopCount(m_loops);
    m_animator->setNormalizedTime(normalizedTime());
    m_animator->setRunning(m_running);
    // The back end does read it as it comes into a scene, and must take it for disabled then.
    m_animator->setEnabled(m_enabled && m_aspect && !m_joinedAt && !m_hasMoved);
}

void AnimatorDriver::noteConnection(const QMetaMethod &signal, bool isMade)
{
    // Qt 3D listens to every property of the nodes in a scene.
    if (signal == QMetaMethod::fromSignal(&Qt3DCore::QComponent::shareableChanged)) {
        m_hasMoved = true;
        mirrorInBase();
        outdate();
    } else if (signal.name() == "normalizedTimeChanged") {
        if (signal == QMetaMethod::fromSignal(&QAbstractClipAnimator::normalizedTimeChanged))
            m_baseTimeListeners += isMade ? 1 : -1;
        m_hasTimeListeners.reset();
        Playback::of(m_player).setHasTimeListener(true);
    }
}

void AnimatorDriver::noteChild()
{
    if (!m_aspect || m_hasMoved)
        return;
    m_joinedAt = m_aspect->readings();
    setTicking(true);
    const QScopedValueRollback mirroring(m_isMirroring, true);
    m_animator->setEnabled(false);
}

void AnimatorDriver::announce(News news)
{
    const QPointer<QObject> self(&m_player);
    mirrorInBase();
    if (self)
        m_face.announce(news);
}

void AnimatorDriver::warnOfChannel(const QString &message) const
{
    if (!m_content || !m_content->hasGeneratedMapper())
        m_warner(message);
}

void AnimatorDriver::setSource(Qt3DCore::QNode *source)
{
    if (!m_source.set(source, m_animator, [this] { setSource(nullptr); }))
        return mirrorInBase();
    outdate();
    announce(News::Source);
}

void AnimatorDriver::setChannelMapper(QChannelMapper *mapper)
{
    if (!m_mapper.set(mapper, m_animator, [this] { setChannelMapper(nullptr); }))
        return mirrorInBase();
    outdate();
    announce(News::Mapper);
}

void AnimatorDriver::setTarget(const std::optional<QPointer<QObject>> &target)
{
    if (std::exchange(m_target, target) == target)
        return;
    outdate();
    announce(News::Target);
}

void AnimatorDriver::setClock(QClock *clock)
{
    if (!m_clock.set(clock, m_animator, [this] { setClock(nullptr); }))
        return;
    QObject::disconnect(m_onRate);
    if (clock)
        m_onRate =
            QObject::connect(clock, &QClock::playbackRateChanged, &m_player, [this] { request(); });
    request();
    announce(News::Clock);
}

void AnimatorDriver::setRunning(bool running)
{
    if (running == m_running)
        return;
    m_time = normalizedTime();
    m_running = m_mustStart = running;
    m_player.stop();
    request();
    announce(News::Running);
}

void AnimatorDriver::setEnabled(bool enabled)
{
    if (std::exchange(m_enabled, enabled) == enabled)
        return;
    if (!enabled && !std::exchange(m_isHeld, true))
        Playback::of(m_player).setHeld(true);
    request();
    announce(News::Enabled);
}

void AnimatorDriver::setLoopCount(int loops)
{
    if (std::exchange(m_loops, loops) == loops)
        return;
    request();
    announce(News::Loops);
}

float AnimatorDriver::normalizedTime() const
{
    const bool playerHasIt = m_player.isRunning() && !m_mustSeek && m_player.length() > 0;
    return playerHasIt ? float(m_player.time() / m_player.length()) : m_time;
}

void AnimatorDriver::setNormalizedTime(float time)
{
    if (!(time >= 0 && time <= 1)) {
        qWarning("Time value %f is not valid, needs to be in the range 0.0 to 1.0", double(time));
        return;
    }
    if (time == normalizedTime())
        return;
    m_time = m_announcedTime = time;
    m_mustSeek = true;
    const QPointer<QObject> self(&m_player);
    applySoonest();
    if (self)
        announce(News::Time);
}

/// At once if nothing else is waiting, so that what scrubs or blends it shows in its own frame.
void AnimatorDriver::applySoonest()
{
    if (m_isRequested || m_isHeld || m_isApplying)
        request();
    else
        apply();
}

void AnimatorDriver::outdate()
{
    m_isOutdated = true;
    request();
}

void AnimatorDriver::request()
{
    m_isRequested = true;
    setTicking(!m_aspect.isNull());
    if (std::exchange(m_isPosted, true))
        return;
    const auto later = [this] {
        m_isPosted = false;
        if (m_hasMoved)
            findAspect();
        if (m_isRequested)
            apply();
    };
    QMetaObject::invokeMethod(&m_player, later, Qt::QueuedConnection);
}

void AnimatorDriver::findAspect()
{
    m_aspect = AnimatorAspect::of(m_animator);
    m_hasMoved = false;
    m_isRequested = true;
    m_joinedAt = m_aspect ? std::optional(m_aspect->readings()) : std::nullopt;
    setTicking(false);
    if (!m_aspect)
        return;
    Ticking::setClock(m_aspect->choresClock());
    Playback::of(m_player).setClock(m_aspect->playersClock());
}

void AnimatorDriver::tick(double /*seconds*/)
{
    if (m_joinedAt && m_aspect && m_aspect->readings() > *m_joinedAt) {
        m_joinedAt.reset();
        m_isRequested = true;
    }
    if (m_enabled && m_content && m_content->hasOtherMappings())
        m_isOutdated = m_isRequested = true;
    if (m_isRequested)
        apply();
}

void AnimatorDriver::apply()
{
    if (std::exchange(m_isApplying, true))
        return;
    m_isRequested = false;
    const QPointer<QObject> self(&m_player);
    // It may have left the scene since the aspect was found.
    const bool plays = m_enabled && m_aspect && !m_hasMoved;
    const bool rewires = plays && m_isOutdated;
    if (!plays && !std::exchange(m_isHeld, true))
        Playback::of(m_player).setHeld(true);
    // A run that has only been held goes on from where it is. Any other shows nothing too early.
    if (plays && m_player.isRunning() && std::exchange(m_isHeld, false))
        Playback::of(m_player).setHeld(false);
    if (!self || (rewires && !rewire()) || (plays && !applyControls()))
        return;
    if (plays && std::exchange(m_isHeld, false))
        Playback::of(m_player).setHeld(false);
    if (!self)
        return;
    m_isApplying = false;
    if (rewires)
        watchObjects();

    setTicking(m_aspect && (m_isRequested || m_joinedAt || channelMapper()));
    if (!m_search.isActive()
        && (m_aspect ? plays && !Playback::of(m_player).isFullyBound() : m_running))
        m_search.start(MillisecondsBetweenSearches, &m_player);
    const bool wasEmptied = plays && std::exchange(m_hadSource, source() != nullptr) && !source();
    if (plays && (m_loops == 0 || (wasEmptied && m_loops > 0)))
        setRunning(false);
    if (self)
        mirrorInBase();
    if (self && std::exchange(m_announcedTime, normalizedTime()) != normalizedTime())
        m_face.announce(News::Time);
}

bool AnimatorDriver::rewire()
{
    const QPointer<QObject> self(&m_player);
    m_time = normalizedTime();
    const auto reweighted = [this] {
        m_mustSeek = m_mustSeek || !m_running;
        applySoonest();
    };
    auto content = std::make_unique<AnimatorContent>(
        m_animator, m_target,
        AnimatorContent::Listener{[this] { outdate(); }, reweighted, m_player.warner});
    if (!self)
        return false;
    m_isOutdated = false;

    // A running clip keeps its seconds, as in Qt 3D. A blend tree's time is its phase.
    const Playable &next = content->playable();
    m_mustSeek = m_mustSeek || !m_running || m_player.length() == 0 || !m_player.mix() != !next.mix;
    const std::unique_ptr<AnimatorContent> earlier = std::exchange(m_content, std::move(content));
    Playback::of(m_player).replace(next, m_content->target());

    m_faults.startRound();
    for (const Diagnostic &warning : self ? Diagnostics(m_content->warnings()) : Diagnostics()) {
        if (self && m_faults.add(warning.message))
            m_warner(warning.message);
    }
    return !self.isNull();
}

bool AnimatorDriver::applyControls()
{
    const QPointer<QObject> self(&m_player);
    m_player.setLoops(m_loops == 0 ? 1 : m_loops);
    if (const double rate = clock() ? clock()->playbackRate() : 1; self)
        m_player.setPlaybackRate(rate / m_content->stretch());
    if (!self || (m_player.clip().isNull() && !m_player.mix()))
        return !self.isNull();

    const bool starts = std::exchange(m_mustStart, false) && m_loops != 0;
    const bool seeks = std::exchange(m_mustSeek, false);
    if (starts && (m_time == 0 || m_time == 1)) {
        m_player.restart();
    } else if (starts || seeks) {
        m_player.seek(m_time * m_player.length());
        if (self && starts && m_running)
            m_player.start();
    }
    return !self.isNull();
}

void AnimatorDriver::watchObjects()
{
    m_lossWatch = std::make_unique<QObject>();
    for (const QObject *object : Playback::of(m_player).objects())
        QObject::connect(object, &QObject::destroyed, m_lossWatch.get(),
                         [this] { m_search.start(MillisecondsBetweenSearches, &m_player); });
}

void AnimatorDriver::lookAround()
{
    constexpr const char *HasWarned = "_clipkit_warnedOfScene";
    m_search.stop();
    if (m_aspect) {
        QElapsedTimer cost;
        cost.start();
        const QPointer<QObject> self(&m_player);
        if (!m_isHeld && !m_isRequested && Playback::of(m_player).lookForObjects())
            watchObjects();
        // So seldom that looking takes a hundredth of the time.
        if (self && !Playback::of(m_player).isFullyBound())
            m_search.start(int(std::max<qint64>(MillisecondsBetweenSearches, 100 * cost.elapsed())),
                           &m_player);
    } else if (m_running && ++m_searches < SearchesForAScene) {
        m_search.start(MillisecondsBetweenSearches, &m_player);
    } else if (Qt3DCore::QNode *root = rootOf(m_animator);
               m_running && !root->property(HasWarned).isValid()) {
        root->setProperty(HasWarned, true);
        m_warner(QStringLiteral("started, but no animation aspect is playing it; keep the animator "
                                "inside the root entity of a scene that is shown"));
    }
}

void AnimatorDriver::playerHasMoved()
{
    if (m_isApplying)
        return;
    // Qt 3D listens to both signals. Telling nobody would cost as much as the rest of a frame.
    if (!m_hasTimeListeners)
        m_hasTimeListeners = m_face.timeReceivers() > 1 || m_baseTimeListeners > 1;
    Playback::of(m_player).setHasTimeListener(*m_hasTimeListeners);
    if (std::exchange(m_announcedTime, normalizedTime()) != normalizedTime())
        announce(News::Time);
}

void AnimatorDriver::playerHasFinished()
{
    const QPointer<QObject> self(&m_player);
    m_time = m_player.playbackRate() < 0 ? 0 : 1;
    if (std::exchange(m_announcedTime, m_time) != m_time)
        announce(News::Time);
    if (self && !m_mustStart)
        setRunning(false);
}

} // namespace ClipKit::Internal
