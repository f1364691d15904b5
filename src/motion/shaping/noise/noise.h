#pragma once

#include <ClipKit/AnimationClip>

namespace ClipKit {

/// Gradient noise for one channel of a clip.
struct Noise
{

    /// May be empty if the clip has only one channel.
    QString channel = {};
    QString node = {};

    /// The largest deviation: a number, or one for each component. For a rotation it is in degrees:
    /// the whole angle, or one about each of the object's own axes.
    ChannelValue amplitude = 1.0;
    /// In cycles per second, of the first and strongest octave.
    double frequency = 1;
    /// 1 to 12. Each is twice as fast as the one before, and `roughness` (0 to 1) times as strong.
    int octaves = 3;
    double roughness = 0.5;
    /// The channel's name and node count too, so one seed serves for all the channels of a clip.
    int seed = 0;

    /// The whole clip unless set. At an end that is set, the noise fades for at least a quarter of
    /// a cycle, so that there is no jump. `endTime` lengthens a clip whose length is not set.
    std::optional<double> startTime = {};
    std::optional<double> endTime = {};
    /// In seconds.
    double fadeIn = 0;
    double fadeOut = 0;
    /// Ends with the value and slope that it starts with, for a clip that loops.
    bool seamless = false;

    bool operator==(const Noise &) const = default;
};

/// The clip with noise added to one channel. The same seed gives the same noise on every platform.
CLIPKIT_CORE_EXPORT Result<AnimationClip> withNoise(const AnimationClip &clip, const Noise &noise);

} // namespace ClipKit
