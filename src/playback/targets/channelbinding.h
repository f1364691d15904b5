#pragma once

#include "clip/animationclip.h"
#include "playback/targets/channeltarget.h"
#include "playback/targets/targetproperty.h"

namespace ClipKit::Internal {

struct ChannelBinding
{
    qsizetype channel = -1;
    TargetProperty property;
    /// A joint's or a morph target's, which goes back to rest when no clip animates it.
    bool hasRest = false;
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

/// Whether the channel is about the target as a whole, and not about a node of a model.
CLIPKIT_CORE_EXPORT bool isAboutTheTarget(const Channel &channel, const Rig &rigOfClip);

/// Finds the property for each channel of a valid clip, but for those to `skip`. Both lists are
/// empty or have one entry per channel. An imported scene's own timelines are switched off.
CLIPKIT_CORE_EXPORT Bindings bindChannels(const AnimationClip &clip, QObject *target,
                                          const QList<ChannelTarget> &ownTargets,
                                          const QList<bool> &skip = {});

} // namespace ClipKit::Internal
