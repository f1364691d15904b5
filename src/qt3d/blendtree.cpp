#include "qt3d/blendtree.h"

#include "qt3d/animators/clipanimator.h"
#include "qt3d/animators/clipblendvalue.h"
#include "qt3d/clipcontents.h"
#include "qt3d/reach.h"

#include <Qt3DAnimation/QAdditiveClipBlend>
#include <Qt3DAnimation/QLerpClipBlend>
#include <Qt3DCore/QEntity>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;
using Qt3DCore::QNode;

QNode *sourceOf(const QAbstractClipAnimator *animator)
{
    if (const auto *own = qobject_cast<const ClipAnimator *>(animator))
        return own->clip();
    if (const auto *own = qobject_cast<const BlendedClipAnimator *>(animator))
        return own->blendTree();
    if (const auto *plain = qobject_cast<const QClipAnimator *>(animator))
        return plain->clip();
    const auto *blended = qobject_cast<const QBlendedClipAnimator *>(animator);
    return blended ? blended->blendTree() : nullptr;
}

QChannelMapper *mapperOf(const QAbstractClipAnimator *animator)
{
    return animator ? animator->property("channelMapper").value<QChannelMapper *>() : nullptr;
}

QList<Qt3DCore::QEntity *> entitiesOf(const QAbstractClipAnimator *animator)
{
    auto *parent = qobject_cast<Qt3DCore::QEntity *>(animator->parent());
    return animator->entities().isEmpty() && parent ? QList{parent} : animator->entities();
}

QList<QNode *> inputsOf(const QNode *node)
{
    if (const auto *lerp = qobject_cast<const QLerpClipBlend *>(node))
        return {lerp->startClip(), lerp->endClip()};
    if (const auto *sum = qobject_cast<const QAdditiveClipBlend *>(node))
        return {sum->baseClip(), sum->additiveClip()};
    if (const auto *leaf = qobject_cast<const ClipBlendValue *>(node))
        return {leaf->clip()};
    if (const auto *leaf = qobject_cast<const QClipBlendValue *>(node))
        return {leaf->clip()};
    return {};
}

QList<QNode *> nodesOf(QNode *source)
{
    QList<QNode *> nodes;
    for (QList<QNode *> pending{source}; !pending.isEmpty();) {
        QNode *node = pending.takeFirst();
        if (node && !nodes.contains(node)) {
            nodes.append(node);
            pending.append(inputsOf(node));
        }
    }
    return nodes;
}

QList<QAbstractAnimationClip *> clipsOf(QNode *source)
{
    QList<QAbstractAnimationClip *> clips;
    for (QNode *node : nodesOf(source)) {
        if (auto *clip = qobject_cast<QAbstractAnimationClip *>(node))
            clips.append(clip);
    }
    return clips;
}

void watchSource(QNode *source, NodeWatch &watch)
{
    for (QNode *node : nodesOf(source)) {
        watch.add(qobject_cast<const QLerpClipBlend *>(node), &QLerpClipBlend::startClipChanged,
                  &QLerpClipBlend::endClipChanged);
        watch.add(qobject_cast<const QAdditiveClipBlend *>(node),
                  &QAdditiveClipBlend::baseClipChanged, &QAdditiveClipBlend::additiveClipChanged);
        watch.add(qobject_cast<const QClipBlendValue *>(node), &QClipBlendValue::clipChanged);
        watch.add(qobject_cast<const ClipBlendValue *>(node), &ClipBlendValue::clipChanged);
        if (auto *clip = qobject_cast<QAbstractAnimationClip *>(node))
            watch.add(&ClipNotes::of(clip), &ClipNotes::changed);
    }
}

} // namespace ClipKit::Internal
