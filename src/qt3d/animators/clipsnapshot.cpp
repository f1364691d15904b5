#include "qt3d/animators/clipsnapshot.h"

#include "clip/validation.h"
#include "lowering/lowerednames.h"
#include "qt3d/blendtree.h"
#include "qt3d/clipcontents.h"
#include "qt3d/loweredclipdata.h"

#include <Qt3DAnimation/QAdditiveClipBlend>
#include <Qt3DAnimation/QAnimationClipLoader>
#include <Qt3DAnimation/QChannel>
#include <Qt3DAnimation/QClipBlendValue>
#include <Qt3DAnimation/QLerpClipBlend>

#include <map>

namespace ClipKit::Internal {

using namespace Qt3DAnimation;
using Qt3DCore::QNode;

namespace {

/// A channel's lowered name depends on which others are in its clip, but a tree has one mapper.
QAnimationClipData dataNamedAs(const QAnimationClip *node, const AnimationClip *naming)
{
    if (!naming)
        return node->clipData();
    const AnimationClip clip = ClipContents::of(node)->clip;
    std::map<ChannelIdentity, LoweredName> wanted;
    const QList<LoweredName> shared = loweredNames(*naming);
    for (qsizetype i = 0; i < shared.size(); ++i)
        wanted.emplace(identityOf(naming->channels()[i]), shared[i]);

    const QList<LoweredName> usual = loweredNames(clip);
    QList<LoweredName> names = usual;
    for (qsizetype i = 0; i < names.size(); ++i) {
        if (const auto name = wanted.find(identityOf(clip.channels()[i])); name != wanted.end())
            names[i] = name->second;
    }
    if (names == usual)
        return node->clipData();
    const auto lowered = lowerClip(clip, names);
    return lowered ? fromLoweredClip(*lowered) : node->clipData();
}

/// Where a leaf lacks a channel, Qt 3D blends with 0, so a named node's scale would collapse. For a
/// plain "scale" it uses 1, but writes three of them however few numbers the channel has.
void addMissingScales(QHash<const QObject *, QAnimationClipData> &leaves)
{
    QMap<QString, QChannel> ones;
    for (const QAnimationClipData &leaf : std::as_const(leaves)) {
        for (const QChannel &channel : leaf) {
            if (channel.name().section(u'/', -1).compare(u"scale", Qt::CaseInsensitive) != 0)
                continue;
            QChannel &one = ones[channel.name()] = QChannel(channel.name());
            for (const QChannelComponent &component : channel) {
                QChannelComponent constant(component.name());
                constant.appendKeyFrame(QKeyFrame({0, 1}));
                one.appendChannelComponent(constant);
            }
        }
    }
    for (QAnimationClipData &leaf : leaves) {
        QMap<QString, QChannel> missing = ones;
        for (const QChannel &channel : std::as_const(leaf))
            missing.remove(channel.name());
        for (const QChannel &one : std::as_const(missing))
            leaf.appendChannel(one);
    }
}

class CopiedClip : public QAnimationClip
{
public:
    ClipSnapshot::weak_type snapshot;
    /// The data's == misses some changes, but then so has the node that it was taken from.
    QAnimationClipData original;
};

ClipSnapshot own(QAbstractAnimationClip *copy, QNode *home)
{
    copy->setParent(home);
    return {new QPointer(copy), [](const QPointer<QAbstractAnimationClip> *pointer) {
                delete pointer->data();
                delete pointer;
            }};
}

} // namespace

ClipSnapshot snapshotOf(QAbstractAnimationClip *clip, QNode *home, QAnimationClipData data)
{
    if (const auto *loader = qobject_cast<QAnimationClipLoader *>(clip))
        return own(new QAnimationClipLoader(loader->source()), home);

    const auto *node = qobject_cast<QAnimationClip *>(clip);
    if (!data.isValid())
        data = node->clipData();
    for (const QObject *child : home == clip ? home->children() : QObjectList()) {
        const auto *other = dynamic_cast<const CopiedClip *>(child);
        if (other && other->original == node->clipData() && other->clipData() == data)
            return other->snapshot.lock();
    }
    auto *copy = new CopiedClip;
    copy->setClipData(data);
    copy->original = node->clipData();
    ClipSnapshot snapshot = own(copy, home);
    copy->snapshot = snapshot;
    return snapshot;
}

TreeSnapshot::TreeSnapshot(QNode *tree, QNode *animator, const AnimationClip *naming,
                           const std::function<void()> &onLoss)
    : m_watch(animator, onLoss), m_animator(animator), m_group(new QNode)
{
    ClipsData data;
    for (const QAbstractAnimationClip *clip : clipsOf(tree)) {
        if (const auto *node = qobject_cast<const QAnimationClip *>(clip); isPlayable(node))
            data.insert(node, dataNamedAs(node, naming));
    }
    addMissingScales(data);
    m_root = copy(tree, data);
    m_group->setParent(animator);
}

TreeSnapshot::~TreeSnapshot()
{
    delete m_group;
}

QAbstractClipBlendNode *TreeSnapshot::copy(QNode *node, const ClipsData &data)
{
    if (!node || m_copies.contains(node))
        return m_copies.value(node);
    m_copies.insert(node, nullptr); // which is what a node that contains itself finds

    const QList<QNode *> inputs = inputsOf(node);
    if (inputs.size() < 2) {
        auto *clip = qobject_cast<QAbstractAnimationClip *>(inputs.value(0));
        if (!isPlayable(clip))
            return nullptr;
        m_clips.append(
            snapshotOf(clip, m_watch.reaches(clip) ? clip : m_animator, data.value(clip)));
        return m_copies[node] = new QClipBlendValue(*m_clips.last(), m_group);
    }

    QAbstractClipBlendNode *first = copy(inputs[0], data);
    QAbstractClipBlendNode *second = copy(inputs[1], data);
    if (!first || !second)
        return m_copies[node] = first ? first : second;

    const auto follow = [this]<typename Blend>(Blend *original, auto get, auto set, auto changed) {
        auto *blend = new Blend(m_group);
        (blend->*set)((original->*get)());
        connect(original, changed, blend, set);
        connect(blend, changed, this, &TreeSnapshot::factorChanged);
        m_copies[original] = blend;
        return blend;
    };
    if (auto *lerp = qobject_cast<QLerpClipBlend *>(node)) {
        auto *blend = follow(lerp, &QLerpClipBlend::blendFactor, &QLerpClipBlend::setBlendFactor,
                             &QLerpClipBlend::blendFactorChanged);
        blend->setStartClip(first);
        blend->setEndClip(second);
        return blend;
    }
    auto *blend =
        follow(qobject_cast<QAdditiveClipBlend *>(node), &QAdditiveClipBlend::additiveFactor,
               &QAdditiveClipBlend::setAdditiveFactor, &QAdditiveClipBlend::additiveFactorChanged);
    blend->setBaseClip(first);
    blend->setAdditiveClip(second);
    return blend;
}

} // namespace ClipKit::Internal
