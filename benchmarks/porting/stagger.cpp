#include "ClipKit/clip/clip.h"
#include "ratios.h"
#include "tests/support/handdriver.h"

#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

namespace {

enum class Mover : quint8 { ClipKit, QtQuick };

// The stagger is over within a second, and then every tile moves for as long as the run lasts.
constexpr const char *TilesSource = R"(import QtQuick; import ClipKit
Item {
    id: root
    required property int count
    required property bool byClipKit
    property alias clip: show
    property alias first: part.at

    Repeater {
        id: tiles
        model: root.count
        Item {
            id: tile
            required property int index
            SequentialAnimation {
                running: !root.byClipKit
                PauseAnimation { duration: 1000 * tile.index / root.count }
                NumberAnimation { target: tile; property: "y"; from: 0; to: 1e4; duration: 1e6; easing.type: Easing.OutCubic }
            }
        }
    }
    ClipPlayer {
        id: player
        running: root.byClipKit
        Clip {
            id: show
            NestedClip {
                id: part
                targets: tiles
                stagger: 1 / root.count
                Clip {
                    NumberChannel {
                        name: "y"
                        NumberKeyFrame { time: 0; value: 0; easing.type: Easing.OutCubic }
                        NumberKeyFrame { time: 1000; value: 1e4 }
                    }
                }
            }
        }
    }
})";

class Tiles
{
public:
    Tiles(qint64 count, Mover mover)
    {
        m_engine.addImportPath(CLIPKIT_QML_PATH);
        QQmlComponent component(&m_engine);
        component.setData(TilesSource, {});
        root.reset(component.createWithInitialProperties(
            {{"count", count}, {"byClipKit", mover == Mover::ClipKit}}));
        if (!root)
            qFatal("%s", qPrintable(component.errorString()));
    }
    ~Tiles() { root.reset(); }
    Q_DISABLE_COPY_MOVE(Tiles)

    std::unique_ptr<QObject> root;

private:
    QQmlEngine m_engine;
};

/// From an edit to a running player that has compiled the clip, found its targets and written them.
void buildStagger(benchmark::State &state)
{
    Testing::HandDriver driver;
    const Tiles tiles(state.range(0), Mover::ClipKit);
    auto *clip = ClipKit::Qml::Clip::of(tiles.root->property("clip").value<QObject *>());
    for ([[maybe_unused]] auto iteration : state) {
        tiles.root->setProperty("first", tiles.root->property("first").toDouble() + 0.125);
        clip->flush();
        driver.step(1);
    }
    if (clip->value().channels().size() != state.range(0))
        state.SkipWithError("not every delegate has a channel");
}

void staggerFrame(benchmark::State &state, Mover mover)
{
    Testing::HandDriver driver;
    const Tiles tiles(1000, mover);
    for (int frame = 0; frame < 100; ++frame)
        driver.step(16);
    for ([[maybe_unused]] auto iteration : state)
        driver.tick(16);
}

const bool staggersScale = reportRatio("buildStagger/10000", "buildStagger/1000", "at most 12");
const bool staggersAreCheap =
    reportRatio("staggerFrame/clipkit", "staggerFrame/qtquick", "at most 0.5");

} // namespace

BENCHMARK(buildStagger)->Arg(1000)->Arg(10000)->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(staggerFrame, clipkit, Mover::ClipKit)
    ->Iterations(3000)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(staggerFrame, qtquick, Mover::QtQuick)
    ->Iterations(3000)
    ->Unit(benchmark::kMicrosecond);
