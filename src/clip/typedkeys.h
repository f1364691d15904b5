#pragma once

#include <ClipKit/Channel>
#include <ClipKit/ChannelKey>
#include <ClipKit/Tolerance>

namespace ClipKit {

/// A channel from typed keys, in any order. What is wrong with them shows in its validate().
CLIPKIT_CORE_EXPORT Channel channelFromKeys(const QString &name, ChannelType type,
                                            const QList<ChannelKey> &keys);

/// A channel of plain keys. `numbers` holds each key's components in turn.
CLIPKIT_CORE_EXPORT Channel channelFromArrays(const QString &name, ChannelType type,
                                              const QList<double> &times,
                                              const QList<double> &numbers);

/// The same curves, with every component keyed at the union of their times and one interpolation
/// per key. Beziers are split exactly; an easing that is cut is fitted to the tolerance.
///
/// Components that cycle with different periods have no common cycle. They are unrolled from 0 to
/// `length`, or to their last key if that is later, and hold from there.
CLIPKIT_CORE_EXPORT Result<Channel> withSharedKeyTimes(const Channel &channel,
                                                       Tolerance tolerance = {}, double length = 0);

/// The typed keys of withSharedKeyTimes(). They mean the same under its interpolation and
/// extrapolation.
CLIPKIT_CORE_EXPORT Result<QList<ChannelKey>>
typedKeys(const Channel &channel, Tolerance tolerance = {}, double length = 0);

} // namespace ClipKit
