#include "ClipKit/clip/clip.h"
#include "lowering/loweredclip.h"
#include "ratios.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

namespace {

enum class Layout : quint8 { Sequence, Staggered };

QByteArray sceneWithLegs(int count, Layout layout)
{
    QByteArray legs;
    for (int i = 0; i < count; ++i) {
        const QByteArray leg = "NumberAnimation { property: 'x'; duration: 100; to: "
            + QByteArray::number(i * 37 % 101)
            + (i % 2 ? "; easing.type: Easing.InOutQuad }" : "}");
        legs += layout == Layout::Sequence ? leg
                                           : "SequentialAnimation { PauseAnimation { duration: "
                + QByteArray::number(i * 60) + "}" + leg + "}";
        legs += '\n';
    }
    return "import QtQuick; import ClipKit\n"
           "Clip { property Item item: Item {} QuickChannels { objectName: 'source'; target: item\n"
        + QByteArray(layout == Layout::Sequence ? "Sequential" : "Parallel") + "Animation {" + legs
        + "} } }";
}

/// From Qt Quick's objects to data for Qt 3D. Loading the QML is Qt's work, and is left out.
void convert(benchmark::State &state, Layout layout)
{
    QQmlEngine engine;
    engine.addImportPath(CLIPKIT_QML_PATH);
    QQmlComponent component(&engine);
    component.setData(sceneWithLegs(int(state.range(0)), layout), {});
    const std::unique_ptr<QObject> root(component.create());
    auto *clip = ClipKit::Qml::Clip::of(root.get());
    if (!clip || clip->status() != ClipKit::Qml::Clip::Ready) {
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
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(convert, staggered, Layout::Staggered)
    ->Arg(1000)
    ->Arg(10000)
    ->Unit(benchmark::kMillisecond);
