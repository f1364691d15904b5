// Finds the longest steps with which a clip's channels stay within its tolerance.

#include "clip/plainkeys.h"
#include "clip/tracks.h"
#include "clip/unrolling.h"
#include "playback/packing/frames.h"
#include "playback/packing/packedclip.h"
#include "playback/sampling/cursor.h"
#include "rig/motionbound.h"

#include <algorithm>

namespace ClipKit::Internal {
namespace {

// How a channel's own tolerance is spent. The rest is left for float arithmetic.
constexpr double LineShare = 0.2;
constexpr double RoundingShare = 0.5;
/// The most that rounding turns a rotation by, in radians for a step of 1.
constexpr double TurnPerStep = 3.47;

/// Of the distance, for following curves with lines, if the errors on a chain all added up.
constexpr std::array LineSharesOfDistance{0.4, 0.05};
constexpr int BalancingTrials = 4;
constexpr int MostTrials = 24;

struct PackedChannel
{
    /// Where the distance decides: the node that it moves, and how far for each unit or radian.
    int node = -1;
    double lever = 0;
    /// Its own, if it has to keep that.
    double tolerance = qInf();

    qsizetype frames = -1; // among the shared lists
    std::vector<Numbers> values = {};
    /// Below this step, its numbers would not fit their fields.
    double finestStep = 0;
    bool isWhole = true; // in its values and at rest
};

/// Of a rotation's neighbouring frames, the first of which is near no rotation.
double smallestDotOf(const std::vector<int32_t> &steps, double step)
{
    double smallest = 1;
    Rotation before;
    for (size_t i = 0; i < steps.size(); i += 3) {
        const Rotation turn =
            rotationOfProjected(steps[i] * step, steps[i + 1] * step, steps[i + 2] * step);
        smallest = std::min(smallest, std::abs(std::exchange(before, turn).dot(turn)));
    }
    return smallest;
}

class Packer
{
public:
    /// `clip` is `given` without its extrapolation, which has no bearing on tolerances.
    Packer(const AnimationClip &given, const AnimationClip &clip, Tolerance tolerance,
           const Model &model)
        : m_clip(clip), m_channels(size_t(clip.channels().size()))
    {
        if (tolerance.absolute > 0 && !clip.rig().isNull()) {
            m_distance = std::exchange(tolerance.absolute, 0);
            m_bound.emplace(clip, model);
        }
        QList<Channel> atRest;
        for (const Channel &channel : clip.channels())
            atRest.append(channelAtRest({channel.name(), channel.node(), channel.jointIndex(),
                                         channel.type(), numberCountOf(channel), channel.choices()},
                                        clip.rig()));
        m_blank.outline = clip;
        m_blank.outline.setTolerance(tolerance);
        m_blank.setChannels(atRest);

        std::vector<bool> hasOwn(m_channels.size(), true);
        for (const PoseBinding::Drive &drive :
             m_bound ? m_bound->binding().drives() : QList<PoseBinding::Drive>()) {
            PackedChannel &channel = m_channels[size_t(drive.channel)];
            channel.lever = m_bound->leverOf(drive);
            if (channel.lever == 0 || clip.channels()[drive.channel].isDiscrete())
                continue;
            channel.node = drive.node;
            hasOwn[size_t(drive.channel)] = !m_bound->isHeldBy(m_distance, drive);
        }
        for (size_t i = 0; i < m_channels.size(); ++i) {
            if (hasOwn[i])
                m_channels[i].tolerance =
                    absoluteTolerance(withOwnKeys(given.channels()[qsizetype(i)]), tolerance);
        }
    }

    Result<SharedPackedClip> run()
    {
        for (const double share : LineSharesOfDistance) {
            if (const Diagnostics errors = sampleChannels(share); !errors.isEmpty())
                return errors;
            if (!m_bound || findSteps())
                return SharedPackedClip(packed(true));
        }
        return Diagnostic::error(
            QStringLiteral("it cannot be packed within a distance of %1, which is finer than "
                           "floats hold its motion; give at least %2")
                .arg(m_distance)
                .arg(2 * m_leastStray, 0, 'g', 2));
    }

private:
    Diagnostics sampleChannels(double share)
    {
        std::vector<QList<float>> times;
        for (const Channel &channel : m_clip.channels()) {
            const PackedChannel &own = m_channels[times.size()];
            const double ofDistance = own.node < 0
                ? qInf()
                : share * m_distance / (m_bound->chainThrough(own.node) * own.lever);
            const double floor =
                own.node < 0 ? 0 : absoluteTolerance(withOwnKeys(channel), {0, 0}) / 16;
            const auto found =
                frameTimesOf(channel, m_clip.length(),
                             std::min(std::max(ofDistance, floor), LineShare * own.tolerance));
            if (!found)
                return found.diagnostics();
            times.push_back(*found);
        }
        const SharedFrames shared(times);
        m_times = shared.lists;
        QList<float> ofNodes;
        std::vector<bool> isListed(size_t(m_times.size()));
        for (size_t i = 0; i < m_channels.size(); ++i) {
            PackedChannel &own = m_channels[i];
            own.frames = shared.listOf[i];
            sampleChannel(qsizetype(i), own);
            if (own.node >= 0 && own.frames >= 0 && !isListed[size_t(own.frames)]) {
                isListed[size_t(own.frames)] = true;
                ofNodes += m_times[own.frames];
            }
        }
        if (m_bound)
            m_bound->addCorners(ofNodes);
        return {};
    }

