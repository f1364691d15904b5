#pragma once

#include <ClipKit/AnimationClip>
#include <ClipKit/ChannelTarget>

#include <Qt3DAnimation/QChannelMapper>

namespace ClipKit {

/// A mapper from the channels of toClipData(clip) to the properties of `target`, which may be any
/// QObject. `ownTargets`, if given, has an entry for each channel.
///
/// The mapper has no parent; QClipAnimator::setChannelMapper() adopts it. A channel that maps to
/// nothing is a warning, which is logged as well. Null if the clip has errors.
CLIPKIT_QT3D_EXPORT Result<Qt3DAnimation::QChannelMapper *>
createMapper(const AnimationClip &clip, QObject *target,
             const QList<ChannelTarget> &ownTargets = {});

} // namespace ClipKit
