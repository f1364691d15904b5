#pragma once

#include "ClipKit/channels/channelsource.h"
#include "clip/clipholder.h"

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

/// What each of a clip's sources has given. A tuning's new channels have no source.
using ClipParts = QList<std::pair<ChannelSource *, ClipContent>>;

// `base` has the clip's settings, and whatever came from its file or value. `markers` are those of
// its ClipMarkers.

Internal::WrittenClip writtenOf(const AnimationClip &base, const ClipParts &parts,
                                const QList<Marker> &markers);
/// Puts what `tuning` makes of the written clip in its place.
void tune(const std::function<AnimationClip(const AnimationClip &)> &tuning, AnimationClip &base,
          ClipParts &parts, QList<Marker> &markers);

} // namespace ClipKit::Qml
