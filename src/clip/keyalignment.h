#pragma once

#include "clip/channeldata.h"
#include "clip/tracks.h"

namespace ClipKit::Internal {

CLIPKIT_CORE_EXPORT bool haveSameKeyTimes(const QList<ChannelComponent> &components);

/// Rewriting can change what the end keys say about the time beyond them. Where `keys`, written
/// from `tracks`, have such an end, this adds a key at the same time that says it outright.
CLIPKIT_CORE_EXPORT void keepEndBehaviour(const Tracks &tracks, QList<QList<KeyFrame>> &keys);

/// One list of keys per component, all on the same times and with the curves unchanged from
/// `start` to `end`. There is a key at each of `times`, and at every corner or jump.
/// Empty if extrapolation would take too many keys.
CLIPKIT_CORE_EXPORT QList<QList<KeyFrame>>
alignedKeys(const Tracks &tracks, double start, double end, QList<double> times, double tolerance);

/// The keys that give a quaternion channel its meaning; empty if its own are unusable.
QList<QList<KeyFrame>> alignedRotationKeys(const ChannelData &channel);

} // namespace ClipKit::Internal
