#include "ClipKit/clip/clip.h"
#include "lowering/loweredclip.h"
#include "ratios.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

namespace {

enum class Layout : quint8 { Sequence, Staggered };

// Made by script, because QML takes minutes to compile a file with this many objects.
constexpr const char *LegsSource = R"(import QtQuick; import ClipKit
Clip {
    id: clip
    property Item item: Item {}
    property Component straight: NumberAnimation { property: "x"; duration: 100 }
    property Component eased: NumberAnimation { property: "x"; duration: 100; easing.type: Easing.InOutQuad }
    property Component pause: PauseAnimation {}
    property Component sequence: SequentialAnimation {}
    property Component parallel: ParallelAnimation {}
    QuickChannels { id: source; objectName: "source"; target: clip.item; PauseAnimation {} }

    function fill(count: int, staggered: bool) {
        const root = (staggered ? parallel : sequence).createObject(clip);
        for (let i = 0; i < count; ++i) {
            const group = staggered ? sequence.createObject(root) : root;
            if (staggered) {
                group.animations.push(pause.createObject(group, {duration: i * 60}));
                root.animations.push(group);
            }
            group.animations.push((i % 2 ? eased : straight).createObject(group, {to: i * 37 % 101}));
        }
        source.animation = root;
    }
})";

/// From Qt Quick's objects to data for Qt 3D. Loading the QML is Qt's work, and is left out.
void convert(benchmark::State &state, Layout layout)
{
    QQmlEngine engine;
    engine.addImportPath(CLIPKIT_QML_PATH);
    QQmlComponent component(&engine);
    component.setData(LegsSource, {});
    const std::unique_ptr<QObject> root(component.create());
    auto *clip = ClipKit::Qml::Clip::of(root.get());
    if (clip) {
        QMetaObject::invokeMethod(clip, "fill", Q_ARG(int, int(state.range(0))),
                                  Q_ARG(bool, layout == Layout::Staggered));
        clip->flush();
    }
    if (!clip || clip->value().channels().isEmpty()) {
        state.SkipWithError("the scene did not load");
        return;
    }
    auto *source = root->findChild<QObject *>("source");
    for ([[maybe_unused]] auto iteration : state) {
        QMetaObject::invokeMethod(source, "refresh");
        clip->flush();
        benchmark::DoNotOptimize(ClipKit::Internal::lowerClip(clip->value()));
    }
}

const bool sequencesScale =
    reportRatio("convert/sequence/10000", "convert/sequence/1000", "at most 12");
const bool parallelsScale =
    reportRatio("convert/staggered/10000", "convert/staggered/1000", "at most 12");

} // namespace

BENCHMARK_CAPTURE(convert, sequence, Layout::Sequence)
    ->Arg(1000)
    ->Arg(10000)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(convert, staggered, Layout::Staggered)
    ->Arg(1000)
    ->Arg(10000)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
