// Whole frames on Qt 3D's default renderer, with Mesa's driver that draws nothing. It needs a
// display: QT_QPA_PLATFORM=xcb xvfb-run -a scripts/benchmark crowd
#include "support/handdriver.h"

#include <ClipKit/Crowd>
#include <ClipKit/ModelFile>

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QTransform>
#include <Qt3DExtras/QForwardRenderer>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <QtGui/QGuiApplication>
#include <QtGui/QWindow>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

#include <ctime>

using namespace ClipKit;

namespace {

enum Load : quint8 { Empty, Thousand, Many, ManyMoving, QuickAnimations, Translations, LoadCount };

double medianOf(std::vector<double> numbers)
{
    std::ranges::sort(numbers);
    return numbers[numbers.size() / 2];
}

class Show
{
public:
    explicit Show(Load load) : m_load(load)
    {
        m_window.setSurfaceType(QSurface::OpenGLSurface);
        m_window.resize(64, 64);
        m_window.show();
        auto *camera = new Qt3DRender::QCamera(m_root);
        camera->setPosition({0, 10, 30});
        auto *renderer = new Qt3DExtras::QForwardRenderer;
        renderer->setCamera(camera);
        renderer->setSurface(&m_window);
        auto *settings = new Qt3DRender::QRenderSettings;
        settings->setActiveFrameGraph(renderer);
        m_root->addComponent(settings);
        if (load == QuickAnimations || load == Translations)
            addTransforms(load == Translations ? 4000 : 1000);
        else if (load != Empty)
            addCrowd(load == Thousand ? 1000 : 100'000);
        m_engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
        m_engine.registerAspect(new Qt3DRender::QRenderAspect);
        m_engine.setRootEntity(Qt3DCore::QEntityPtr(m_root));
    }

    /// The CPU time of a frame on all threads, in microseconds.
    double turn(Testing::HandDriver &driver)
    {
        setRunning(true);
        std::vector<double> costs;
        for (int frame = 0; frame < 9; ++frame) {
            for (Placement &placement : m_placements)
                placement.translation.setY(float(frame + 1));
            const std::clock_t start = std::clock();
            driver.tick(16);
            if (m_load == ManyMoving)
                m_crowd->place(0, m_placements);
            for (size_t i = 0; m_load == Translations && i < m_transforms.size(); ++i)
                m_transforms[i]->setTranslation({float(frame + 1), 1, 2});
            QCoreApplication::processEvents();
            m_engine.processFrame();
            costs.push_back(1e6 * double(std::clock() - start) / CLOCKS_PER_SEC);
        }
        setRunning(false);
        return medianOf(costs);
    }

private:
    void addCrowd(int count)
    {
        m_crowd = new Crowd(m_root);
        if (hasErrors(
                m_crowd->setModel(*readModelFile(CLIPKIT_PIP), readClipFile(CLIPKIT_PIP)->clips)))
            qFatal("the clips were not baked");
        m_crowd->setPaused(true);
        m_crowd->setCount(count);
        for (int i = 0; i < count; ++i) {
            const std::div_t cell = std::div(i, 316);
            m_placements.push_back({{float(cell.rem), 0, -float(cell.quot)}});
            m_crowd->play(i, {i % 5, i * 0.01});
        }
        m_crowd->place(0, m_placements);
        if (m_load != ManyMoving)
            m_placements.clear();
    }

    void addTransforms(int count)
    {
        QQmlComponent component(&m_qml);
        component.setData("import QtQuick; Vector3dAnimation { property: 'translation'; "
                          "from: '0,0,0'; to: '1,2,3'; duration: 900; loops: Animation.Infinite }",
                          {});
        for (int i = 0; i < count; ++i) {
            auto *transform = m_transforms.emplace_back(new Qt3DCore::QTransform);
            (new Qt3DCore::QEntity(m_root))->addComponent(transform);
            if (m_load == QuickAnimations) {
                m_animations.emplace_back(component.createWithInitialProperties(
                    {{"target", QVariant::fromValue(transform)}}));
            }
        }
    }

    void setRunning(bool running)
    {
        if (m_crowd)
            m_crowd->setPaused(!running);
        for (const auto &animation : m_animations)
            animation->setProperty("running", running);
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
    }

    Load m_load;
    QWindow m_window;
    QQmlEngine m_qml;
    Qt3DCore::QEntity *m_root = new Qt3DCore::QEntity;
    Qt3DCore::QAspectEngine m_engine;
    Crowd *m_crowd = nullptr;
    std::vector<Placement> m_placements;
    std::vector<Qt3DCore::QTransform *> m_transforms;
    std::vector<std::unique_ptr<QObject>> m_animations;
};

/// The loads take turns, because a frame's cost follows the machine's from second to second.
void frames(benchmark::State &state)
{
    if (QGuiApplication::platformName() == "offscreen")
        return state.SkipWithError("it needs a display; set QT_QPA_PLATFORM");
    qputenv("GALLIUM_NOOP", "1");
    Testing::HandDriver driver;
    std::vector<std::unique_ptr<Show>> shows;
    for (int load = 0; load < LoadCount; ++load)
        shows.emplace_back(std::make_unique<Show>(Load(load)))->turn(driver);
    std::array<std::vector<double>, LoadCount> costs;
    for ([[maybe_unused]] const auto pass : state) {
        for (size_t load = 0; load < LoadCount; ++load)
            costs[load].push_back(shows[load]->turn(driver));
    }

    constexpr std::array Names{"empty",
                               "1,000 instances",
                               "100,000 instances",
                               "100,000, all moved",
                               "1,000 Qt Quick animations",
                               "4,000 setTranslation calls"};
    for (size_t load = 0; load < LoadCount; ++load)
        std::printf("%-28s %8.0f us a frame\n", Names[load], medianOf(costs[load]));
    const auto added = [&costs](Load load) {
        return medianOf(costs[load]) - medianOf(costs[Empty]);
    };
    std::printf("100,000 over 1,000: %.2f (target: at most 2)\n",
                medianOf(costs[Many]) / medianOf(costs[Thousand]));
    std::printf("added by 100,000 over added by the animations: %.3f (target: at most 0.1)\n",
                added(Many) / added(QuickAnimations));
    std::printf("added by moving all over added by the calls: %.2f (target: at most 1)\n",
                added(ManyMoving) / added(Translations));
}

BENCHMARK(frames)->Iterations(15);

} // namespace
