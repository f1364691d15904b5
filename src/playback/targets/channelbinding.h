#pragma once

#include "clip/animationclip.h"
#include "playback/targets/channeltarget.h"
#include "playback/targets/targetproperty.h"

namespace ClipKit::Internal {

struct ChannelBinding
{
    qsizetype channel = -1;
    TargetProperty property;
};

/// Finds the property for each channel of a valid clip. Write them in the order returned.
/// `ownTargets` is empty or has one entry per channel. It never fails as a whole: a channel
/// that maps to nothing is left out, with one warning.
CLIPKIT_CORE_EXPORT Result<QList<ChannelBinding>>
bindChannels(const AnimationClip &clip, QObject *target,
             const QList<ChannelTarget> &ownTargets = {});

} // namespace ClipKit::Internal
