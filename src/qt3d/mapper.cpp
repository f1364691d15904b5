#include "qt3d/mapper.h"

#include "clip/faultlog.h"
#include "qt3d/clipmappings.h"
#include "qt3d/stockanimators.h"

namespace ClipKit {

Result<Qt3DAnimation::QChannelMapper *> createMapper(const AnimationClip &clip, QObject *target,
                                                     const QList<ChannelTarget> &ownTargets)
{
    if (const Diagnostics diagnostics = clip.validate(); hasErrors(diagnostics))
        return diagnostics;
    auto *mapper = new Qt3DAnimation::QChannelMapper;
    auto *mappings = new Internal::ClipMappings(mapper);
    QObject::connect(mappings, &Internal::ClipMappings::changed, mappings,
                     [mappings, log = Internal::FaultLog()]() mutable {
                         log.startRound();
                         for (const Diagnostic &warning : mappings->warnings()) {
                             if (log.add(warning.message))
                                 Internal::logMappingWarning(warning.message);
                         }
                     });
    Internal::guardComingStockAnimators(mapper);
    mappings->map({clip, ownTargets}, target);
    return {mapper, mappings->warnings()};
}

} // namespace ClipKit
