#pragma once

#include "motion/timeline/nestedclip.h"

namespace ClipKit::Internal {

/// When a channel takes over from others that move the same thing.
struct Entrance
{
    double start = 0;
    double fadeIn = 0;
    /// What it begins with, which its keys may not tell if `start` is negative.
    ChannelValue firstValue = {};
};

/// A nested clip in the time of the clip that holds it.
struct PlacedClip
{
    /// All those of the first copy, then all those of the second, and so on.
    QList<Channel> channels;
    QList<Entrance> entrances; // for each channel
    QList<Marker> markers;
    double length = 0;
};

/// When the last of the staggered copies ends. It is `at` if the clip cannot be placed.
CLIPKIT_CORE_EXPORT double endOf(const NestedClip &nested, qsizetype copies);

/// Cuts, turns, loops and staggers a valid clip. Its `nodes` are left to the caller. Loops that
/// would begin after `length` are left out, and endless ones need it.
CLIPKIT_CORE_EXPORT Result<PlacedClip> placed(const NestedClip &nested, qsizetype copies,
                                              std::optional<double> length, Tolerance tolerance);

/// The path of a node of a clip that is nested on `outer`. Either may be empty.
CLIPKIT_CORE_EXPORT QString nodeBelow(const QString &outer, const QString &inner);

} // namespace ClipKit::Internal
