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

struct Bindings
{
    /// To be written in this order. A channel that maps to nothing is left out.
    QList<ChannelBinding> channels;
    /// One for each that is left out, unless a loader may yet make its node.
    Diagnostics warnings;
    /// Bind again when one of these has loaded.
    QObjectList loaders;
};

/// Finds the property for each channel of a valid clip. `ownTargets` is empty or has one entry per
/// channel.
CLIPKIT_CORE_EXPORT Bindings bindChannels(const AnimationClip &clip, QObject *target,
                                          const QList<ChannelTarget> &ownTargets);

} // namespace ClipKit::Internal
