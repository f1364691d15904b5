#pragma once

#include "clip/result.h"
#include "qt3d/reach.h"

#include <Qt3DAnimation/QAbstractAnimationClip>
#include <Qt3DAnimation/QChannelMapper>

namespace ClipKit::Internal {

/// A new mapper with those of the mappings that Qt 3D can follow on these clips, or stand-ins for
/// them; and a warning for each that asks for numbers that its channel lacks. It holds until the
/// watch calls back, or the clips' channels change.
Result<Qt3DAnimation::QChannelMapper *>
createSafeMapper(QList<Qt3DAnimation::QAbstractChannelMapping *> mappings,
                 const QList<Qt3DAnimation::QAbstractAnimationClip *> &clips, NodeWatch &watch);

} // namespace ClipKit::Internal
