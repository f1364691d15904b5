#include "lowering/loweredclip.h"
#include "ratios.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipFile>
#include <ClipKit/Simplify>

#include <QtCore/QFile>
#include <QtCore/QRandomGenerator>

#include <benchmark/benchmark.h>

using namespace ClipKit;

namespace {

/// A real capture, played to and fro for that many frames. Empty without the reference data.
AnimationClip longCapture(const char *name, qint64 frames)
{
    QFile file(QString(CLIPKIT_SOURCE_DIR "/../shared/data/") + name);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const QByteArray whole = file.readAll();
    const qsizetype motion = whole.indexOf("Frames:");
    const QByteArrayList lines = whole.sliced(motion).trimmed().split('\n');
    const QByteArrayList poses = lines.sliced(3); // the first may be a T-pose
    QByteArray text =
        whole.first(motion) + "Frames: " + QByteArray::number(frames) + '\n' + lines[1];
    const qsizetype last = poses.size() - 1;
    for (qint64 frame = 0; frame < frames; ++frame)
        text += '\n' + poses[std::abs((frame + last) % (2 * last) - last)];
    return readClipData(text + '\n', ClipFormat::Bvh)->clips.value(0);
}

/// Sixty bones, each swung by up to 120° four times a second, with automatic handles.
AnimationClip handKeyed()
{
    QRandomGenerator random(1);
    const auto any = [&random](double most) { return float(random.bounded(2 * most) - most); };
    AnimationClip clip;
    for (int bone = 0; bone < 60; ++bone) {
        QuaternionChannel rotation("Rotation");
        const QVector3D axis(any(1), any(1), any(1));
        for (int key = 0; key <= 8; ++key)
            rotation.key(key / 4.0, QQuaternion::fromAxisAndAngle(axis, any(60)));
        clip.appendChannel(rotation.node(QStringLiteral("bone%1").arg(bone)));
    }
    return clip;
}

template<typename Work>
void measureOn(benchmark::State &state, const AnimationClip &clip, const Work &work)
{
    if (clip.channels().isEmpty())
        state.SkipWithError("The reference data in ../shared is not there.");
    for ([[maybe_unused]] const auto pass : state)
        state.counters["size"] = double(work(clip));
}

void exportHandKeyed(benchmark::State &state, bool cubic)
{
    measureOn(state, handKeyed(), [cubic](const AnimationClip &clip) {
        return writeClipData({{clip}}, ClipFormat::Glb, {}, {.cubic = cubic})->size();
    });
}

void lowerCapture(benchmark::State &state, const char *file)
{
    measureOn(state, longCapture(file, state.range()), [](const AnimationClip &clip) {
        const auto lowered = Internal::lowerClip(clip);
        qsizetype keys = 0;
        for (const auto &channel : lowered->channels) {
            for (const auto &component : channel.components)
                keys += component.keys.size();
        }
        return keys;
    });
}

void simplifyCapture(benchmark::State &state, const char *file, double distance)
{
    measureOn(state, longCapture(file, state.range()), [distance](const AnimationClip &clip) {
        const auto fewer = simplified(clip, Tolerance{.absolute = distance});
        qsizetype keys = 0;
        for (const Channel &channel : fewer->channels())
            keys += channel.keyFrameCount();
        return keys;
    });
}

void shortAndLong(benchmark::internal::Benchmark *benchmark)
{
    benchmark->Arg(600)->Arg(6000)->Unit(benchmark::kMillisecond);
}

constexpr const char *Walk = "captures/cmu_walk.bvh"; // 120 Hz; a millimetre is 0.018 units
constexpr const char *Dab = "bvh/fair_dab.bvh";       // 30 Hz; 0.026 units

BENCHMARK_CAPTURE(exportHandKeyed, lines, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(exportHandKeyed, cubic, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(lowerCapture, walk, Walk)->Apply(shortAndLong);
BENCHMARK_CAPTURE(lowerCapture, dab, Dab)->Apply(shortAndLong);
BENCHMARK_CAPTURE(simplifyCapture, walk, Walk, 0)->Apply(shortAndLong);
BENCHMARK_CAPTURE(simplifyCapture, dab, Dab, 0)->Apply(shortAndLong);
BENCHMARK_CAPTURE(simplifyCapture, walkOnRig, Walk, 0.018)->Apply(shortAndLong);
BENCHMARK_CAPTURE(simplifyCapture, dabOnRig, Dab, 0.026)->Apply(shortAndLong);

const bool captureRatios =
    reportRatio("exportHandKeyed/lines", "exportHandKeyed/cubic", "at most 8")
    && reportRatio("lowerCapture/walk/6000", "lowerCapture/walk/600", "at most 12")
    && reportRatio("lowerCapture/dab/6000", "lowerCapture/dab/600", "at most 12")
    && reportRatio("simplifyCapture/walk/6000", "simplifyCapture/walk/600", "at most 12")
    && reportRatio("simplifyCapture/dab/6000", "simplifyCapture/dab/600", "at most 12")
    && reportRatio("simplifyCapture/walkOnRig/6000", "simplifyCapture/walkOnRig/600", "at most 12")
    && reportRatio("simplifyCapture/dabOnRig/6000", "simplifyCapture/dabOnRig/600", "at most 12");

} // namespace
