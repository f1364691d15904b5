#include "benchmarks/ratios.h"

#include <ClipKit/ClipPlayer>
#include <ClipKit/ClipRecorder>

#include <benchmark/benchmark.h>

#include <malloc.h>

namespace {

/// A feed of which no sample can be dropped, with a player at its end.
struct LiveFeed
{
    explicit LiveFeed(qint64 samples, double window = 0)
    {
        recorder.setWindow(window);
        player.setTarget(&player);
        player.setClip(recorder);
        player.start();
        while (count < samples)
            append();
        player.advance(1e6);
    }

    void append()
    {
        ++count;
        recorder.append(name, double(count) / 128, double(count % 2));
    }

    const QString name = QStringLiteral("crossFade");
    ClipKit::ClipRecorder recorder;
    ClipKit::ClipPlayer player;
    qint64 count = 0;
};

/// One sample, and a frame of the player that shows it.
void appendAndPlay(benchmark::State &state)
{
    LiveFeed feed(state.range(0));
    for ([[maybe_unused]] auto iteration : state) {
        feed.append();
        feed.player.advance(1);
    }
}

void windowedHeap(benchmark::State &state)
{
    for ([[maybe_unused]] auto iteration : state) {
        const auto before = double(mallinfo2().uordblks);
        const LiveFeed feed(state.range(0), 5);
        state.counters["heap"] = double(mallinfo2().uordblks) - before;
    }
}

const bool appendsScale = reportRatio("appendAndPlay/1000000", "appendAndPlay/1000", "at most 2");

} // namespace

BENCHMARK(appendAndPlay)->Arg(1000)->Arg(1'000'000)->Iterations(1000);
BENCHMARK(windowedHeap)->Arg(10'000)->Arg(1'000'000)->Iterations(1);
