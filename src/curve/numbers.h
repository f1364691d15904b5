#pragma once

#include "curve/smalllist.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ClipKit::Internal {

/// One number per component. Quaternions are w, x, y, z.
using Numbers = SmallList<double, 4>;

/// Whether a key, whose value is a float, can hold each of them.
inline bool fitInKeys(const Numbers &numbers)
{
    return std::all_of(numbers.begin(), numbers.end(),
                       [](double number) { return std::isfinite(float(number)); });
}

/// Key times are floats; this is the one that `time` would be stored as.
inline double keyTimeNear(double time)
{
    return float(time);
}

/// The gap between the float nearest to `value` and the next one away from zero.
inline double floatStep(double value)
{
    const float size = std::abs(float(value));
    return double(std::nextafter(size, std::numeric_limits<float>::infinity())) - size;
}

} // namespace ClipKit::Internal
