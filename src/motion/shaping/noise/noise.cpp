#include "motion/shaping/noise/noise.h"

#include "clip/componentnames.h"
#include "clip/validation.h"
#include "motion/shaping/channelchoice.h"
#include "motion/shaping/noise/gradientnoise.h"
#include "motion/shaping/operations/channelblend.h"
#include "motion/shaping/operations/rewriting.h"

#include <QtCore/QtMath>

#include <algorithm>
#include <vector>

namespace ClipKit {
namespace {

using namespace Internal;

// The energy of gradient noise is centred on this many cycles per cell.
constexpr double CyclesPerCell = 0.53;
constexpr int KeysPerCell = 3;
constexpr int MostOctaves = 12;
constexpr qsizetype MostNoiseKeys = 1'000'000; // for one component
constexpr double LargestNoiseAngle = 170;
// Kept clear of the amplitude, for what sampling the peak and fitting a rotation can miss.
constexpr double Headroom = 0.005;

/// The times of the noise's keys, and how strong it is at each.
struct NoiseGrid
{
    double start = 0;
    double end = 0;
    double fadeIn = 0;
    double fadeOut = 0;
    double cellsPerSecond = 0;
    qint64 period = 0;
    double steps = 0;

    NoiseGrid(const Noise &noise, double length)
        : start(keyTimeNear(noise.startTime.value_or(0))),
          end(keyTimeNear(noise.endTime.value_or(length))),
          cellsPerSecond(noise.frequency / CyclesPerCell)
    {
        const double duration = end - start;
        const bool loops = noise.seamless && start == 0 && end == keyTimeNear(length);
        const double shortestFade = loops ? 0 : std::min(0.25 / noise.frequency, duration / 2);
        fadeIn = std::max(noise.fadeIn, noise.startTime ? shortestFade : 0);
        fadeOut = std::max(noise.fadeOut, noise.endTime ? shortestFade : 0);
        if (noise.seamless) {
            period = std::llround(std::clamp(duration * cellsPerSecond, 1.0, 1e12));
            cellsPerSecond = double(period) / duration;
        }
        const double finestCells = duration * cellsPerSecond * (1 << (noise.octaves - 1));
        steps = std::max(8.0, std::ceil(finestCells * KeysPerCell));
    }

    double time(size_t step) const
    {
        return keyTimeNear(start + (end - start) * (double(step) / steps));
    }

