#pragma once

#include "clip/channel.h"
#include "clip/tolerance.h"
#include "curve/track.h"

namespace ClipKit::Internal {

using Tracks = SmallList<Track, 4>;

/// One track per component, or a single one for a quaternion. None if a component has no keys.
/// They look into the channel, which must outlive them unchanged. Colours are not clamped here.
CLIPKIT_CORE_EXPORT Tracks tracksOf(const Channel &channel);

/// The tolerance in the channel's own units, or in radians for a quaternion.
CLIPKIT_CORE_EXPORT double absoluteTolerance(const Channel &channel, Tolerance tolerance);
/// The same for values that span `range` and are at most `magnitude` from zero.
CLIPKIT_CORE_EXPORT double absoluteTolerance(ChannelType type, double range, double magnitude,
                                             Tolerance tolerance);

/// How messages name a channel: `channel "Location" of node "Arm"`.
CLIPKIT_CORE_EXPORT QString describe(const Channel &channel);
/// The warning for a channel that is left out, with its index in the clip.
CLIPKIT_CORE_EXPORT Diagnostic notPlayed(const Channel &channel, const QString &cause,
                                         qsizetype index = -1);

/// The error for a channel whose extrapolation cannot be unrolled within MaximumKeyCount.
CLIPKIT_CORE_EXPORT Diagnostic tooManyKeys(const Channel &channel);

} // namespace ClipKit::Internal
