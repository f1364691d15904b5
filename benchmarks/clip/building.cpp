#include "ratios.h"

#include <ClipKit/ClipData>
#include <ClipKit/TypedKeys>

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

#include <cmath>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

void buildAndLower(benchmark::State &state)
{
#ifdef __GLIBC__
    // Left alone, glibc recycles the smaller size's blocks but maps the larger one's afresh, so
    // only the larger would pay for page faults. A first load pays for them at any size.
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
    QList<double> times;
    QList<double> values;
    for (int i = 0; i < state.range(0); ++i) {
        times.append(i * 3000.0 / double(state.range(0)));
        values.append(std::sin(i * 0.3));
    }
    for ([[maybe_unused]] auto iteration : state) {
        const auto data = ClipKit::toClipData(
            {ClipKit::channelFromArrays("a", ClipKit::ChannelType::Number, times, values)});
        if (!data || data->channelCount() != 1)
            state.SkipWithError("lowering failed");
    }
}
BENCHMARK(buildAndLower)
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->Unit(benchmark::kMillisecond)
    ->Repetitions(3);

/// From source text to a clip that is ready to play.
void loadQml(benchmark::State &state, bool asArrays)
{
    QByteArray times;
    QByteArray values;
    QByteArray objects;
    for (int i = 0; i < 10'000; ++i) {
        const QByteArray time = QByteArray::number(i / 30.0);
        const QByteArray value =
            QByteArray::number(std::sin(i * 0.3)) + ", " + QByteArray::number(i % 7) + ", 1";
        times += time + ", ";
        values += value + ", ";
        objects += "Vector3DKeyFrame { time: " + time + "; value: Qt.vector3d(" + value + ") }\n";
    }
    const QByteArray source =
        "import ClipKit.Qt3D\nAnimationClip { Vector3DChannel { name: 'Location'\n"
        + (asArrays ? QByteArray("times: [" + times + "]\nvalues: [" + values + "]") : objects)
        + "} }";

    QQmlEngine engine;
    engine.addImportPath(CLIPKIT_QML_PATH);
    for ([[maybe_unused]] auto iteration : state) {
        QQmlComponent component(&engine);
        component.setData(source, {});
        std::unique_ptr<QObject> clip(component.create());
        state.PauseTiming();
        if (!clip || clip->property("length").toDouble() < 333) {
            state.SkipWithError(
                qPrintable("the clip did not load: " + component.errorString().left(300)));
            break;
        }
        clip.reset();
        state.ResumeTiming();
    }
}
// QML is compiled on another thread.
BENCHMARK_CAPTURE(loadQml, objects, false)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);
BENCHMARK_CAPTURE(loadQml, arrays, true)
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kMillisecond)
    ->Repetitions(3);

[[maybe_unused]] const bool scales =
    reportRatio("buildAndLower/1000000", "buildAndLower/100000", "at most 12");
[[maybe_unused]] const bool arraysPay =
    reportRatio("loadQml/objects", "loadQml/arrays", "at least 10");

} // namespace
