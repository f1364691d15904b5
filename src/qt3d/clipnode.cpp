#include "qt3d/clipnode.h"

#include "qt3d/clipcontents.h"
#include "qt3d/stockanimators.h"

#include <memory>

namespace ClipKit {

Result<Qt3DAnimation::QAnimationClip *> createClip(const AnimationClip &clip,
                                                   Qt3DCore::QNode *parent)
{
    auto node = std::make_unique<Internal::LazyClip>();
    const Diagnostics diagnostics = updateClip(*node, clip);
    if (hasErrors(diagnostics))
        return diagnostics;
    Internal::guardComingStockAnimators(node.get());
    node->setParent(parent);
    return {node.release(), diagnostics};
}

Diagnostics updateClip(Qt3DAnimation::QAnimationClip &node, const AnimationClip &clip)
{
    const Result<CompiledClip> compiled = CompiledClip::compile(clip);
    if (!compiled)
        return compiled.diagnostics();
    const Diagnostics ofLowering = Internal::ClipNotes::of(&node).write({{clip}, *compiled});
    return ofLowering.isEmpty() ? compiled.diagnostics() : ofLowering;
}

} // namespace ClipKit
