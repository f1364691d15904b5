#include "support/handdriver.h"

#include <QtCore/QThread>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>
#include <QtQuick/QQuickItem>

#include <benchmark/benchmark.h>

#include <ctime>

namespace {

constexpr const char *InspectedScene = R"(import QtQuick; import ClipKit; import ClipKit.Editor
Item {
    id: root
    property bool inspects
    width: 1200; height: 400
    Repeater {
        model: 1000
        Item {
            id: box
            ClipPlayer {
                target: box; running: true; loops: ClipPlayer.Infinite; time: Math.random()
                Clip { NumberChannel { name: "x"; times: [0, 1, 2, 3]; values: [0, 9, 3, Math.random()] } }
            }
        }
    }
    Loader { anchors.fill: parent; active: root.inspects; sourceComponent: ClipInspector {} }
})";

/// The mean CPU time of a frame at 60 Hz, in microseconds, so that what the inspector does on its
/// own timer counts too. Nothing is drawn.
double meanFrame(Testing::HandDriver &driver, int frames)
{
    std::clock_t used = 0;
    for (int i = 0; i < frames; ++i) {
        const std::clock_t start = std::clock();
        driver.step(16);
        used += std::clock() - start;
        QThread::msleep(16);
    }
    return 1e6 * double(used) / CLOCKS_PER_SEC / frames;
}

void inspectedPlayers(benchmark::State &state)
{
    Testing::HandDriver driver;
    QQmlEngine engine;
    engine.addImportPath(CLIPKIT_QML_PATH);
    QQmlComponent component(&engine);
    component.setData(InspectedScene, {});
    const std::unique_ptr<QObject> root(component.create());
    if (!root)
        return state.SkipWithError(qPrintable(component.errorString()));
    std::vector<std::pair<double, double>> turns;
    for ([[maybe_unused]] const auto pass : state) {
        std::array<double, 2> times{};
        for (const bool inspects : {false, true}) {
            root->setProperty("inspects", inspects);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            meanFrame(driver, 20);
            times[inspects] = meanFrame(driver, 60);
        }
        turns.emplace_back(times[1] / times[0], times[0]);
    }
    std::ranges::sort(turns);
    state.counters["times as long"] = turns[turns.size() / 2].first;
    state.counters["without, in us"] = turns[turns.size() / 2].second;
}

BENCHMARK(inspectedPlayers)->Iterations(7);

} // namespace
