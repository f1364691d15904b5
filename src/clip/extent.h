#pragma once

#include "clip/tracks.h"

namespace ClipKit::Internal {

/// Gathers what a tolerance is measured by from samples of a channel's values.
class Extent
{
public:
    void include(qsizetype component, double value)
    {
        while (m_bounds.size() <= component)
            m_bounds.append({qInf(), -qInf()});
        auto &[low, high] = m_bounds[component];
        low = std::min(low, value);
        high = std::max(high, value);
        m_range = std::max(m_range, high - low);
        m_magnitude = std::max(m_magnitude, std::abs(value));
    }

    /// Of the component that moves most.
    double range() const { return m_range; }
    double magnitude() const { return m_magnitude; }
    double absolute(ChannelType type, Tolerance tolerance) const
    {
        return absoluteTolerance(type, m_range, m_magnitude, tolerance);
    }

private:
    SmallList<std::pair<double, double>, 4> m_bounds;
    double m_range = 0;
    double m_magnitude = 0;
};

} // namespace ClipKit::Internal
