#pragma once

#include <ClipKit/Channel>
#include <ClipKit/Tolerance>

#include <functional>

namespace ClipKit {

struct FitOptions
{
    Tolerance tolerance = {};
    /// The widest gap between samples, in seconds; a narrower bump may be missed.
    /// 0 means a thousandth of the whole time.
    double resolution = 0;
    /// Keeps the velocity continuous wherever the function's is, at the price of more keys.
    bool smooth = false;
};

/// Few keys that follow any function of time within a tolerance, keeping its corners and jumps.
/// The channel takes the type of the function's values.
CLIPKIT_CORE_EXPORT Result<Channel>
fitChannel(const QString &name, const std::function<ChannelValue(double seconds)> &function,
           double startTime, double endTime, const FitOptions &options = {});

/// The same channel with its easings replaced by constant, linear and Bezier keys.
CLIPKIT_CORE_EXPORT Result<Channel> withBakedEasings(const Channel &channel,
                                                     Tolerance tolerance = {});

} // namespace ClipKit
