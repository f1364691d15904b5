#pragma once

#include <ClipKit/AnimationClip>

namespace ClipKit {

/// A clip, or a range of one, as a part of a longer clip. See Motion::nested().
struct NestedClip
{
    AnimationClip clip;
    /// When it begins, in seconds. What would come before 0 is cut off.
    double at = 0;
    /// Seconds in `clip`, or the name of one of its markers. Unset, they are its start and its end.
    QVariant from = {};
    QVariant to = {};
    /// Negative plays from `to` back to `from`.
    double playbackRate = 1;
    /// Negative is endless, and 0 plays nothing.
    int loops = 1;
    /// It is played once for each of these, with its own nodes below that one.
    QStringList nodes = {};
    /// The seconds from one node's beginning to the next. If negative, the last node begins first.
    double stagger = 0;
    /// The seconds over which it takes a channel over from the part before.
    double fadeIn = 0;
};

} // namespace ClipKit
