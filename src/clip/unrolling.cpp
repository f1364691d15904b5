#include "clip/unrolling.h"

#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "clip/tracks.h"

namespace ClipKit::Internal {

Result<AnimationClip> withoutExtrapolation(const AnimationClip &clip)
{
    QList<Channel> channels = clip.channels();
    const double length = clip.length();
    for (Channel &channel : channels) {
        if (channel.preExtrapolation() == Extrapolation::Hold
            && channel.postExtrapolation() == Extrapolation::Hold)
            continue;
        const double finest =
            channel.type() == ChannelType::Quaternion ? 1e-6 : absoluteTolerance(channel, {0, 0});
        QList<QList<KeyFrame>> keys;
        for (const Track &track : tracksOf(channel)) {
            const QList<QList<KeyFrame>> lists = alignedKeys({track}, 0, length, {}, finest);
            if (lists.isEmpty())
                return tooManyKeys(channel);
            keys += lists;
        }
        channel = withHeldKeys(channel, keys);
        if (hasErrors(channel.validate()))
            return Diagnostic::error(describe(channel)
                                     + ": its extrapolation goes beyond what keys can hold");
    }
    AnimationClip unrolled = withChannels(clip, channels);
    unrolled.setLength(length); // so that it stays when callers take other channels
    return unrolled;
}

} // namespace ClipKit::Internal
