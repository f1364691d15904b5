#pragma once

#include "playback/mixes/mix.h"

#include <vector>

namespace ClipKit::Internal {

/// What one of a player's clips or mixes is doing.
struct Activity
{
    /// The state, point or layer that it is in. Null for the player's own.
    QPointer<QObject> part = {};
    /// Its share among those beside it.
    double weight = 1;
    /// A layer whose clips and mask leave it nothing to move.
    bool reachesNothing = false;

    CompiledClip clip = {};
    QPointer<Mix> mix = {};
    /// Its weight times the weights of all that it is in.
    double effectiveWeight = 1;
    double time = 0;
    int depth = 0;
};

/// A tree, with each mix before what it holds.
using Activities = std::vector<Activity>;

} // namespace ClipKit::Internal
