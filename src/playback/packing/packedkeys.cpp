// A packed clip as a value.

#include "clip/plainkeys.h"
#include "playback/packing/packedclip.h"

#include <mutex>

namespace ClipKit::Internal {
namespace {

/// What the channels of one value share.
class Decoding
{
public:
    explicit Decoding(SharedPackedClip packed) : packed(std::move(packed)) { }

    std::span<const float> numbersOf(qsizetype channel) const
    {
        std::call_once(m_once, [this] { decode(); });
        return m_numbers[size_t(channel)];
    }

    const SharedPackedClip packed;

private:
    void decode() const
    {
        const QList<Channel> &channels = packed->outline.channels();
        std::vector<PackedTrack> tracks = packed->tracks();
        placeLanes(tracks, channels, packed->runs.size());
        std::vector<Lanes> runs;
        for (const PackedRun &run : packed->runs)
            runs.push_back(run.rows.lanes());
        m_numbers.assign(size_t(channels.size()), {});
        for (const PackedTrack &track : tracks)
            m_numbers[size_t(track.channel)] = decoded(
                track, channels[track.channel], track.run < 0 ? nullptr : &runs[size_t(track.run)]);
    }

    static std::vector<float> decoded(const PackedTrack &track, const Channel &rest,
                                      const Lanes *lanes)
    {
        const Numbers origin = track.origin(rest);
        const size_t frames = lanes ? lanes->frames : 1;
        std::vector<float> numbers;
        numbers.reserve(frames * size_t(origin.size()));
        Rotation turn = rest.type() == ChannelType::Quaternion ? Rotation::of(origin) : Rotation();
        for (size_t frame = 0; frame < frames; ++frame) {
            const auto moved = [&, step = track.step()](size_t i) {
                return lanes ? (*lanes)[track.firstLane + i * track.laneStride][frame] * step : 0;
            };
            if (rest.type() == ChannelType::Quaternion) {
                turn = (Rotation::of(origin) * rotationOfProjected(moved(0), moved(1), moved(2)))
                           .alignedTo(turn);
                std::ranges::copy(turn.numbers(), std::back_inserter(numbers));
                continue;
            }
            for (size_t i = 0; const double number : origin)
                numbers.push_back(std::clamp(float(number + moved(i++)), -1e30F, 1e30F));
        }
        return numbers;
    }

    mutable std::once_flag m_once;
    mutable std::vector<std::vector<float>> m_numbers;
};

class PackedKeys : public PlainKeys
{
public:
    PackedKeys(const QList<float> &times, qsizetype width, std::shared_ptr<const Decoding> decoding,
               qsizetype channel)
        : PlainKeys(times, width, {}), decoding(std::move(decoding)), channel(channel)
    {
    }

    std::span<const float> numbers() const override { return decoding->numbersOf(channel); }
    bool areKnownToBeValid() const override { return true; }

    static const PackedKeys *in(const Channel &channel)
    {
        return dynamic_cast<const PackedKeys *>(PlainKeys::of(channel));
    }

    const std::shared_ptr<const Decoding> decoding;
    const qsizetype channel;
};

/// Whether it is the packed clip's channel at this index, in all that bears on its values.
bool isTrackOf(const Channel &channel, const PackedClip &packed, qsizetype index)
{
    const PackedKeys *keys = PackedKeys::in(channel);
    if (!keys || keys->decoding->packed.get() != &packed || keys->channel != index)
        return false;
    Channel atRest = channel;
    setPlainKeys(atRest, PlainKeys::of(packed.outline.channels()[index]));
    return atRest == packed.outline.channels()[index];
}

} // namespace

AnimationClip valueOf(const SharedPackedClip &packed)
{
    const auto decoding = std::make_shared<const Decoding>(packed);
    QList<Channel> channels = packed->outline.channels();
    for (const PackedTrack &track : packed->tracks()) {
        Channel &channel = channels[track.channel];
        const PlainKeys &rest = *PlainKeys::of(channel);
        setPlainKeys(channel,
                     new PackedKeys(track.run < 0 ? rest.times() : packed->runs[track.run].times,
                                    rest.width(), decoding, track.channel));
    }
    AnimationClip clip = packed->outline;
    clip.setChannels(channels);
    return clip;
}

SharedPackedClip packedBehind(const AnimationClip &clip, std::optional<Tolerance> tolerance)
{
    const QList<Channel> &channels = clip.channels();
    const auto found = std::ranges::find_if(channels, &PackedKeys::in);
    if (found == channels.end())
        return {};
    const SharedPackedClip &packed = PackedKeys::in(*found)->decoding->packed;
    const AnimationClip &outline = packed->outline;
    // The channels' rest is in the outline, and a file finds it again from the rig.
    if (channels.size() != outline.channels().size() || clip.rig() != outline.rig()
        || (tolerance && tolerance != outline.tolerance()))
        return {};
    const std::vector<PackedTrack> tracks = packed->tracks();
    auto track = tracks.begin();
    for (qsizetype i = 0; i < channels.size(); ++i) {
        const bool hasTrack = track != tracks.end() && track->channel == i;
        track += hasTrack;
        if (hasTrack ? !isTrackOf(channels[i], *packed, i) : channels[i] != outline.channels()[i])
            return {};
    }

    AnimationClip own = clip;
    own.setLength(clip.length());
    own.setChannels(outline.channels());
    if (own == outline)
        return packed;
    return std::make_shared<const PackedClip>(
        PackedClip{own, packed->sharedChannels, packed->trackBytes, packed->runs, {}});
}

} // namespace ClipKit::Internal
