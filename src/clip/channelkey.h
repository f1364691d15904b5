#pragma once

#include <ClipKit/ChannelValue>
#include <ClipKit/KeyFrame>

namespace ClipKit {

/// A typed key: all the components of a channel at one time. The fields mean what KeyFrame's do.
/// Where a tangent or weight is a single number, it goes for every component.
struct ChannelKey
{
    double time = 0;
    ChannelValue value;
    std::optional<Interpolation> interpolation = {};
    std::optional<QEasingCurve> easing = {};
    HandleMode handleMode = HandleMode::AutoClamped;

    /// A handle with only a time is level with the key. One with only a value reaches a third
    /// of the way along its segment.
    std::optional<double> leftHandleTime = {};
    std::optional<ChannelValue> leftHandleValue = {};
    std::optional<double> rightHandleTime = {};
    std::optional<ChannelValue> rightHandleValue = {};

    std::optional<ChannelValue> inTangent = {};
    std::optional<ChannelValue> outTangent = {};
    std::optional<ChannelValue> inWeight = {};
    std::optional<ChannelValue> outWeight = {};

    bool operator==(const ChannelKey &) const = default;
};

} // namespace ClipKit
