#pragma once

#include "curve/rotation.h"
#include "playback/packing/bitrows.h"
#include "playback/sampling/compiledclip.h"

#include <optional>

namespace ClipKit::Internal {

/// Channels that move on the same times. Between two frames they go straight, or slerp.
struct PackedRun
{
    QList<float> times;
    /// The rotations' x, their y, their z, and then the other channels' numbers.
    BitRows rows;
    uint8_t slerpTerms = 0;
};

/// A channel that is not at rest. Its values are whole numbers of steps: those of its origin
/// are counted from rest, and those of its frames from the origin.
struct PackedTrack
{
    static constexpr int StepsPerOctave = 4;
    static constexpr int FinestStep = -110 * StepsPerOctave;
    static constexpr int CoarsestStep = 80 * StepsPerOctave;

    qsizetype channel = 0;
    qsizetype run = -1; // -1 if it stays at its origin
    int stepCode = 0;
    SmallList<qint64, 4> start = {};

    // What placeLanes() sets: where its numbers are among the run's.
    size_t firstLane = 0;
    size_t laneStride = 1;

    double step() const;
    /// The code of the longest step that is no longer than this, as far as there is one.
    static int codeOfStep(double step);
    /// `rest` is the channel in the outline.
    Numbers origin(const Channel &rest) const;
};

struct RunShape
{
    size_t turnCount = 0;
    size_t laneCount = 0;
};

std::vector<RunShape> placeLanes(std::vector<PackedTrack> &tracks, const QList<Channel> &channels,
                                 qsizetype runCount);

/// A rotation as three numbers, by stereographic projection. An error in them turns it by at most
/// four times as many radians, whichever way it points, and the way back needs no square root.
Numbers projected(const Rotation &rotation);
Rotation rotationOfProjected(double x, double y, double z);

/// All of a channel that packing keeps, beside its motion.
struct ChannelAddress
{
    QString name;
    QString node;
    int jointIndex;
    ChannelType type;
    qsizetype width;
    QVariantList choices;
};

/// With one key, which has what the rig's node has at rest, or else 0 or no rotation.
Channel channelAtRest(const ChannelAddress &address, const Rig &rig);

/// What a packed CompiledClip holds.
struct PackedClip
{
    /// The clip with every channel at rest.
    AnimationClip outline;
    /// Its channels, which are alike in most of a character's clips.
    std::shared_ptr<const QList<Channel>> sharedChannels;
    QByteArray trackBytes;
    QList<PackedRun> runs;
    /// The tables to play it with, while anything does.
    mutable std::weak_ptr<const Program> program;

    void setChannels(const QList<Channel> &channels);
    /// In the order of their channels.
    void setTracks(const std::vector<PackedTrack> &tracks);
    /// Their lanes are not placed yet. Throws a PackFault if the bytes are not setTracks()'s.
    std::vector<PackedTrack> tracks() const;
    qsizetype byteSize() const;

    static const std::shared_ptr<const PackedClip> &of(const CompiledClip &clip)
    {
        return clip.m_packed;
    }
    static CompiledClip compiled(std::shared_ptr<const PackedClip> packed)
    {
        CompiledClip clip;
        clip.m_packed = std::move(packed);
        return clip;
    }
};

using SharedPackedClip = std::shared_ptr<const PackedClip>;

/// The clip and the tolerance are valid. The model may be null.
Result<SharedPackedClip> packClip(const AnimationClip &clip, Tolerance tolerance,
                                  const Model &model);

std::shared_ptr<const Program> programOf(const SharedPackedClip &packed);

/// The clip as a value, whose channels are decoded when one of them is first looked at.
AnimationClip valueOf(const SharedPackedClip &packed);
/// The packed form of a clip whose curves are just as valueOf() gave them; otherwise null. Also
/// null if a tolerance is given, and it was packed to another.
SharedPackedClip packedBehind(const AnimationClip &clip, std::optional<Tolerance> tolerance = {});

} // namespace ClipKit::Internal
