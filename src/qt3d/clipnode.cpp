#include "qt3d/clipnode.h"

#include "qt3d/animatorrefresh.h"
#include "qt3d/clipdata.h"
#include "qt3d/loweredclipdata.h"

#include <Qt3DAnimation/QChannel>

#include <algorithm>

namespace ClipKit {
namespace {

using Qt3DAnimation::QAnimationClipData;
using Qt3DAnimation::QChannel;

bool sameLayout(const QAnimationClipData &a, const QAnimationClipData &b)
{
    const auto sameName = [](const auto &x, const auto &y) { return x.name() == y.name(); };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [&](const QChannel &x, const QChannel &y) {
                          return sameName(x, y) && x.jointIndex() == y.jointIndex()
                              && std::equal(x.begin(), x.end(), y.begin(), y.end(), sameName);
                      });
}

} // namespace

Result<Qt3DAnimation::QAnimationClip *> createClip(const AnimationClip &clip,
                                                   Qt3DCore::QNode *parent)
{
    const auto data = toClipData(clip);
    if (!data)
        return data.diagnostics();
    auto *node = new Qt3DAnimation::QAnimationClip(parent);
    node->setClipData(*data);
    return {node, data.diagnostics()};
}

Diagnostics updateClip(Qt3DAnimation::QAnimationClip &node, const AnimationClip &clip)
{
    const auto lowered = Internal::lowerClip(clip);
    if (!lowered)
        return lowered.diagnostics();

    const QAnimationClipData old = node.clipData();
    QAnimationClipData data = Internal::fromLoweredClip(*lowered);
    if (std::equal(old.begin(), old.end(), data.begin(), data.end())) {
        const Internal::LoweredClip before = Internal::toLoweredClip(old);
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
        Internal::refreshAnimatorsOf(
            &node, sameLayout(old, data) ? Internal::Change::Values : Internal::Change::Layout);
    return lowered.diagnostics();
}

} // namespace ClipKit
