#pragma once

#include "clip/animationclip.h"

// Copies with one part replaced, which keep what would otherwise be inferred afresh.
namespace ClipKit::Internal {

/// It keeps its type.
inline Channel withComponents(Channel channel, const QList<ChannelComponent> &components)
{
    channel.setType(channel.type());
    channel.setComponents(components);
    return channel;
}

/// One list for each component. They keep their names.
inline Channel withKeys(const Channel &channel, const QList<QList<KeyFrame>> &keys)
{
    QList<ChannelComponent> components = channel.components();
    for (qsizetype i = 0; i < components.size(); ++i)
        components[i].setKeyFrames(keys[i]);
    return withComponents(channel, components);
}

/// The same, holding still beyond them.
inline Channel withHeldKeys(Channel channel, const QList<QList<KeyFrame>> &keys)
{
    channel = withKeys(channel, keys);
    channel.setPreExtrapolation(Extrapolation::Hold);
    channel.setPostExtrapolation(Extrapolation::Hold);
    return channel;
}

/// It keeps its length.
inline AnimationClip withChannels(AnimationClip clip, const QList<Channel> &channels)
{
    const double length = clip.length();
    clip.setChannels(channels);
    if (clip.length() != length)
        clip.setLength(length);
    return clip;
}

} // namespace ClipKit::Internal
