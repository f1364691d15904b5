// Whole frames of a View3D, with Mesa's driver that draws nothing. It needs a display:
// QT_QPA_PLATFORM=xcb xvfb-run -a scripts/benchmark quick3d
// CLIPKIT_MODEL names another glTF file than Pip. Its first animation plays.
#include "support/handdriver.h"

#include <QtGui/QGuiApplication>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>
#include <QtQuick/QQuickWindow>

#include <benchmark/benchmark.h>

#include <ctime>

namespace {

enum Load : quint8 { Models, Loaders, Thousand, Many, LoadCount };

constexpr const char *Stage = R"(import QtQuick; import QtQuick3D; import QtQuick3D.AssetUtils
import ClipKit.Quick3D
Window {
    width: 64; height: 64; visible: true
    property url file
    property var made: []
    property Component model: AnimatedModel { animation: 0 }
    property Component loader: RuntimeLoader {}
    property Component crowd: Crowd { clips: clip(0) }
    View3D {
        anchors.fill: parent
        PerspectiveCamera { position: Qt.vector3d(10, 10, 60) }
        DirectionalLight {}
        Node { id: world }
    }
    function fill(load) {
        const count = [200, 200, 1000, 100000][load]
        const at = i => Qt.vector3d(i % 20, 0, -Math.floor(i / 20))
        if (load > 1)
            made.push(crowd.createObject(world, { source: file, count }))
        for (let i = 0; i < count; ++i) {
            if (load > 1)
                made[0].place(i, at(i))
            else
                made.push([model, loader][load].createObject(world, { source: file, position: at(i) }))
        }
    }
    function clear() { made.splice(0).forEach(it => it.destroy()) }
})";

double millisecondsOf(const std::function<void()> &work)
{
    const std::clock_t start = std::clock();
    work();
    return 1e3 * double(std::clock() - start) / CLOCKS_PER_SEC;
}

double medianOf(std::vector<double> numbers)
{
    std::ranges::sort(numbers);
    return numbers[numbers.size() / 2];
}

/// The loads take turns, because a frame's cost follows the machine's from second to second.
void frames(benchmark::State &state)
{
    if (QGuiApplication::platformName() == "offscreen")
        return state.SkipWithError("it needs a display; set QT_QPA_PLATFORM");
    qputenv("GALLIUM_NOOP", "1");
    qputenv("QSG_RENDER_LOOP", "basic");
    Testing::HandDriver driver;
    QQmlEngine engine;
    engine.addImportPath(CLIPKIT_QML_PATH);
    QQmlComponent component(&engine);
    component.setData(Stage, QUrl::fromLocalFile(CLIPKIT_PIP));
    const std::unique_ptr<QObject> window(component.createWithInitialProperties(
        {{"file", QUrl::fromLocalFile(qEnvironmentVariable("CLIPKIT_MODEL", CLIPKIT_PIP))}}));
    if (!window)
        return state.SkipWithError(qPrintable(component.errorString()));
    int swaps = 0;
    auto *view = qobject_cast<QQuickWindow *>(window.get());
    QObject::connect(view, &QQuickWindow::frameSwapped, [&swaps] { ++swaps; });
    const auto frame = [&] {
        driver.tick(16);
        view->update();
        for (const int before = swaps; swaps == before;)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };

    std::array<std::vector<double>, LoadCount> loading;
    std::array<std::vector<double>, LoadCount> costs;
    for ([[maybe_unused]] const auto pass : state) {
        for (int load = 0; load < LoadCount; ++load) {
            frame();
            loading[load].push_back(millisecondsOf([&] {
                QMetaObject::invokeMethod(view, "fill", Q_ARG(QVariant, load));
                QCoreApplication::processEvents();
                frame();
            }));
            for (int i = 0; i < 21; ++i)
                costs[load].push_back(millisecondsOf(frame));
            QMetaObject::invokeMethod(view, "clear");
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
    }

    constexpr std::array Names{"200 AnimatedModels", "200 RuntimeLoaders", "a crowd of 1,000",
                               "a crowd of 100,000"};
    for (size_t load = 0; load < LoadCount; ++load) {
        std::printf("%-20s %8.2f ms a frame, %6.0f ms up to the first\n", Names[load],
                    medianOf(costs[load]), medianOf(loading[load]));
    }
    std::printf("models over loaders, a frame: %.2f (target: at most 0.5)\n",
                medianOf(costs[Models]) / medianOf(costs[Loaders]));
    std::printf("models over loaders, loading: %.3f (target: at most 0.1)\n",
                medianOf(loading[Models]) / medianOf(loading[Loaders]));
    std::printf("100,000 over 1,000: %.2f (target: at most 2)\n",
                medianOf(costs[Many]) / medianOf(costs[Thousand]));
}

BENCHMARK(frames)->Iterations(3);

} // namespace
