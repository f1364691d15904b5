#include "qt3d/animators/animatoraspect.h"

#include "qt3d/animators/clipanimator.h"
#include "qt3d/framesignal.h"
#include "qt3d/reach.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QBackendNode>

namespace ClipKit::Internal {

namespace {

/// Hears of each node of a type that comes into the scene, and makes nothing for it.
class Doorbell : public Qt3DCore::QBackendNodeMapper
{
public:
    explicit Doorbell(std::function<void()> ring) : m_ring(std::move(ring)) { }

    Qt3DCore::QBackendNode *create(Qt3DCore::QNodeId /*id*/) const override
    {
        m_ring();
        return nullptr;
    }
    Qt3DCore::QBackendNode *get(Qt3DCore::QNodeId /*id*/) const override { return nullptr; }
    void destroy(Qt3DCore::QNodeId /*id*/) const override { }

private:
    std::function<void()> m_ring;
};

} // namespace

/// A run begins with the first frame after its start, however long that was in coming.
class AnimatorAspect::FrameClock : public Clock
{
public:
    FrameClock() { holdNewcomers(); }

    void admitNewcomers()
    {
        release();
        holdNewcomers();
    }
};

AnimatorAspect::AnimatorAspect()
    : m_chores(std::make_shared<Clock>()), m_players(std::make_shared<FrameClock>())
{
    registerBackendType<BlendedClipAnimator>(QSharedPointer<Doorbell>::create([] { }));
    registerBackendType<Qt3DAnimation::QBlendedClipAnimator>(
        QSharedPointer<Doorbell>::create([this] { Q_EMIT stockBlendHasCome(); }));
}

AnimatorAspect *AnimatorAspect::of(Qt3DCore::QNode *node)
{
    Qt3DCore::QNode *root = rootOf(node);
    auto *engine = qobject_cast<Qt3DCore::QAspectEngine *>(root->parent());
    if (!engine)
        return nullptr;
    for (QAbstractAspect *aspect : engine->aspects()) {
        if (auto *own = qobject_cast<AnimatorAspect *>(aspect))
            return own;
    }
    auto *aspect = new AnimatorAspect;
    aspect->setParent(engine);
    engine->registerAspect(aspect);
    registerAnimationAspect(*engine, root);
    return aspect;
}

std::vector<Qt3DCore::QAspectJobPtr> AnimatorAspect::jobsToExecute(qint64 nanoseconds)
{
    ++m_readings;
    m_seconds = 1e-9 * double(std::max<qint64>(nanoseconds - m_time.value_or(nanoseconds), 0));
    m_time = nanoseconds;
    return {};
}

void AnimatorAspect::frameDone()
{
    m_chores->tick(0);
    m_players->tick(std::exchange(m_seconds, 0));
    // So that what a handler has started loses no frame.
    m_chores->tick(0);
    std::static_pointer_cast<FrameClock>(m_players)->admitNewcomers();
}

} // namespace ClipKit::Internal
