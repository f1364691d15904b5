#include "qt3d/clipnode.h"

#include "qt3d/clipcontents.h"
#include "qt3d/stockanimators.h"

#include <memory>

namespace ClipKit {

Result<Qt3DAnimation::QAnimationClip *> createClip(const AnimationClip &clip,
                                                   Qt3DCore::QNode *parent)
{
    auto node = std::make_unique<Qt3DAnimation::QAnimationClip>();
    const Diagnostics diagnostics = updateClip(*node, clip);
    if (hasErrors(diagnostics))
        return diagnostics;
    Internal::guardComingStockAnimators(node.get());
    node->setParent(parent);
    return {node.release(), diagnostics};
}

Diagnostics updateClip(Qt3DAnimation::QAnimationClip &node, const AnimationClip &clip)
{
    Diagnostics diagnostics = Internal::setLoweredData(node, clip);
    if (!hasErrors(diagnostics))
        Internal::ClipNotes::write(node, {clip});
    return diagnostics;
}

} // namespace ClipKit
