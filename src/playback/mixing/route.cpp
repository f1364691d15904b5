#include "playback/mixing/route.h"

#include "playback/targets/channelbinding.h"
#include "rig/rigdata.h"

#include <QtCore/QMutex>

#include <cstring>
#include <map>

namespace ClipKit::Internal {
namespace {

uint32_t floatOf(const PoseBinding::Move &move, const Program &program)
{
    return program.channels[size_t(move.channel)] + uint32_t(move.component);
}

void routeToRig(RigRoute &shared, const Program &program, const QList<ChannelTarget> &ownTargets,
                const Rig &rig)
{
    const AnimationClip &clip = program.outline;
    const PoseBinding binding(clip, rig);
    shared.takes.resize(clip.channels().size());
    for (const PoseBinding::Drive &drive : binding.drives()) {
        shared.takes[drive.channel] = ownTargets.value(drive.channel) == ChannelTarget()
            && !isAboutTheTarget(clip.channels()[drive.channel], clip.rig());
    }
    for (const PoseBinding::Move &move : binding.moves()) {
        if (shared.takes[move.channel])
            shared.route.add(move, program, rig.nodeCount());
    }
    for (const PoseBinding::Turn &turn : binding.turns()) {
        std::array<uint32_t, 3> from{};
        qsizetype channel = -1;
        for (size_t axis = 0; axis < 3; ++axis) {
            const PoseBinding::Move &angle = turn.angles[axis];
            const bool isTaken = shared.takes.value(angle.channel);
            from[axis] = isTaken ? floatOf(angle, program) : Route::NoAngle;
            channel = isTaken ? angle.channel : channel;
        }
        if (channel >= 0)
            shared.route.addAngles(channel, from, uint32_t(turn.to), turn.rest);
    }
    const size_t turnFloats = Pose::rotationIndex(rig.nodeCount());
    shared.base.growTo(turnFloats, Pose::numberCount(rig) - turnFloats);
    copyPose(Pose(rig), shared.base);
    shared.route.settleConstants(program, shared.base);
}

} // namespace

void Route::add(qsizetype channel, uint32_t from, Frame::Place to, float factor)
{
    if (to.isTurn)
        m_turns.push_back({from, to.index});
    else
        m_numbers.push_back({from, to.index, factor});
    m_reach.push_back({channel, to});
}

void Route::addAngles(qsizetype channel, std::array<uint32_t, 3> from, uint32_t to, QVector3D rest)
{
    m_angles.push_back({from, to, rest});
    m_reach.push_back({channel, {to, true}});
}

void Route::add(const PoseBinding::Move &move, const Program &program, int nodeCount)
{
    const size_t turnFloats = Pose::rotationIndex(nodeCount);
    if (move.to >= turnFloats)
        add(move.channel, floatOf(move, program), {uint32_t(move.to - turnFloats)}, move.factor);
    else if (move.component == 0)
        add(move.channel, floatOf(move, program), {uint32_t(move.to), true});
}

void Route::settleConstants(const Program &program, Frame &base)
{
    const auto isConstant = [&program](const auto &copy) {
        return copy.from < program.constants.size();
    };
    Route constants;
    std::ranges::copy_if(m_turns, std::back_inserter(constants.m_turns), isConstant);
    std::ranges::copy_if(m_numbers, std::back_inserter(constants.m_numbers), isConstant);
    constants.apply(program.constants.data(), base);
    std::erase_if(m_turns, isConstant);
    std::erase_if(m_numbers, isConstant);

    const std::vector<ScaledCopy> numbers = std::exchange(m_numbers, {});
    for (size_t i = 0; i < numbers.size(); ++i) {
        const auto follows = [&](uint32_t step) {
            const ScaledCopy &next = numbers[i + step];
            return next.from == numbers[i].from + step && next.to == numbers[i].to + step
                && next.factor == 1;
        };
        if (i + 2 < numbers.size() && follows(0) && follows(1) && follows(2)) {
            m_vectors.push_back({numbers[i].from, numbers[i].to});
            i += 2;
        } else {
            m_numbers.push_back(numbers[i]);
        }
    }
}

void Route::apply(const float *values, Frame &frame) const
{
    float *turns = frame.turns.data();
    float *numbers = frame.numbers.data();
    for (const Copy copy : m_turns)
        std::memcpy(turns + copy.to, values + copy.from, 4 * sizeof(float));
    for (const Copy copy : m_vectors)
        std::memcpy(numbers + copy.to, values + copy.from, 3 * sizeof(float));
    for (const ScaledCopy copy : m_numbers)
        numbers[copy.to] = values[copy.from] * copy.factor;
    for (const Angles &given : m_angles) {
        QVector3D angles = given.rest;
        for (size_t axis = 0; axis < 3; ++axis) {
            if (given.from[axis] != NoAngle)
                angles[int(axis)] = values[given.from[axis]];
        }
        storeEulerAngles(angles, turns + given.to);
    }
}

std::shared_ptr<const RigRoute> RigRoute::of(const std::shared_ptr<const Program> &program,
                                             const QList<ChannelTarget> &ownTargets, const Rig &rig)
{
    const auto make = [&] {
        auto made = std::make_shared<RigRoute>();
        made->m_program = program;
        made->m_rig = rig;
        routeToRig(*made, *program, ownTargets, rig);
        return made;
    };
    if (ownTargets.count(ChannelTarget()) < ownTargets.size())
        return make();

    static QBasicMutex mutex;
    static std::map<std::pair<const void *, const void *>, std::weak_ptr<const RigRoute>> known;
    const std::pair<const void *, const void *> key{program.get(), &RigData::of(rig)};
    const QMutexLocker lock(&mutex);
    std::shared_ptr<const RigRoute> route = known[key].lock();
    if (!route) {
        std::erase_if(known, [](const auto &entry) { return entry.second.expired(); });
        known[key] = route = make();
    }
    return route;
}

void copyPose(const Pose &pose, Frame &frame)
{
    const size_t turnFloats = pose.translationIndex(0);
    std::ranges::copy(pose.numbers().first(turnFloats), frame.turns.begin());
    std::ranges::copy(pose.numbers().subspan(turnFloats), frame.numbers.begin());
}

void copyPose(const Frame &frame, Pose &pose)
{
    const size_t turnFloats = pose.translationIndex(0);
    const std::span<float> numbers = pose.numbers();
    std::copy_n(frame.turns.begin(), turnFloats, numbers.begin());
    std::copy_n(frame.numbers.begin(), numbers.size() - turnFloats,
                numbers.subspan(turnFloats).begin());
}

} // namespace ClipKit::Internal
