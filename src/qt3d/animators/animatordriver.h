#pragma once

#include "clip/faultlog.h"
#include "playback/player/clipplayer.h"
#include "playback/player/clock.h"
#include "qt3d/animators/animatorcontent.h"
#include "qt3d/animators/nodereference.h"

#include <Qt3DAnimation/QClock>
#include <QtCore/QBasicTimer>

namespace ClipKit::Internal {

class AnimatorAspect;

/// The player that an animator is a face on, with the animator's settings. Those may come in any
/// order and while the scene is half made, so most wait for the event loop or the next frame.
class CLIPKIT_QT3D_EXPORT AnimatorDriver : private Ticking
{
public:
    /// How the animator is told of a new value.
    enum class News : quint8 { Source, Running, Enabled, Loops, Time, Clock, Mapper, Target };

    struct Face
    {
        std::function<void(News)> announce;
        /// How many are connected to its own signal for the time.
        std::function<int()> timeReceivers;
    };

    AnimatorDriver(Qt3DAnimation::QAbstractClipAnimator *animator, Face face);
    ~AnimatorDriver() override;

    /// The default logs in the category "clipkit.mapper".
    void setWarner(std::function<void(const QString &)> warner) { m_warner = std::move(warner); }
    /// For the animator's connectNotify() and disconnectNotify().
    void noteConnection(const QMetaMethod &signal, bool isMade);

    /// Qt 3D reads a node again when that gains or loses a child.
    void noteChild();

    /// The clip, or the blend tree.
    Qt3DCore::QNode *source() const { return m_source.get(); }
    void setSource(Qt3DCore::QNode *source);
    Qt3DAnimation::QChannelMapper *channelMapper() const { return m_mapper.get(); }
    void setChannelMapper(Qt3DAnimation::QChannelMapper *mapper);
    QObject *target() const { return m_target.value_or(nullptr); }
    void setTarget(const std::optional<QPointer<QObject>> &target);
    Qt3DAnimation::QClock *clock() const { return m_clock.get(); }
    void setClock(Qt3DAnimation::QClock *clock);

    bool isRunning() const { return m_running; }
    void setRunning(bool running);
    bool isEnabled() const { return m_enabled; }
    void setEnabled(bool enabled);
    int loopCount() const { return m_loops; }
    void setLoopCount(int loops);
    float normalizedTime() const;
    void setNormalizedTime(float time);

private:
    class Player : public ClipPlayer
    {
    public:
        std::function<void(const QString &)> warner;
        std::function<void()> onTimer;

    private:
        void warn(const QString &message) override { warner(message); }
        void timerEvent(QTimerEvent * /*event*/) override { onTimer(); }
    };

    void followBase();
    void mirrorInBase();
    void announce(News news);
    void warnOfChannel(const QString &message) const;

    void outdate();
    void request();
    void tick(double seconds) override;
    void findAspect();
    void applySoonest();
    void apply();
    /// Returns whether this still exists, as does applyControls().
    bool rewire();
    bool applyControls();

    void watchObjects();
    void lookAround();
    void playerHasMoved();
    void playerHasFinished();

    Qt3DAnimation::QAbstractClipAnimator *m_animator;
    Face m_face;
    std::function<void(const QString &)> m_warner;
    FaultLog m_faults;

    NodeReference<Qt3DCore::QNode> m_source;
    NodeReference<Qt3DAnimation::QChannelMapper> m_mapper;
    NodeReference<Qt3DAnimation::QClock> m_clock;
    QMetaObject::Connection m_onRate;
    std::optional<QPointer<QObject>> m_target;
    bool m_running = false;
    bool m_enabled = true;
    int m_loops = 1;
    /// Unless the player has it.
    float m_time = 0;
    float m_announcedTime = 0;

    // What the player is yet to be told.
    bool m_isOutdated = true;
    bool m_mustStart = false;
    bool m_mustSeek = true;
    bool m_isRequested = false;
    bool m_isPosted = false;
    bool m_isApplying = false;
    bool m_isHeld = true;
    bool m_hadSource = false;

    QPointer<AnimatorAspect> m_aspect;
    /// The aspect's count when the back end came to be due to read the animator, until that has
    /// gone up.
    std::optional<quint64> m_joinedAt;
    bool m_hasMoved = true;
    bool m_isMirroring = false;
    std::optional<bool> m_hasTimeListeners;
    /// Connections to the base class's signal for the time, less those that have ended.
    int m_baseTimeListeners = 0;
    /// The base class starts only with a clip and a mapper.
    Qt3DAnimation::QAbstractAnimationClip *m_blankClip = nullptr;
    Qt3DAnimation::QChannelMapper *m_blankMapper = nullptr;

    /// For what no signal tells of: a scene, or objects, that are missing.
    QBasicTimer m_search;
    int m_searches = 0;
    std::unique_ptr<QObject> m_lossWatch;
    std::unique_ptr<AnimatorContent> m_content;
    Player m_player;
};

} // namespace ClipKit::Internal