    NoiseSample strengthAt(double time) const
    {
        const auto ramp = [](double seconds, double fade) {
            if (seconds >= fade)
                return NoiseSample{1, 0};
            const double t = seconds / fade;
            return NoiseSample{t * t * (3 - 2 * t), 6 * t * (1 - t) / fade};
        };
        const NoiseSample in = ramp(time - start, fadeIn);
        const NoiseSample out = ramp(end - time, fadeOut);
        return {in.value * out.value, in.slope * out.value - in.value * out.slope};
    }
};

/// One axis at each time of the grid. Between them the noise is the cubic through these.
using NoiseAxis = std::vector<NoiseSample>;

/// The greatest length of the vector that these axes make.
double peakOf(std::span<const NoiseAxis> axes, const NoiseGrid &grid)
{
    constexpr int SampleCount = 16;
    double peak = 0;
    for (size_t step = 0; step + 1 < axes[0].size(); ++step) {
        const double reach = (grid.time(step + 1) - grid.time(step)) / 3;
        std::array<double, SampleCount + 1> squares = {};
        for (const NoiseAxis &axis : axes) {
            const NoiseSample &a = axis[step];
            const NoiseSample &b = axis[step + 1];
            const std::array points{a.value, a.value + a.slope * reach, b.value - b.slope * reach,
                                    b.value};
            for (size_t i = 0; i < squares.size(); ++i) {
                const double value = bezierAt(points, double(i) / SampleCount);
                squares[i] += value * value;
            }
        }
        peak = std::max(peak, *std::max_element(squares.begin(), squares.end()));
    }
    return std::sqrt(peak);
}

/// Keys for axes, one a seed, that together reach `amplitude` unless a fade hides their peak.
QList<QList<KeyFrame>> noiseKeys(const QList<quint64> &seeds, double amplitude, const Noise &noise,
                                 const NoiseGrid &grid)
{
    if (amplitude == 0)
        return QList<QList<KeyFrame>>(seeds.size(), {KeyFrame(0, 0)});
    std::vector<NoiseAxis> axes;
    for (const quint64 seed : seeds) {
        const GradientNoise source(seed, noise.octaves, noise.roughness, grid.period);
        NoiseAxis &axis = axes.emplace_back(size_t(grid.steps) + 1);
        for (size_t step = 0; step < axis.size(); ++step) {
            axis[step] = source.at((grid.time(step) - grid.start) * grid.cellsPerSecond);
            axis[step].slope *= grid.cellsPerSecond;
        }
        if (noise.seamless)
            axis.back() = axis.front();
    }

    // A short, quiet stretch is not blown up without limit.
    double peak = std::max(peakOf(axes, grid), 0.15);
    if (grid.fadeIn > 0 || grid.fadeOut > 0) {
        for (NoiseAxis &axis : axes) {
            for (size_t step = 0; step < axis.size(); ++step) {
                const NoiseSample strength = grid.strengthAt(grid.time(step));
                axis[step] = {axis[step].value * strength.value,
                              axis[step].slope * strength.value
                                  + axis[step].value * strength.slope};
            }
        }
        peak = std::max(peak, peakOf(axes, grid));
    }

    const double gain = (1 - Headroom) * amplitude / peak;
    QList<QList<KeyFrame>> keys;
    for (const NoiseAxis &axis : axes) {
        QList<KeyFrame> &own = keys.emplace_back();
        own.reserve(qsizetype(axis.size()));
        for (size_t step = 0; step < axis.size(); ++step) {
            KeyFrame &key = own.emplace_back(grid.time(step), gain * axis[step].value);
            key.setInTangent(gain * axis[step].slope);
            key.setOutTangent(gain * axis[step].slope);
        }
    }
    return keys;
}

/// The noise alone, as a channel that can be added to `channel`.
Channel noiseLayer(const Channel &channel, const Noise &noise, const NoiseGrid &grid)
{
    quint64 seed = GradientNoise::derivedSeed(0, quint32(noise.seed));
    seed = GradientNoise::derivedSeed(seed, channel.node() + u'/' + channel.name());
    const auto seedOf = [seed](qsizetype axis) {
        return GradientNoise::derivedSeed(seed, quint64(axis));
    };
    const ChannelValue &amplitude = noise.amplitude;

    QList<QList<KeyFrame>> keys;
    if (channel.type() != ChannelType::Quaternion) {
        for (qsizetype i = 0; i < channel.components().size(); ++i) {
            const bool alpha = channel.type() == ChannelType::Color && i == 3;
            keys += noiseKeys({seedOf(i)}, amplitude[amplitude.size() == 1 && !alpha ? 0 : i],
                              noise, grid);
        }
        return {channel.name(), ChannelType::List, namedComponents(ChannelType::List, keys)};
    }

    // With w held at 1, the vector's length is the tangent of half the angle: the keys stay plain
    // cubics, and their peak is the angle's. As a float, the tangent is the same in any libm.
    const auto reachOf = [](double degrees) {
        const double half = qDegreesToRadians(degrees) / 2;
        return float(std::tan((1 - Headroom) * half) / (1 - Headroom / 2));
    };
    keys = {{KeyFrame(0, 1)}};
    if (amplitude.size() == 1)
        keys += noiseKeys({seedOf(0), seedOf(1), seedOf(2)}, reachOf(amplitude[0]), noise, grid);
    for (qsizetype i = 0; amplitude.size() > 1 && i < 3; ++i)
        keys += noiseKeys({seedOf(i)}, reachOf(amplitude[i]), noise, grid);
    return {channel.name(), ChannelType::Quaternion,
            namedComponents(ChannelType::Quaternion, keys)};
}

QString faultOfAmplitude(const ChannelValue &amplitude, const Channel &channel)
{
    const bool rotation = channel.type() == ChannelType::Quaternion;
    const qsizetype axes = rotation ? 3 : channel.components().size();
    const bool rgb = channel.type() == ChannelType::Color && amplitude.size() == 3;
    if (amplitude.size() != 1 && amplitude.size() != axes && !rgb)
        return QStringLiteral("amplitude has %1 numbers; it needs 1").arg(amplitude.size())
            + (axes > 1 ? QStringLiteral(" or %1").arg(axes) : QString());
    const double largest = rotation ? LargestNoiseAngle : 1e20;
    for (const double number : amplitude.numbers()) {
        if (std::isnan(number) || number < 0 || number > largest)
            return QStringLiteral("amplitude is %1; it must be from 0 to %2")
                .arg(number)
                .arg(largest);
    }
    return {};
}

QString faultOfNoise(const Noise &noise, double length)
{
    if (!std::isfinite(noise.frequency) || noise.frequency <= 0)
        return QStringLiteral("frequency is %1; it must be finite and above 0")
            .arg(noise.frequency);
    if (noise.octaves < 1 || noise.octaves > MostOctaves)
        return QStringLiteral("octaves is %1; it must be from 1 to %2")
            .arg(noise.octaves)
            .arg(MostOctaves);
    if (std::isnan(noise.roughness) || noise.roughness < 0 || noise.roughness > 1)
        return QStringLiteral("roughness is %1; it must be from 0 to 1").arg(noise.roughness);
    const double start = noise.startTime.value_or(0);
    const double end = noise.endTime.value_or(length);
    for (const auto &[label, seconds] : {std::pair{"startTime ", start},
                                         {"endTime ", end},
                                         {"fadeIn ", noise.fadeIn},
                                         {"fadeOut ", noise.fadeOut}}) {
        if (const QString fault = faultOfTime(seconds); !fault.isNull())
            return label + fault;
    }
    if (float(end) <= float(start))
        return QStringLiteral(
                   "it would run from %1 s to %2 s; give the clip a length, or the noise "
                   "an endTime after its startTime")
            .arg(start)
            .arg(end);

    const NoiseGrid grid(noise, length);
    if (grid.steps >= MostNoiseKeys)
        return QStringLiteral(
                   "it would take %1 keys for each component, and the limit is %2; lower "
                   "frequency or octaves, or loop a shorter, seamless clip")
            .arg(grid.steps + 1, 0, 'g', 10)
            .arg(MostNoiseKeys);
    if ((grid.end - grid.start) / grid.steps < 4 * floatStep(grid.end))
        return QStringLiteral(
                   "its keys would be closer together than times near %1 s can be; lower "
                   "frequency or octaves, or widen its range")
            .arg(end);
    return {};
}

Result<qsizetype> noisyChannelIndex(const AnimationClip &clip, const Noise &noise)
{
    if (const qsizetype index = clip.indexOf(noise.channel, noise.node); index >= 0)
        return index;
    const auto chosen = chooseChannels(clip, noise.channel, noise.node);
    if (!chosen)
        return Diagnostic::error("noise: " + chosen.errorString());
    if (chosen->size() == 1)
        return chosen->first();
    return Diagnostic::error(
        QStringLiteral("noise: it needs one channel, but %1 match; set its channel and node")
            .arg(chosen->size()));
}

} // namespace

Result<AnimationClip> withNoise(const AnimationClip &clip, const Noise &noise)
{
    if (const Diagnostics faults = clip.validate(); hasErrors(faults))
        return faults;
    const Result<qsizetype> index = noisyChannelIndex(clip, noise);
    if (!index)
        return index.diagnostics();
    QList<Channel> channels = clip.channels();
    const Channel channel = channels[*index];
    const double length =
        clip.explicitLength().value_or(std::max(clip.length(), noise.endTime.value_or(0)));
    for (const QString &fault :
         {faultOfAmplitude(noise.amplitude, channel), faultOfNoise(noise, length)}) {
        if (!fault.isNull())
            return Diagnostic::error("noise on " + describe(channel) + ": " + fault);
    }

    const auto &amplitudes = noise.amplitude.numbers();
    const double strongest = *std::max_element(amplitudes.begin(), amplitudes.end());
    if (strongest > 0) {
        Tolerance tolerance = clip.tolerance();
        tolerance.angle = std::min(tolerance.angle, Headroom * strongest);
        tolerance.absolute = std::min(tolerance.absolute, Headroom * strongest);
        const auto noisy = blendedChannel(
            channel, noiseLayer(channel, noise, NoiseGrid(noise, length)), {}, length, tolerance);
        if (!noisy)
            return noisy.diagnostics();
        channels[*index] = *noisy;
    }
    return finishedClip(clip, channels, length);
}

} // namespace ClipKit
