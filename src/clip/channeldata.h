#pragma once

#include "clip/channel.h"

namespace ClipKit::Internal {

struct ChannelData : QSharedData
{
    QString name;
    QString node;
    int jointIndex = -1;
    std::optional<ChannelType> declaredType;
    QList<ChannelComponent> declaredComponents;
    Interpolation interpolation = Interpolation::Bezier;
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;
    QVariantList choices;
    /// What a builder was given and keys cannot hold. The messages do not name the channel yet.
    Diagnostics buildFaults;

    // Derived from the above by refresh().
    ChannelType type = ChannelType::Number;
    QList<ChannelComponent> components;
    /// A quaternion's keys on shared times. Empty for other types, and if they cannot be had.
    QList<QList<KeyFrame>> rotationKeys;

    void refresh();

    static const ChannelData &of(const Channel &channel) { return *channel.d; }
    static ChannelData &of(Channel &channel) { return *channel.d; }
};

} // namespace ClipKit::Internal
