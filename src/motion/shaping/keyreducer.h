#pragma once

#include "motion/shaping/knottedcurve.h"

namespace ClipKit::Internal {

/// Gives a valid channel fewer keys, at a subset of its key times, to as many tolerances as are
/// asked for. They are in the channel's own units, or in radians.
class ChannelReducer
{
public:
    ChannelReducer(const Channel &channel, double finestTolerance);

    Channel reduced(double tolerance, bool linearOnly) const;

private:
    Channel m_channel;
    /// One for all the components if they share their key times, and otherwise one for each.
    std::vector<KnottedCurve> m_curves;
};

} // namespace ClipKit::Internal
