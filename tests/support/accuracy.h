#pragma once

#include <ClipKit/AnimationClip>

namespace Testing {

/// The largest difference in a component, or the angle in degrees between two quaternions.
double distance(const ClipKit::ChannelValue &a, const ClipKit::ChannelValue &b);

/// The documented tolerance, worked out from samples and not by the code under test.
class Accuracy
{
public:
    Accuracy(const ClipKit::Channel &exact, double clipLength, ClipKit::Tolerance tolerance = {});

    /// How far `value` is from the exact curve, give or take four float steps of time, in
    /// tolerances: up to 1 is good enough.
    double errorOf(const ClipKit::ChannelValue &value, double time) const;

    /// The worst errorOf() of another channel, at telling times and at `sampleCount` even ones.
    double worstErrorOf(const ClipKit::Channel &other, int sampleCount = 500) const;

private:
    ClipKit::Channel m_exact;
    double m_length;
    double m_timeSlack;
    double m_allowed;
};

} // namespace Testing
