#include "qt3d/animatorlookup.h"

#include <Qt3DAnimation/QAdditiveClipBlend>
#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DAnimation/QClipBlendValue>
#include <Qt3DAnimation/QLerpClipBlend>
#include <QtCore/QPointer>
#include <QtCore/QVariant>

namespace ClipKit::Internal {
namespace {

using namespace Qt3DAnimation;

constexpr const char *HiddenProperty = "_clipkit_helper";

struct AnimatorCache
{
    QPointer<QObject> root;
    QList<QPointer<QAbstractClipAnimator>> animators;
};

AnimatorCache &animatorCache()
{
    thread_local AnimatorCache cache;
    return cache;
}

} // namespace

QList<QAbstractClipBlendNode *> blendNodesOf(const QAbstractClipAnimator *animator)
{
    QList<QAbstractClipBlendNode *> nodes;
    const auto add = [&nodes](QAbstractClipBlendNode *node) {
        if (node && !nodes.contains(node))
            nodes.append(node);
    };
    if (const auto *blended = qobject_cast<const QBlendedClipAnimator *>(animator))
        add(blended->blendTree());
    qsizetype visited = 0;
    while (visited < nodes.size()) {
        QAbstractClipBlendNode *node = nodes[visited++];
        if (const auto *lerp = qobject_cast<QLerpClipBlend *>(node)) {
            add(lerp->startClip());
            add(lerp->endClip());
        } else if (const auto *sum = qobject_cast<QAdditiveClipBlend *>(node)) {
            add(sum->baseClip());
            add(sum->additiveClip());
        }
    }
    return nodes;
}

QList<QAbstractAnimationClip *> clipsOf(const QAbstractClipAnimator *animator)
{
    QList<QAbstractAnimationClip *> clips;
    if (const auto *plain = qobject_cast<const QClipAnimator *>(animator))
        clips.append(plain->clip());
    for (const QAbstractClipBlendNode *node : blendNodesOf(animator)) {
        if (const auto *value = qobject_cast<const QClipBlendValue *>(node))
            clips.append(value->clip());
    }
    clips.removeAll(nullptr);
    return clips;
}

QList<QAbstractClipAnimator *> animatorsUsing(Qt3DCore::QNode *clipOrMapper, Lookup lookup)
{
    Qt3DCore::QNode *root = rootOf(clipOrMapper);

    AnimatorCache &cache = animatorCache();
    if (cache.root != root || lookup == Lookup::Fresh) {
        cache = {root, {}};
        // Not findChildren(): a parent that is deleting its children has nulls among them.
        QObjectList objects{root};
        while (!objects.isEmpty()) {
            QObject *object = objects.takeLast();
            if (!object)
                continue;
            objects.append(object->children());
            auto *animator = qobject_cast<QAbstractClipAnimator *>(object);
            if (animator && !animator->property(HiddenProperty).isValid())
                cache.animators.append(animator);
        }
        QMetaObject::invokeMethod(root, [] { animatorCache() = {}; }, Qt::QueuedConnection);
    }

    QList<QAbstractClipAnimator *> users;
    auto *clip = qobject_cast<QAbstractAnimationClip *>(clipOrMapper);
    for (const auto &animator : std::as_const(cache.animators)) {
        if (animator
            && (clip ? clipsOf(animator).contains(clip)
                     : animator->channelMapper() == clipOrMapper))
            users.append(animator);
    }
    return users;
}

void hideFromLookup(QAbstractClipAnimator *animator)
{
    animator->setProperty(HiddenProperty, true);
}

} // namespace ClipKit::Internal
