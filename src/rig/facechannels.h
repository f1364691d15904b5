#pragma once

#include "clip/channel.h"

namespace ClipKit::Internal {

// What a VRM animation has beside its bones. These channels are about the whole avatar, and so have
// no node.

/// The turn of the line of sight from the head's +z.
inline constexpr QStringView GazeChannelName = u"lookAt";

CLIPKIT_CORE_EXPORT bool isGaze(const Channel &channel);
/// Whether it may be the weight of the expression that it is named after.
CLIPKIT_CORE_EXPORT bool isExpression(const Channel &channel);

/// A look to the left becomes one to the right, and so does a wink.
Channel mirroredFaceChannel(Channel channel);

} // namespace ClipKit::Internal