    void sampleChannel(qsizetype index, PackedChannel &own) const
    {
        const Channel &channel = m_clip.channels()[index];
        own.values.clear();
        double magnitude = 0;
        own.isWhole = true;
        const auto include = [&](double number, int weight) {
            magnitude = std::max(magnitude, std::ldexp(std::abs(number), weight));
            own.isWhole = own.isWhole && number == std::round(number);
        };
        for (const float time : m_times.value(own.frames, {0})) {
            for (const double number : own.values.emplace_back(channel.valueAt(time).numbers()))
                include(number, 0);
        }
        // The way from rest has twice the bits of a field.
        for (const double number : PlainKeys::of(m_blank.outline.channels()[index])->numbers())
            include(number, -WidestField);
        own.finestStep =
            std::ldexp(channel.type() == ChannelType::Quaternion ? 1 : magnitude, 3 - WidestField)
            * 0.75;
    }

    /// Each node has a price for its error, which rises while it strays too far and falls while it
    /// does not. A channel pays those of all the nodes that it carries. The steps that make price
    /// and bits together least then follow in closed form.
    bool findSteps()
    {
        const Rig &rig = m_clip.rig();
        const auto nodeCount = size_t(rig.nodeCount());
        size_t mostFrames = 1;
        for (const PackedChannel &channel : m_channels)
            mostFrames = std::max(mostFrames, channel.values.size());
        std::vector<double> prices(nodeCount);
        for (int node = 0; node < rig.nodeCount(); ++node)
            prices[size_t(node)] = double(mostFrames)
                * (rig.nodes()[node].children.isEmpty() ? 1 : 0.01)
                * std::max(1, m_bound->chainThrough(node)) / 4;

        for (int trial = 1; trial <= MostTrials; ++trial) {
            m_prices = prices;
            for (auto node = rig.order().rbegin(); node != rig.order().rend(); ++node) {
                if (const int parent = rig.parentOf(*node); parent >= 0)
                    m_prices[size_t(parent)] += m_prices[size_t(*node)];
            }
            const std::vector<double> strays = straysOf(packed(false), trial < BalancingTrials);
            const double worst = strays.empty() ? 0 : std::ranges::max(strays);
            const double allowed = MotionBound::Margin * m_distance;
            if (trial >= BalancingTrials)
                m_leastStray = std::min(m_leastStray, worst);
            if (worst <= allowed && trial >= BalancingTrials)
                return true;
            for (size_t node = 0; node < nodeCount; ++node) {
                const double used = std::clamp(strays[node] / allowed, 0.5, 4.0);
                if (trial < BalancingTrials)
                    prices[node] *= std::pow(used / 0.97, 2);
                else if (used > 1) // from the sum, since its own may have fallen to nothing
                    prices[node] += m_prices[node]
                        * (used * used * (1 + 0.06 * (trial - BalancingTrials + 1)) - 1);
            }
        }
        return false;
    }

    std::vector<double> straysOf(const SharedPackedClip &clip, bool roughly) const
    {
        const std::shared_ptr<const Program> program = programOf(clip);
        Route route;
        m_bound->binding().addTo([&route](qsizetype) { return &route; }, program->channels);
        Cursor cursor(program);
        Pose pose(m_clip.rig());
        route.settleConstants(program->constants, pose.numbers().data());
        return m_bound->straysOf(
            [&](double time) {
                cursor.sample(time);
                route.apply(cursor.floats(), pose.numbers().data());
                return pose;
            },
            roughly);
    }

    int stepCodeOf(const PackedChannel &own, bool turns) const
    {
        double step = own.tolerance * RoundingShare / (turns ? TurnPerStep : 0.5);
        if (own.node >= 0) {
            const double error =
                m_distance * std::sqrt(double(own.values.size()) / m_prices[size_t(own.node)]);
            step = std::min(step, std::min(error, 2 * m_distance) / own.lever / (turns ? 4 : 1));
        } else if (!turns) {
            // Whole numbers stay whole, which flags and indices rely on.
            step = own.isWhole ? 1 : std::ldexp(1, std::ilogb(step));
        }
        return PackedTrack::codeOfStep(
            std::max(turns ? std::min(step, 0.05) : step, own.finestStep));
    }

