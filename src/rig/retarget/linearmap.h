#pragma once

#include "clip/animationclip.h"
#include "curve/numbers.h"

#include <array>

namespace ClipKit::Internal {

/// Takes three or four numbers to as many: a matrix, and then an offset.
struct LinearMap
{
    std::array<std::array<double, 4>, 4> rows = {};
    std::array<double, 4> offset = {};

    /// For a slope, which the offset does not change.
    Numbers turned(const Numbers &numbers) const;
    Numbers operator()(const Numbers &numbers) const;
};

/// The channel with the map applied to its values, on the keys that it has. Nothing if they cannot
/// hold that, because the map mixes components that are timed differently.
std::optional<Channel> mappedChannel(const Channel &channel, const LinearMap &map,
                                     Tolerance tolerance, double length);

} // namespace ClipKit::Internal
