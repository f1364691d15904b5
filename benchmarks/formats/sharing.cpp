#include "ratios.h"

#include <QtCore/QFileInfo>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

/// 0 without glibc.
double heapMegabytes()
{
#ifdef __GLIBC__
    return double(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
#else
    return 0;
#endif
}

/// So many Clips on the file that CLIPKIT_BENCHMARK_MODEL names, or on our own character.
void clips(benchmark::State &state, bool different)
{
    const QString path = qEnvironmentVariable("CLIPKIT_BENCHMARK_MODEL", CLIPKIT_DEFAULT_MODEL);
    QQmlEngine engine;
    engine.addImportPath(CLIPKIT_QML_PATH);
    QQmlComponent component(&engine);
    component.setData("import ClipKit\nClip {}", {});
    const auto create = [&](qint64 index) {
        return std::unique_ptr<QObject>(component.createWithInitialProperties(
            {{"source", QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath())},
             {"animationIndex", index}}));
    };
    const qsizetype count = create(0)->property("animationNames").toStringList().size();
    if (count == 0)
        return state.SkipWithError("the model has no animations");

    for ([[maybe_unused]] auto iteration : state) {
        const double before = heapMegabytes();
        std::vector<std::unique_ptr<QObject>> all(size_t(state.range(0)));
        for (qint64 i = 0; i < state.range(0); ++i)
            all[size_t(i)] = create((count / 2 + (different ? i : 0)) % count);
        state.counters["heapMB"] = heapMegabytes() - before;
    }
}

BENCHMARK_CAPTURE(clips, same, false)->Arg(1)->Arg(40)->Arg(200)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(clips, different, true)->Arg(40)->Unit(benchmark::kMillisecond);
const bool shares = reportRatio("clips/same/40", "clips/same/1", "at most 2, as for heapMB");
const bool decodes = reportRatio("clips/different/40", "clips/same/1", "the same");

} // namespace
