#include "qt3d/clipcontents.h"

#include "clip/validation.h"
#include "lowering/lowerednames.h"
#include "qt3d/clipdata.h"
#include "qt3d/loweredclipdata.h"
#include "qt3d/stockanimators.h"

#include <Qt3DAnimation/QAnimationClipLoader>
#include <Qt3DAnimation/QChannel>

#include <algorithm>
#include <map>

namespace ClipKit::Internal {

using Qt3DAnimation::QAnimationClip;
using Qt3DAnimation::QAnimationClipData;
using Qt3DAnimation::QChannel;

Result<ClipContents> ClipContents::of(const QObject *clipNode)
{
    if (const ClipNotes *notes = ClipNotes::of(clipNode))
        return notes->contents();
    const auto *stock = qobject_cast<const QAnimationClip *>(clipNode);
    if (!stock) {
        return Diagnostic::error("cannot see the channels of this clip; use ClipKit's "
                                 "AnimationClip, which can load a source too");
    }
    const auto raised = fromClipData(stock->clipData());
    if (!raised)
        return raised.diagnostics();
    return ClipContents{*raised};
}

Result<ClipContents>
ClipContents::ofAll(const QList<Qt3DAnimation::QAbstractAnimationClip *> &nodes)
{
    ClipContents all;
    Diagnostics warnings;
    QList<Channel> channels;
    std::map<ChannelIdentity, qsizetype> places;
    for (const QObject *node : nodes) {
        const auto one = of(node);
        if (!one)
            warnings.append(Diagnostic::warning(one.errorString()));
        if (nodes.size() == 1)
            return {*one, warnings};
        if (all.clip.rig().isNull())
            all.clip.setRig(one->clip.rig());
        const QList<LoweredName> names = loweredNames(one->clip);
        for (qsizetype i = 0; i < names.size(); ++i) {
            const Channel &channel = one->clip.channels()[i];
            const auto [place, isNew] = places.emplace(identityOf(channel), channels.size());
            if (isNew) {
                channels.append(channel);
                all.ownTargets.append(one->ownTargets.value(i));
            } else if (!names[i].alpha.isEmpty()) { // then all need a channel for alpha
                channels[place->second] = channel;
            }
        }
    }
    all.clip.setChannels(channels);
    return {all, warnings};
}

const ClipNotes *ClipNotes::of(const QObject *clipNode)
{
    const auto *node = qobject_cast<const QAnimationClip *>(clipNode);
    const auto *notes =
        node ? node->findChild<ClipNotes *>(QString(), Qt::FindDirectChildrenOnly) : nullptr;
    return notes && notes->m_data == node->clipData() ? notes : nullptr;
}

void ClipNotes::write(QAnimationClip &node, const ClipContents &contents, bool isLoading)
{
    auto *notes = node.findChild<ClipNotes *>(QString(), Qt::FindDirectChildrenOnly);
    if (!notes)
        notes = new ClipNotes(&node);
    notes->m_contents = contents;
    notes->m_data = node.clipData();
    notes->m_isLoading = isLoading;
    Q_EMIT notes->changed();
}

Diagnostics setLoweredData(QAnimationClip &node, const AnimationClip &clip)
{
    const auto lowered = lowerClip(clip);
    if (!lowered)
        return lowered.diagnostics();

    const QAnimationClipData old = node.clipData();
    QAnimationClipData data = fromLoweredClip(*lowered);
    if (std::equal(old.begin(), old.end(), data.begin(), data.end())) {
        const LoweredClip before = toLoweredClip(old);
        if (before == *lowered)
            return lowered.diagnostics();
        // Qt 3D's == skips joint indices and some handles, and would drop the change. It does see
        // the name. That must differ from every recent one: the backend may be several behind.
        static QAtomicInteger<quint32> revision;
        if (before.channels != lowered->channels)
            data.setName(QStringLiteral("%1 (%2)").arg(data.name()).arg(++revision));
    }
    node.setClipData(data);
    if (old.isValid())
        refreshStockAnimators(&node, haveSameLayout(old, data) ? Change::Values : Change::Layout);
    return lowered.diagnostics();
}

bool haveSameLayout(const QAnimationClipData &a, const QAnimationClipData &b)
{
    const auto sameName = [](const auto &x, const auto &y) { return x.name() == y.name(); };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [&](const QChannel &x, const QChannel &y) {
                          return sameName(x, y) && x.jointIndex() == y.jointIndex()
                              && std::equal(x.begin(), x.end(), y.begin(), y.end(), sameName);
                      });
}

bool isPlayable(const Qt3DAnimation::QAbstractAnimationClip *clip)
{
    using Loader = Qt3DAnimation::QAnimationClipLoader;
    if (const auto *loader = qobject_cast<const Loader *>(clip)) {
        // Its status stays Error when a later source does load.
        return !loader->source().isEmpty()
            && (loader->status() != Loader::Error || loader->duration() > 0);
    }
    const auto *node = qobject_cast<const QAnimationClip *>(clip);
    if (const ClipNotes *notes = ClipNotes::of(node); notes || !node)
        return notes && !notes->isLoading();
    float duration = 0;
    for (const QChannel &channel : node->clipData()) {
        for (const Qt3DAnimation::QChannelComponent &component : channel) {
            if (component.keyFrameCount() == 0)
                return false;
            duration = std::max(duration, std::prev(component.end())->coordinates().x());
        }
    }
    return duration > 0;
}

} // namespace ClipKit::Internal
