#include "qt3d/stockanimators.h"

#include "qt3d/animators/clipanimator.h"
#include "qt3d/blendtree.h"
#include "qt3d/framesignal.h"
#include "qt3d/reach.h"

#include <QtCore/QPointer>

namespace ClipKit::Internal {
namespace {

using namespace Qt3DAnimation;

/// One search of a tree serves a whole turn of the event loop, in which many clips may change.
QList<QPointer<QAbstractClipAnimator>> stockAnimatorsBelow(QObject *root)
{
    thread_local QPointer<QObject> searched;
    thread_local QList<QPointer<QAbstractClipAnimator>> found;
    if (searched == root)
        return found;
    searched = root;
    found.clear();
    // Not findChildren(): a parent that is deleting its children has nulls among them.
    for (QObjectList objects{root}; !objects.isEmpty();) {
        QObject *object = objects.takeLast();
        if (!object || qobject_cast<ClipAnimator *>(object)
            || qobject_cast<BlendedClipAnimator *>(object))
            continue;
        objects.append(object->children());
        if (auto *animator = qobject_cast<QAbstractClipAnimator *>(object))
            found.append(animator);
    }
    QMetaObject::invokeMethod(root, [] { searched.clear(); }, Qt::QueuedConnection);
    return found;
}

/// Qt 3D evaluates a stopped animator only at a time that differs from its last by 1e-5 of itself.
/// This is the nearest that does, and that differs from `other` too.
float nudgedTime(float normalizedTime, float other)
{
    // Forwards where there is room, because a step holds its value from its key on.
    const float step = normalizedTime < 0.999F ? std::max(2e-5F * normalizedTime, 1e-7F) : -2e-5F;
    return normalizedTime + (qFuzzyCompare(normalizedTime + step, other) ? 2 * step : step);
}

/// Qt 3D works out an animator's mappings only when the animator itself changes, so for a few
/// frames it is lent one clock after another. A stopped one is taken to a nearby time and back.
///
/// The same follows a seek: one that then falls idle unchanged is taken off a list without a lock.
class Refresh : public QObject
{
    Q_OBJECT

public:
    explicit Refresh(QAbstractClipAnimator *animator)
        : QObject(animator), m_animator(animator), m_frames(new FrameSignal(animator))
    {
        // Queued, because Qt 3D is about to write the time.
        connect(m_frames, &FrameSignal::passed, this, &Refresh::step, Qt::QueuedConnection);
        connect(animator, &QAbstractClipAnimator::normalizedTimeChanged, this, &Refresh::settle);
    }

    static Refresh *of(QAbstractClipAnimator *animator)
    {
        auto *refresh = animator->findChild<Refresh *>(QString(), Qt::FindDirectChildrenOnly);
        return refresh ? refresh : new Refresh(animator);
    }

    void settle()
    {
        if (m_animator->isRunning() || m_framesLeft >= FramesToIdle)
            return;
        m_framesLeft = FramesToIdle;
        if (!m_frames->isPending())
            m_frames->request();
    }

    void request()
    {
        m_framesLeft = FramesToIdle + 2;
        lendClock();
        nudge();
        m_frames->request();
    }

private:
    /// A seek is noticed in one frame and evaluated in the next, and the animator is idle in the
    /// third.
    static constexpr int FramesToIdle = 3;

    void step()
    {
        if (--m_framesLeft <= 0) {
            if (m_lentClock && m_animator->clock() == m_lentClock)
                m_animator->setClock(m_ownClock);
            delete m_lentClock;
            return;
        }
        if (m_framesLeft > FramesToIdle)
            nudge();
        else if (m_animator->normalizedTime() == std::exchange(m_nudged, -1))
            m_animator->setNormalizedTime(m_time);
        lendClock();
        m_frames->request();
    }

    void nudge()
    {
        if (m_animator->isRunning())
            return;
        if (m_animator->normalizedTime() != m_nudged)
            m_time = m_animator->normalizedTime();
        m_nudged = nudgedTime(m_time, m_nudged);
        m_animator->setNormalizedTime(m_nudged);
    }

    void lendClock()
    {
        const QPointer<QClock> earlier = m_lentClock;
        if (!earlier || m_animator->clock() != earlier)
            m_ownClock = m_animator->clock();
        m_lentClock = new QClock;
        if (m_ownClock) {
            const auto set = &QClock::setPlaybackRate;
            m_lentClock->setPlaybackRate(m_ownClock->playbackRate());
            connect(m_ownClock, &QClock::playbackRateChanged, m_lentClock, set);
            connect(m_lentClock, &QClock::playbackRateChanged, m_ownClock, set);
        }
        m_animator->setClock(m_lentClock);
        delete earlier;
    }

    QAbstractClipAnimator *m_animator;
    FrameSignal *m_frames;
    QPointer<QClock> m_ownClock;
    QPointer<QClock> m_lentClock;
    int m_framesLeft = 0;
    float m_time = 0;
    float m_nudged = -1;
};

} // namespace

QList<QAbstractClipAnimator *> stockAnimatorsUsing(Qt3DCore::QNode *node)
{
    QList<QAbstractClipAnimator *> users;
    for (QAbstractClipAnimator *animator : stockAnimatorsBelow(rootOf(node))) {
        if (animator
            && (animator->channelMapper() == node || nodesOf(sourceOf(animator)).contains(node)))
            users.append(animator);
    }
    return users;
}

void refreshStockAnimators(Qt3DCore::QNode *node, Change change)
{
    for (QAbstractClipAnimator *animator : stockAnimatorsUsing(node)) {
        if (change == Change::Layout || !animator->isRunning())
            Refresh::of(animator)->request();
    }
}

void guardComingStockAnimators(Qt3DCore::QNode *node)
{
    const auto guard = [node] {
        for (QAbstractClipAnimator *animator : stockAnimatorsUsing(node))
            Refresh::of(animator)->settle();
    };
    QObject::connect(node, &Qt3DCore::QNode::parentChanged, node, guard, Qt::QueuedConnection);
}

bool hasStockBlends(Qt3DCore::QNode *node)
{
    return std::ranges::any_of(stockAnimatorsBelow(rootOf(node)), [](const QObject *animator) {
        return qobject_cast<const QBlendedClipAnimator *>(animator) != nullptr;
    });
}

} // namespace ClipKit::Internal

#include "stockanimators.moc"
