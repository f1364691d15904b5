#include "clip/unrolling.h"

#include "clip/keyalignment.h"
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
        QList<ChannelComponent> components = channel.components();
        qsizetype next = 0;
        for (const Track &track : tracksOf(channel)) {
            const QList<QList<KeyFrame>> lists = alignedKeys({track}, 0, length, {}, finest);
            if (lists.isEmpty())
                return tooManyKeys(channel);
            for (const QList<KeyFrame> &keys : lists)
                components[next++].setKeyFrames(keys);
        }
        channel.setComponents(components);
        channel.setPreExtrapolation(Extrapolation::Hold);
        channel.setPostExtrapolation(Extrapolation::Hold);
        if (hasErrors(channel.validate()))
            return Diagnostic::error(describe(channel)
                                     + ": its extrapolation goes beyond what keys can hold");
    }
    AnimationClip unrolled = clip;
    unrolled.setLength(length);
    unrolled.setChannels(channels);
    return unrolled;
}

} // namespace ClipKit::Internal
