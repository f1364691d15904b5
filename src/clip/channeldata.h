#pragma once

#include "clip/plainkeys.h"

namespace ClipKit::Internal {

struct ChannelKeys : QSharedData
{
    QVariantList choices;
    QList<ChannelComponent> declared;
    /// Those in their type's order.
    QList<ChannelComponent> components;
    /// A quaternion's keys on shared times. Empty for other types, and if they cannot be had.
    QList<QList<KeyFrame>> rotationKeys;
};

/// A character's file has thousands of these, so it is kept small.
struct ChannelData : QSharedData
{
    int jointIndex = -1;
    QString name;
    QString node;
    std::optional<ChannelType> declaredType;
    ChannelType type = ChannelType::Number;
    Interpolation interpolation = Interpolation::Bezier;
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;
    /// What a builder was given and keys cannot hold. The messages do not name the channel yet.
    Diagnostics buildFaults;

    // Beside plain keys, this is there only for its choices.
    QExplicitlySharedDataPointer<const ChannelKeys> keyed;
    SharedPlainKeys plain;

    const ChannelKeys &keys() const;
    const QVariantList &choices() const;
    /// Also works out the type.
    void setKeys(const QList<ChannelComponent> &declared, const QVariantList &choices);
    /// After a change to what the type or the keys follow from.
    void refresh();

    static const ChannelData &of(const Channel &channel) { return *channel.d; }
    static ChannelData &of(Channel &channel) { return *channel.d; }
};

} // namespace ClipKit::Internal