    /// The steps from `origin` to a value.
    static SmallList<qint64, 4> stepsBetween(const Numbers &origin, const Numbers &value,
                                             double step, bool turns)
    {
        const Numbers way =
            turns ? projected(Rotation::of(origin).conjugated() * Rotation::of(value)) : value;
        SmallList<qint64, 4> steps;
        for (qsizetype i = 0; i < way.size(); ++i)
            steps.append(std::llrint((turns ? way[i] : way[i] - origin[i]) / step));
        return steps;
    }

    std::shared_ptr<PackedClip> packed(bool isFinal) const
    {
        auto clip = std::make_shared<PackedClip>(m_blank);
        const QList<Channel> &atRest = m_blank.outline.channels();
        std::vector<PackedTrack> tracks;
        std::vector<std::vector<int32_t>> frames; // by track: each frame's steps in turn
        std::vector<qsizetype> runOfList(size_t(m_times.size()), -1);
        for (qsizetype i = 0; i < atRest.size(); ++i) {
            const PackedChannel &own = m_channels[size_t(i)];
            const bool turns = atRest[i].type() == ChannelType::Quaternion;
            PackedTrack track{i, -1, stepCodeOf(own, turns)};
            const std::span<const float> rest = PlainKeys::of(atRest[i])->numbers();
            const double step = track.step();
            track.start = stepsBetween({rest.begin(), rest.end()}, own.values.front(), step, turns);
            const Numbers origin = track.origin(atRest[i]);
            std::vector<int32_t> steps;
            for (size_t frame = 0; own.frames >= 0 && frame < own.values.size(); ++frame) {
                // So the first frame is all 0, and so is the last if the clip is a loop.
                const Numbers &value = own.values[frame];
                std::ranges::copy(
                    stepsBetween(origin, value == own.values[0] ? origin : value, step, turns),
                    std::back_inserter(steps));
            }
            if (std::ranges::any_of(steps, std::identity())) {
                qsizetype &run = runOfList[size_t(own.frames)];
                if (run < 0) {
                    run = clip->runs.size();
                    clip->runs.append({m_times[own.frames], {}});
                }
                track.run = run;
            } else if (std::ranges::none_of(track.start, std::identity())) {
                continue;
            }
            tracks.push_back(track);
            frames.push_back(std::move(steps));
        }
        clip->runs.squeeze();
        fillRuns(*clip, tracks, frames, isFinal);
        clip->setTracks(tracks);
        return clip;
    }

    void fillRuns(PackedClip &clip, std::vector<PackedTrack> &tracks,
                  const std::vector<std::vector<int32_t>> &frames, bool isFinal) const
    {
        std::vector<Lanes> lanes;
        for (const RunShape &shape : placeLanes(tracks, clip.outline.channels(), clip.runs.size()))
            lanes.emplace_back(shape.laneCount,
                               size_t(clip.runs[qsizetype(lanes.size())].times.size()));
        std::vector<double> smallestDots(lanes.size(), 1);
        for (size_t i = 0; i < tracks.size(); ++i) {
            const PackedTrack &track = tracks[i];
            if (track.run < 0)
                continue;
            Lanes &run = lanes[size_t(track.run)];
            const auto width = size_t(track.start.size());
            for (size_t part = 0; part < width; ++part) {
                for (size_t frame = 0; frame < run.frames; ++frame)
                    run[track.firstLane + part * track.laneStride][frame] =
                        frames[i][frame * width + part];
            }
            if (m_clip.channels()[track.channel].type() == ChannelType::Quaternion)
                smallestDots[size_t(track.run)] = std::min(smallestDots[size_t(track.run)],
                                                           smallestDotOf(frames[i], track.step()));
        }
        for (size_t i = 0; i < lanes.size(); ++i) {
            PackedRun &run = clip.runs[qsizetype(i)];
            run.rows =
                BitRows(lanes[i], isFinal ? BitRows::bestSpacingFor(lanes[i]) : BitRows::Spacing());
            run.slerpTerms = uint8_t(slerpTermsFor(smallestDots[i]));
        }
    }

    const AnimationClip &m_clip;
    std::vector<PackedChannel> m_channels;
    PackedClip m_blank;
    QList<QList<float>> m_times;

    double m_distance = 0;
    std::optional<MotionBound> m_bound;
    /// By node, with those of all below it.
    std::vector<double> m_prices;
    double m_leastStray = qInf();
};

} // namespace

Result<SharedPackedClip> packClip(const AnimationClip &clip, Tolerance tolerance,
                                  const Model &model)
{
    const Result<AnimationClip> unrolled = withoutExtrapolation(clip);
    return unrolled ? Packer(clip, *unrolled, tolerance, model).run() : unrolled.diagnostics();
}

} // namespace ClipKit::Internal
