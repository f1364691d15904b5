#include "ratios.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipOperations>
#include <ClipKit/FollowPath>
#include <ClipKit/Noise>
#include <ClipKit/Simplify>

#include <benchmark/benchmark.h>

#include <cmath>

using namespace ClipKit;

namespace {

/// A closed, hilly, winding course with about three units between its points.
PathMotion course(qint64 pointCount, double seconds)
{
    PathMotion motion{.closed = true, .endTime = seconds, .banking = 1};
    for (qint64 i = 0; i < pointCount; ++i) {
        const double radius = 0.4 * double(pointCount) + 2 * std::sin(0.9 * double(i));
        const double angle = 2 * M_PI * double(i) / double(pointCount);
        motion.points.append(QVector3D(radius * std::cos(angle), std::sin(0.5 * double(i)),
                                       radius * std::sin(angle)));
    }
    return motion;
}

/// Three smooth curves, sampled 60 times a second.
AnimationClip capture(qint64 seconds, double pace = 1)
{
    Vector3DChannel channel("Location");
    for (qint64 frame = 0; frame <= 60 * seconds; ++frame) {
        const double time = double(frame) / 60;
        const double phase = pace * time;
        channel.key(time, QVector3D(std::sin(phase), std::sin(2.3 * phase), std::cos(0.7 * phase)));
    }
    return {channel.interpolation(Interpolation::Linear)};
}

template<typename Make>
void measure(benchmark::State &state, Make make)
{
    for ([[maybe_unused]] auto iteration : state) {
        const Result<AnimationClip> clip = make();
        if (!clip) {
            state.SkipWithError(qPrintable(clip.errorString()));
            break;
        }
        qsizetype keys = 0;
        for (const Channel &channel : clip->channels())
            keys += channel.components()[0].keyFrames().size();
        state.counters["keys"] = double(keys);
    }
}

void pathPoints(benchmark::State &state)
{
    const PathMotion motion = course(state.range(), 0.5 * double(state.range()));
    measure(state, [&] { return followPath(motion); });
}

void pathSeconds(benchmark::State &state)
{
    const PathMotion motion = course(20, double(state.range()));
    measure(state, [&] { return followPath(motion); });
}

void noiseSeconds(benchmark::State &state)
{
    AnimationClip clip{Vector3DChannel("Location").key(0, {})};
    clip.setLength(double(state.range()));
    measure(state, [&] { return withNoise(clip, {.frequency = 5}); });
}

void noiseOnRotationSeconds(benchmark::State &state)
{
    const AnimationClip clip = *followPath(course(2 * state.range(), double(state.range())));
    measure(state, [&] { return withNoise(clip, {.channel = "Rotation", .frequency = 5}); });
}

void simplifySeconds(benchmark::State &state)
{
    const AnimationClip clip = capture(state.range());
    measure(state, [&] { return simplified(clip); });
}

void mixAndReverseSeconds(benchmark::State &state)
{
    const AnimationClip slow = capture(state.range());
    const AnimationClip fast = capture(state.range(), 2);
    measure(state, [&] { return reversed(*mixed(slow, fast, 0.5)); });
}

void tenAndAHundred(benchmark::internal::Benchmark *benchmark)
{
    benchmark->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);
}

BENCHMARK(pathPoints)->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
BENCHMARK(pathSeconds)->Apply(tenAndAHundred);
BENCHMARK(noiseSeconds)->Apply(tenAndAHundred);
BENCHMARK(noiseOnRotationSeconds)->Apply(tenAndAHundred);
BENCHMARK(simplifySeconds)->Apply(tenAndAHundred);
BENCHMARK(mixAndReverseSeconds)->Apply(tenAndAHundred);

const bool motionRatios = reportRatio("pathPoints/1000", "pathPoints/100", "at most 12")
    && reportRatio("pathSeconds/100", "pathSeconds/10", "at most 12")
    && reportRatio("noiseSeconds/100", "noiseSeconds/10", "at most 12")
    && reportRatio("noiseOnRotationSeconds/100", "noiseOnRotationSeconds/10", "at most 12")
    && reportRatio("simplifySeconds/100", "simplifySeconds/10", "at most 12")
    && reportRatio("mixAndReverseSeconds/100", "mixAndReverseSeconds/10", "at most 12");

} // namespace
