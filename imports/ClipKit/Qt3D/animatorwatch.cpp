#include "ClipKit/Qt3D/animatorwatch.h"

#include "ClipKit/Qt3D/aspectcheck.h"
#include "qt3d/animatorlookup.h"
#include "qt3d/animatorrefresh.h"
#include "qt3d/clipnode.h"

#include <Qt3DAnimation/QAdditiveClipBlend>
#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DAnimation/QClipBlendValue>
#include <Qt3DAnimation/QLerpClipBlend>
#include <QtQml/QQmlInfo>

namespace ClipKit::Qml {

using namespace Qt3DAnimation;

AnimatorWatch::AnimatorWatch(QAbstractClipAnimator *animator, QObject *mapper)
    : QObject(mapper), m_animator(animator)
{
    if (auto *plain = qobject_cast<QClipAnimator *>(animator))
        connect(plain, &QClipAnimator::clipChanged, this, &AnimatorWatch::followChange);
    if (auto *blended = qobject_cast<QBlendedClipAnimator *>(animator))
        connect(blended, &QBlendedClipAnimator::blendTreeChanged, this,
                &AnimatorWatch::followChange);
    connect(animator, &Qt3DCore::QComponent::addedToEntity, this, &AnimatorWatch::unsettled);
    connect(animator, &QAbstractClipAnimator::runningChanged, this,
            [animator] { checkThatAspectPlays(animator); });
    watchBlendNodes();
    refuseClipsOutsideScene();
    checkThatAspectPlays(animator);
}

void AnimatorWatch::followChange(const QObject *clipOrBlendNode)
{
    if (!m_animator)
        return;
    holdWhileClipIsMissing();
    if (!clipOrBlendNode) {
        Q_EMIT unsettled();
        return;
    }
    watchBlendNodes();
    refuseClipsOutsideScene();
    Q_EMIT clipsReplaced();
    // Qt 3D lays a blend tree out only when its animator changes.
    if (sender() != m_animator)
        Internal::refreshAnimator(m_animator, Internal::Change::Layout);
}

void AnimatorWatch::watchBlendNodes()
{
    const auto watch = [this](const auto *node, auto... changes) {
        if (node)
            (connect(node, changes, this, &AnimatorWatch::followChange, Qt::UniqueConnection), ...);
    };
    for (const QAbstractClipBlendNode *node : Internal::blendNodesOf(m_animator)) {
        watch(qobject_cast<const QClipBlendValue *>(node), &QClipBlendValue::clipChanged);
        watch(qobject_cast<const QLerpClipBlend *>(node), &QLerpClipBlend::startClipChanged,
              &QLerpClipBlend::endClipChanged);
        watch(qobject_cast<const QAdditiveClipBlend *>(node), &QAdditiveClipBlend::baseClipChanged,
              &QAdditiveClipBlend::additiveClipChanged);
    }
}

void AnimatorWatch::refuseClipsOutsideScene()
{
    for (QAbstractAnimationClip *clip : Internal::clipsOf(m_animator)) {
        if (!clip->parent() || clip->parentNode())
            continue;
        qmlWarning(m_animator)
            << "its clip is not played, since Qt 3D reaches only the children of "
               "its own nodes; declare the clip in an Entity, or keep a Clip where "
               "it is and write AnimationClip { channels: thatClip.channels }";
        if (auto *plain = qobject_cast<QClipAnimator *>(m_animator))
            plain->setClip(nullptr);
        for (QAbstractClipBlendNode *node : Internal::blendNodesOf(m_animator)) {
            // A leaf without a clip would crash too.
            if (auto *leaf = qobject_cast<QClipBlendValue *>(node); leaf && leaf->clip() == clip)
                leaf->setClip(*createClip({}));
        }
    }
}

/// A clip that comes straight back, as a Loader's does, finds the animator still running.
void AnimatorWatch::holdWhileClipIsMissing()
{
    const bool isMissing = Internal::clipsOf(m_animator).isEmpty();
    if (isMissing ? !m_animator->isRunning() : !m_isHeld)
        return;
    m_isHeld = isMissing;
    const QSignalBlocker quiet(m_animator);
    m_animator->setRunning(!isMissing);
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (std::exchange(m_isHeld, false) && m_animator)
                Q_EMIT m_animator->runningChanged(false);
        },
        Qt::QueuedConnection);
}

} // namespace ClipKit::Qml
