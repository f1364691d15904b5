#include "curve/span.h"
#include "joints.h"
#include "ratios.h"

#include <ClipKit/Sampler>

#include <QtCore/QtMath>

#include <benchmark/benchmark.h>

#include <map>

using namespace ClipKit;

namespace {

struct CompiledJoints
{
    CompiledClip clip;
    double worstDistance = 0;
    double worstDegrees = 0;
};

const CompiledJoints &compiledJoints(JointCurves curves)
{
    static std::map<JointCurves, CompiledJoints> all;
    CompiledJoints &joints = all[curves];
    if (!joints.clip.isNull())
        return joints;

    const AnimationClip exact = jointClip(curves);
    joints.clip = *CompiledClip::compile(exact);
    Sampler sampler(joints.clip);
    for (const double time : jointTimes(true).first(30)) {
        sampler.sample(time);
        for (qsizetype i = 0; i < exact.channels().size(); ++i) {
            const ChannelValue value = exact.channels()[i].valueAt(time);
            const bool rotation = value.type() == ChannelType::Quaternion;
            const double error =
                Internal::distanceBetween(value.numbers(), sampler.value(i).numbers(), rotation);
            double &worst = rotation ? joints.worstDegrees : joints.worstDistance;
            worst = std::max(worst, rotation ? qRadiansToDegrees(error) : error);
        }
    }
    return joints;
}

void sample(benchmark::State &state, JointCurves curves, bool random)
{
    const CompiledJoints &joints = compiledJoints(curves);
    const QList<double> times = jointTimes(random);
    Sampler sampler(joints.clip);
    for ([[maybe_unused]] const auto pass : state) {
        for (const double time : times)
            sampler.sample(time);
    }
    using benchmark::Counter;
    state.counters["per joint"] = Counter(double(times.size()) * JointCount,
                                          Counter::kIsIterationInvariantRate | Counter::kInvert);
    state.counters["bytes a joint"] = double(joints.clip.byteSize()) / JointCount;
    state.counters["error"] = joints.worstDistance;
    state.counters["error in degrees"] = joints.worstDegrees;
}

BENCHMARK_CAPTURE(sample, linear, JointCurves::Linear, false);
BENCHMARK_CAPTURE(sample, linearRandom, JointCurves::Linear, true);
BENCHMARK_CAPTURE(sample, ownTimes, JointCurves::OwnTimes, false);
BENCHMARK_CAPTURE(sample, ownTimesRandom, JointCurves::OwnTimes, true);
BENCHMARK_CAPTURE(sample, hermite, JointCurves::Hermite, false);
BENCHMARK_CAPTURE(sample, cornered, JointCurves::Cornered, false);
BENCHMARK_CAPTURE(sample, weighted, JointCurves::Weighted, false);

const bool samplingRatios = reportRatio("sample/hermite", "sample/linear", "at most 2")
    && reportRatio("sample/cornered", "sample/linear", "at most 2")
    && reportRatio("sample/weighted", "sample/linear", "at most 5");

} // namespace
