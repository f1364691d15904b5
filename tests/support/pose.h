#pragma once

#include <ClipKit/AnimationClip>

namespace Testing {

struct Snapshot
{
    double time = 0;                     // where the player really was, which may be a float
    QList<ClipKit::ChannelValue> values; // one for each channel
};

} // namespace Testing
