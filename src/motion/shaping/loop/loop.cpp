#include "motion/shaping/loop/loop.h"

#include "clip/fitting.h"
#include "clip/keyalignment.h"
#include "clip/replacing.h"
#include "clip/tracks.h"
#include "motion/shaping/loop/traveller.h"
#include "motion/shaping/operations/clipoperations.h"
#include "motion/shaping/operations/rewriting.h"
#include "rig/sampletimes.h"

#include <numbers>

namespace ClipKit {
namespace {

using namespace Internal;

using Course = std::function<ChannelValue(double seconds)>;

/// What leads from one value to another. Between rotations it is a turn.
Numbers changeBetween(const ChannelValue &from, const ChannelValue &to)
{
    const auto turnOf = [](const ChannelValue &q) { return Rotation{q[0], q[1], q[2], q[3]}; };
    if (from.type() == ChannelType::Quaternion) {
        const auto turn = (turnOf(to) * turnOf(from).conjugated()).alignedTo({}).toTurn();
        return {turn[0], turn[1], turn[2]};
    }
    Numbers change;
    for (qsizetype i = 0; i < from.size(); ++i)
        change.append(to[i] - from[i]);
    return change;
}

ChannelValue changedBy(const ChannelValue &value, const Numbers &change, double share)
{
    if (value.type() == ChannelType::Quaternion) {
        const Rotation q =
            Rotation::fromTurn(share * change[0], share * change[1], share * change[2])
            * Rotation{value[0], value[1], value[2], value[3]};
        return {value.type(), {q.w, q.x, q.y, q.z}};
    }
    ChannelValue::Numbers numbers = value.numbers();
    for (qsizetype i = 0; i < numbers.size(); ++i)
        numbers[i] += share * change[i];
    return {value.type(), numbers};
}

bool goesOnlyBy(Interpolation kind, const Channel &channel)
{
    return std::ranges::all_of(channel.components(), [&](const ChannelComponent &component) {
        const QList<KeyFrame> &keys = component.keyFrames();
        return keys.isEmpty()
            || std::all_of(keys.begin(), keys.end() - 1, [&](const KeyFrame &key) {
                   return key.interpolation().value_or(channel.interpolation()) == kind
                       && !key.easing();
               });
    });
}

/// Closes one channel of a clip that has been cut to its cycle.
class Seam
{
public:
    Seam(const Channel &channel, double length) : m_channel(channel), m_length(length)
    {
        constexpr qsizetype FewestSamples = 8;
        const QList<KeyFrame> &keys = channel.components().first().keyFrames();
        if (keys.size() < FewestSamples || !haveSameKeyTimes(channel.components())
            || !goesOnlyBy(Interpolation::Linear, channel))
            return;
        for (const KeyFrame &key : keys)
            m_times.append(key.time());
        m_times.removeIf([=](float time) { return time < 1e-4 || time > length - 1e-4; });
        m_times = subdivided(QList{0.0F} + m_times + QList{float(length)},
                             std::min(1.0 / 30, length / 8), 1, 8);
    }

    /// The gap in value is spread over the whole cycle, and that in speed over its ends. It is null
    /// if there is no gap.
    Course closed(const Course &open) const
    {
        const double length = m_length;
        Numbers gap = changeBetween(open(length), open(0));
        if (const auto meaning = meaningOf(m_channel);
            meaning && meaning->role == ChannelMeaning::Role::Euler)
            std::ranges::transform(gap, gap.begin(),
                                   [](double angle) { return std::remainder(angle, 360); });
        const auto even = [=](double time) { return changedBy(open(time), gap, time / length); };

        const double first = m_times.isEmpty() ? 1e-5 * length : m_times[1];
        const double last = m_times.isEmpty() ? first : length - m_times[m_times.size() - 2];
        Numbers kink = changeBetween(even(0), even(first));
        const Numbers arrival = changeBetween(even(length - last), even(length));
        double worst = 0;
        // Among samples it is short, so that a foot that lands at the seam does not sink.
        const double reach = std::max(std::min(m_times.isEmpty() ? 0.15 : 0.05, length / 4),
                                      2 * std::max(first, last));
        for (qsizetype i = 0; i < kink.size(); ++i) {
            kink[i] = arrival[i] / last - kink[i] / first;
            worst = std::max({worst, std::abs(gap[i]), 0.01 * reach * std::abs(kink[i])});
        }
        if (worst < 1e-6)
            return {};
        // It leaves 0 with a slope of a half, as measured over that step, and comes back smoothly.
        const auto bump = [reach](double time, double step) {
            return time * std::pow(std::max(0.0, reach - time) / (reach - step), 2) / 2;
        };
        return [=](double time) {
            return changedBy(even(time), kink, bump(time, first) + bump(length - time, last));
        };
    }

