#include "cast.h"

#include <ClipKit/ClipFile>
#include <ClipKit/Pose>
#include <ClipKit/Simplify>

#include <QtCore/QtMath>

#include <benchmark/benchmark.h>

using namespace ClipKit;

namespace {

/// As glTF stores linear keys: a float for the time, and one for each number.
double keyBytesOf(const AnimationClip &clip)
{
    double bytes = 0;
    for (const Channel &channel : clip.channels()) {
        const auto width = double(channel.components().size());
        bytes += 4 * (1 + width) * double(channel.keyFrameCount()) / width;
    }
    return bytes;
}

double worstStray(const AnimationClip &exact, const AnimationClip &near)
{
    double worst = 0;
    for (double frame = 0; frame <= 70 * exact.length(); ++frame) {
        const Pose a = *poseAt(exact, exact.rig(), frame / 70);
        const Pose b = *poseAt(near, exact.rig(), frame / 70);
        for (int node = 0; node < exact.rig().nodeCount(); ++node)
            worst = std::max(
                worst,
                double((worldOf(a, node).translation() - worldOf(b, node).translation()).length()));
    }
    return worst;
}

/// With one angle for all rotations: the largest that strays no further than `bound`.
AnimationClip channelByChannel(const AnimationClip &clip, double bound, double height)
{
    AnimationClip rigless = clip;
    rigless.setRig({});
    AnimationClip best = rigless;
    double good = bound / height / 16;
    double bad = 4 * bound / height;
    for (int trial = 0; trial < 5; ++trial) {
        const double radians = std::sqrt(good * bad);
        const AnimationClip fewer = *simplified(
            rigless, Tolerance{0, qRadiansToDegrees(radians), radians * std::min(height, 1.0)});
        const bool holds = worstStray(clip, fewer) <= bound;
        (holds ? good : bad) = radians;
        best = holds ? fewer : best;
    }
    return best;
}

/// `metre` is in the file's units. The range is the bound in micrometres.
void shrink(benchmark::State &state, const char *file, double metre)
{
    const QList<AnimationClip> clips = file
        ? readClipFile(QString(CLIPKIT_SOURCE_DIR "/../shared/data/") + file)->clips
        : Cast::get().clips;
    const double bound = double(state.range(0)) * 1e-6 * metre;
    QList<AnimationClip> fewer;
    for ([[maybe_unused]] const auto pass : state) {
        for (const AnimationClip &clip : clips)
            fewer.append(*simplified(clip, Tolerance{.absolute = bound}));
    }
    double worst = 0;
    for (qsizetype i = 0; i < clips.size(); ++i) {
        const double stray = worstStray(clips[i], fewer[i]);
        worst = std::max(worst, stray);
        state.counters["kB before"] += keyBytesOf(clips[i]) / 1000;
        state.counters["kB after"] += keyBytesOf(fewer[i]) / 1000;
        state.counters["kB by channel"] +=
            keyBytesOf(channelByChannel(clips[i], stray, 1.7 * metre)) / 1000;
    }
    state.counters["worst over bound"] = worst / bound;
}

// The dancer is 45 units tall.
BENCHMARK_CAPTURE(shrink, dab, "bvh/fair_dab.bvh", 45 / 1.7)->Arg(100)->Arg(1000)->Iterations(1);
BENCHMARK_CAPTURE(shrink, cast, nullptr, 1)->Arg(100)->Arg(1000)->Iterations(1);

} // namespace
