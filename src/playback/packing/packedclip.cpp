#include "playback/packing/packedclip.h"

#include "clip/plainkeys.h"
#include "playback/packing/bytes.h"
#include "playback/sampling/interned.h"
#include "playback/sampling/program.h"

#include <cmath>

namespace ClipKit::Internal {
namespace {

// Written out, so that no platform's pow() has a say.
constexpr std::array<double, PackedTrack::StepsPerOctave> StepsInOctave{1, 1.1875, 1.40625, 1.6875};
constexpr double LargestOrigin = 1e30;

qsizetype laneCountOf(const Channel &channel)
{
    return channel.type() == ChannelType::Quaternion ? 3 : numberCountOf(channel);
}

void appendFloats(std::vector<float> &floats, const Numbers &numbers)
{
    floats.insert(floats.end(), numbers.begin(), numbers.end());
}

/// The channels that do not move, which come first among a cursor's floats.
void placeConstants(Program &program, const std::vector<PackedTrack> &tracks)
{
    const QList<Channel> &channels = program.outline.channels();
    program.channels.resize(size_t(channels.size()));
    program.constants.reserve(4 * program.channels.size());
    auto track = tracks.begin();
    for (qsizetype i = 0; i < channels.size(); ++i) {
        program.channels[size_t(i)] = uint32_t(program.constants.size());
        if (track == tracks.end() || track->channel != i) {
            const std::span<const float> rest = PlainKeys::of(channels[i])->numbers();
            program.constants.insert(program.constants.end(), rest.begin(), rest.end());
        } else if (const PackedTrack &own = *track++; own.run < 0) {
            appendFloats(program.constants, own.origin(channels[i]));
        }
    }
    program.floatCount = program.constants.size();
}

void placeRuns(Program &program, const QList<PackedRun> &runs, const std::vector<RunShape> &shapes)
{
    size_t dataSize = 0;
    size_t mostLanes = 0;
    for (size_t i = 0; i < shapes.size(); ++i) {
        const auto [turns, lanes] = shapes[i];
        const size_t origins = dataSize + lanes;
        program.packedBlocks.push_back(
            {&runs[qsizetype(i)], unpackFunction(), turns, dataSize, origins, program.floatCount});
        dataSize = origins + lanes + turns;
        program.floatCount += lanes + turns;
        mostLanes = std::max(mostLanes, lanes);
    }
    program.cursorCount = uint32_t(shapes.size());
    program.data.resize(dataSize + WidestVector);
    // What the kernel writes past its lanes, the runs after it overwrite.
    program.scratch = inWholeVectors(program.floatCount + 4 * WidestVector);
    program.floatCount = program.scratch + unpackingScratchFor(mostLanes);
}

void placeMoving(Program &program, const PackedTrack &track)
{
    const Channel &channel = program.outline.channels()[track.channel];
    const PackedBlock &block = program.packedBlocks[size_t(track.run)];
    const bool turns = channel.type() == ChannelType::Quaternion;
    const size_t first = turns ? track.firstLane : block.turnCount + track.firstLane;
    program.channels[size_t(track.channel)] = uint32_t(block.result + (turns ? 4 * first : first));
    for (size_t i = 0; i < size_t(track.start.size()); ++i)
        program.data[block.steps + track.firstLane + i * track.laneStride] = float(track.step());
    for (size_t i = 0; const double number : track.origin(channel))
        program.data[block.origins + first + i++ * track.laneStride] = float(number);
}

std::shared_ptr<const Program> newProgramOf(const SharedPackedClip &packed)
{
    auto program = std::make_unique<Program>(); // not made shared, or a weak pointer would keep it
    program->packedClip = packed;
    program->outline = packed->outline;
    program->length = packed->outline.length();
    const QList<Channel> &channels = packed->outline.channels();
    std::vector<PackedTrack> tracks = packed->tracks();
    const std::vector<RunShape> shapes = placeLanes(tracks, channels, packed->runs.size());
    placeConstants(*program, tracks);
    placeRuns(*program, packed->runs, shapes);
    for (const PackedTrack &track : tracks) {
        if (track.run >= 0)
            placeMoving(*program, track);
    }
    for (size_t i = 0; i < program->channels.size(); ++i) {
        if (channels[qsizetype(i)].type() == ChannelType::Color)
            program->colors.push_back(program->rangeOf(i));
    }
    return program;
}

} // namespace

double PackedTrack::step() const
{
    const int above = stepCode - FinestStep;
    return std::ldexp(StepsInOctave[size_t(above % StepsPerOctave)],
                      (FinestStep + above - above % StepsPerOctave) / StepsPerOctave);
}

int PackedTrack::codeOfStep(double step)
{
    int exponent = 0;
    const double within = 2 * std::frexp(std::clamp(step, 1e-60, 1e60), &exponent);
    const auto index = int(std::ranges::upper_bound(StepsInOctave, within) - StepsInOctave.begin());
    return std::clamp((exponent - 1) * StepsPerOctave + index - 1, FinestStep, CoarsestStep);
}

Numbers PackedTrack::origin(const Channel &rest) const
{
    const std::span<const float> numbers = PlainKeys::of(rest)->numbers();
    Numbers value(numbers.begin(), numbers.end());
    const auto moved = [this, size = step()](qsizetype i) { return double(start[i]) * size; };
    if (rest.type() == ChannelType::Quaternion)
        return (Rotation::of(value) * rotationOfProjected(moved(0), moved(1), moved(2))).numbers();
    for (qsizetype i = 0; i < value.size(); ++i)
        value[i] = std::clamp(value[i] + moved(i), -LargestOrigin, LargestOrigin);
    return value;
}

std::vector<RunShape> placeLanes(std::vector<PackedTrack> &tracks, const QList<Channel> &channels,
                                 qsizetype runCount)
{
    std::vector<RunShape> shapes(static_cast<size_t>(runCount));
    const auto turns = [&](const PackedTrack &track) {
        return channels[track.channel].type() == ChannelType::Quaternion;
    };
    for (PackedTrack &track : tracks) {
        if (track.run >= 0 && turns(track)) {
            track.firstLane = shapes[size_t(track.run)].turnCount++;
            shapes[size_t(track.run)].laneCount += 3;
        }
    }
    for (PackedTrack &track : tracks) {
        if (track.run < 0)
            continue;
        RunShape &shape = shapes[size_t(track.run)];
        if (turns(track))
            track.laneStride = shape.turnCount;
        else
            track.firstLane =
                std::exchange(shape.laneCount, shape.laneCount + size_t(track.start.size()));
    }
    return shapes;
}

Numbers projected(const Rotation &rotation)
{
    const Rotation unit = rotation.normalized().alignedTo({});
    return {unit.x / (1 + unit.w), unit.y / (1 + unit.w), unit.z / (1 + unit.w)};
}

Rotation rotationOfProjected(double x, double y, double z)
{
    const double scale = 2 / (1 + x * x + y * y + z * z);
    return {scale - 1, x * scale, y * scale, z * scale};
}

Channel channelAtRest(const ChannelAddress &address, const Rig &rig)
{
    const auto &[name, node, jointIndex, type, width, choices] = address;
    const int index = rig.indexOf(node);
    const Placement rest = index < 0 ? Placement() : rig.nodes()[index].rest;
    std::vector<float> numbers(static_cast<size_t>(width));
    if (type == ChannelType::Quaternion) {
        std::ranges::copy(Rotation::of(rest.rotation).normalized().numbers(), numbers.begin());
    } else if (type == ChannelType::Vector3D && (name == u"Location" || name == u"Scale")) {
        for (int axis = 0; axis < 3; ++axis)
            numbers[size_t(axis)] =
                std::clamp((name == u"Scale" ? rest.scale : rest.translation)[axis], -1e30F, 1e30F);
    }

    static const QList<float> atStart{0};
    Channel channel(name, type, {});
    channel.setNode(node);
    channel.setJointIndex(jointIndex);
    channel.setChoices(choices);
    channel.setInterpolation(channel.isDiscrete() ? Interpolation::Constant
                                                  : Interpolation::Linear);
    setPlainKeys(channel, new PlainKeys(atStart, width, std::move(numbers)));
    return channel;
}

void PackedClip::setChannels(const QList<Channel> &channels)
{
    size_t hash = 1; // apart from the outlines of clips that are not packed
    for (const Channel &channel : channels)
        hash = qHashMulti(hash, channel.name(), channel.node());
    sharedChannels = interned(channels, hash);
    outline.setChannels(*sharedChannels);
}

void PackedClip::setTracks(const std::vector<PackedTrack> &tracks)
{
    ByteWriter writer;
    PackedTrack before{.channel = -1};
    for (const PackedTrack &track : tracks) {
        writer.count(
            quint64((track.channel - before.channel - 1) * (runs.size() + 1) + track.run + 1));
        writer.whole(track.stepCode - before.stepCode);
        for (const qint64 steps : track.start)
            writer.whole(steps);
        before = track;
    }
    trackBytes = writer.data;
    trackBytes.squeeze();
}

std::vector<PackedTrack> PackedClip::tracks() const
{
    const QList<Channel> &channels = outline.channels();
    std::vector<PackedTrack> tracks;
    tracks.reserve(size_t(std::min(channels.size(), trackBytes.size() / 3)));
    qsizetype channel = -1;
    int stepCode = 0;
    for (ByteReader reader(trackBytes); !reader.atEnd();) {
        const qsizetype place = reader.below((channels.size() - channel - 1) * (runs.size() + 1));
        channel += place / (runs.size() + 1) + 1;
        stepCode += int(reader.whole(PackedTrack::CoarsestStep - PackedTrack::FinestStep));
        const bool turns = channels[channel].type() == ChannelType::Quaternion;
        requireOfPack(stepCode >= PackedTrack::FinestStep
                          && stepCode <= (turns ? 0 : PackedTrack::CoarsestStep),
                      "a step is out of range");
        PackedTrack &track =
            tracks.emplace_back(PackedTrack{channel, place % (runs.size() + 1) - 1, stepCode});
        for (qsizetype i = laneCountOf(channels[channel]); i > 0; --i)
            track.start.append(reader.whole(qint64(1) << 52));
    }
    return tracks;
}

qsizetype PackedClip::byteSize() const
{
    qsizetype size = qsizetype(sizeof(*this)) + trackBytes.size();
    for (const PackedRun &run : runs)
        size +=
            qsizetype(sizeof(run) + sizeof(float) * size_t(run.times.size())) + run.rows.byteSize();
    return size;
}

std::shared_ptr<const Program> programOf(const SharedPackedClip &packed)
{
    static QBasicMutex mutex;
    const QMutexLocker lock(&mutex);
    std::shared_ptr<const Program> program = packed->program.lock();
    if (!program)
        packed->program = program = newProgramOf(packed);
    return program;
}

} // namespace ClipKit::Internal