    /// Samples stay samples, and curves are fitted.
    Result<Channel> channelOf(const Course &course, Tolerance tolerance) const
    {
        Channel channel = m_channel;
        if (m_times.isEmpty()) {
            const Result<Channel> fitted = fitChannel(channel.name(), course, 0, m_length,
                                                      {.tolerance = tolerance, .smooth = true});
            if (!fitted)
                return fitted;
            QList<QList<KeyFrame>> keys;
            for (const ChannelComponent &component : fitted->components())
                keys.append(component.keyFrames());
            channel.setInterpolation(fitted->interpolation());
            return withHeldKeys(channel, keys);
        }
        std::vector<float> numbers;
        for (const float time : m_times) {
            const ChannelValue value = course(time);
            for (const double number : value.numbers())
                numbers.push_back(float(number));
        }
        channel.setInterpolation(Interpolation::Linear);
        setPlainKeys(channel, m_times, std::move(numbers));
        return channel;
    }

private:
    Channel m_channel;
    double m_length;
    /// Empty unless it is sampled.
    QList<float> m_times;
};

/// A traveller's motion is an even arc over the ground, and a sway about that. The sway is closed,
/// and put on the arc that is wanted. Gives the courses of the location and the rotation.
std::array<Course, 2> closedJourney(const Traveller &traveller, const AnimationClip &cycle,
                                    const LoopOptions &options)
{
    const double length = cycle.length();
    const Traveller::Place start = traveller.at(0);
    const Traveller::Place end = traveller.at(length);
    const GroundPoint way = end.point - start.point;
    const double turn = std::remainder(end.heading() - start.heading(), 2 * std::numbers::pi);
    const auto arcOf = [length](GroundPoint pace, double angle, double time) {
        const double half = angle * time / length / 2;
        return pace * (time / length) * std::polar(half == 0 ? 1 : std::sin(half) / half, half);
    };
    const GroundPoint pace = way / arcOf(1, turn, length);
    const auto swayAt = [=](double time) {
        return traveller.at(time)
            .moved(0, -start.point - arcOf(pace, turn, time))
            .moved(-turn * time / length, 0);
    };
    const auto closed = [&](qsizetype channel, const Course &open) {
        const Course mended =
            channel < 0 ? Course() : Seam(cycle.channels()[channel], length).closed(open);
        return mended ? mended : open;
    };
    const Course shift = closed(traveller.location, [=](double time) {
        const Traveller::Place sway = swayAt(time);
        return ChannelValue(ChannelType::Vector3D,
                            {sway.point.imag(), sway.height, sway.point.real()});
    });
    const Course lean = closed(traveller.rotation, [=](double time) {
        const Rotation q = swayAt(time).turn;
        return ChannelValue(ChannelType::Quaternion, {q.w, q.x, q.y, q.z});
    });

    const bool goes = traveller.goesFar(way);
    const double newTurn = options.straight ? 0 : turn;
    const GroundPoint newPace = options.inPlace || !goes
        ? 0
        : pace * std::polar(1.0, options.straight ? traveller.skewOf(pace, start) : 0);
    const GroundPoint origin = options.inPlace && goes ? traveller.atRest().point : start.point;
    const auto placementAt = [=](double time) {
        const ChannelValue at = shift(time);
        const Traveller::Place sway{{at[2], at[0]}, at[1], Rotation::of(lean(time).toQuaternion())};
        return traveller.placementAt(
            sway.moved(newTurn * time / length, origin + arcOf(newPace, newTurn, time)));
    };
    return {[=](double time) { return ChannelValue(placementAt(time).translation); },
            [=](double time) { return ChannelValue(placementAt(time).rotation); }};
}

} // namespace

Result<AnimationClip> looped(const AnimationClip &clip, const LoopOptions &options)
{
    const auto ends = bestCycle(clip, options);
    Result<AnimationClip> cycle =
        ends ? trimmed(clip, ends->first, ends->second) : ends.diagnostics();
    if (!cycle)
        return cycle;
    const std::optional<Traveller> traveller = Traveller::of(PoseBinding(*cycle, cycle->rig()));
    const auto journey =
        traveller ? closedJourney(*traveller, *cycle, options) : std::array<Course, 2>();
    QList<Channel> channels = cycle->channels();
    for (qsizetype i = 0; i < channels.size(); ++i) {
        const Channel open = channels[i];
        if (open.isDiscrete() || goesOnlyBy(Interpolation::Constant, open))
            continue;
        const Seam seam(open, cycle->length());
        const Course course = traveller && i == traveller->location ? journey[0]
            : traveller && i == traveller->rotation
            ? journey[1]
            : seam.closed([&open](double time) { return open.valueAt(time); });
        const Result<Channel> closed = course ? seam.channelOf(course, clip.tolerance()) : open;
        if (!closed)
            return closed.diagnostics();
        channels[i] = *closed;
    }
    return finishedClip(*cycle, channels, cycle->length());
}

} // namespace ClipKit
