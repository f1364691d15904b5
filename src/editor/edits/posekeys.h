#pragma once

#include "editor/edits/addkeys.h"

namespace ClipKit::Internal::Editing {

struct WantedKey
{
    ChannelAddress address;
    double time;
    ChannelValue value;
    /// If the channel is new, it starts from this at time 0.
    std::optional<ChannelValue> valueBefore = {};
    /// For a rotation that was typed, and is to be reached by that very turn.
    std::optional<Angles> angles = {};
    /// False for one of many keys that make up a falloff themselves.
    bool fallsOff = true;
    bool isSelected = true;
    /// A key whose interpolation or easing, handle mode and weights it takes.
    std::optional<KeyFrame> like = {};
    /// By side, where they are not automatic.
    std::array<std::optional<Numbers>, 2> slopes = {};
};

/// How far to either side of a key its change dies away.
struct Falloff
{
    int frames = 0;
    double frameRate = 30;
};

/// Sets the keys, and selects them. Returns why it failed, if it did.
QString keyChannels(Draft &draft, const QList<WantedKey> &keys, Falloff falloff);

} // namespace ClipKit::Internal::Editing
