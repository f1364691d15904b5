#pragma once

#include "ClipKit/channels/channelsource.h"

namespace ClipKit::Qml {

/// Makes one clip of what several sources gave: the parts that move one thing become one channel,
/// and the channels of different targets get nodes that tell them apart.
class Composition
{
public:
    /// For each source, in the order in which their channels are in the clip.
    void note(const ClipContent &content);
    bool isLoading() const { return m_isLoading; }

    /// The lists have an entry for each channel. After errors, all three are as they were.
    Diagnostics apply(AnimationClip &clip, QList<ChannelTarget> &targets,
                      QList<const ChannelSource *> &sources) const;

private:
    QList<std::optional<Internal::Entrance>> m_entrances; // for each channel, if it is nested
    Rig m_rig;
    bool m_isLoading = false;
};

} // namespace ClipKit::Qml
