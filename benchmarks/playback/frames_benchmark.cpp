#include "cast.h"
#include "support/handdriver.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipNode>
#include <ClipKit/ClipPlayer>
#include <ClipKit/Mapper>
#include <ClipKit/ModelEntity>

#include <Qt3DAnimation/QAnimationAspect>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>
#include <QtCore/QRandomGenerator>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

#include <ClipKit/ClipAnimator>
#include <ctime>

using namespace ClipKit;

namespace {

constexpr int TransformCount = 1000;
constexpr int KeyCount = 8;

enum class Mover : quint8 {
    Bare,
    Players,
    OnePlayer,
    Animators,
    OneAnimator,
    StockAnimators,
    OneStockAnimator,
    QuickAnimations,
    Characters,
    FewCharacters
};

/// Transforms in Qt 3D's real engine, without a renderer, each with a path of its own.
class Swarm
{
public:
    explicit Swarm(Mover mover) : m_mover(mover)
    {
        // The scene comes first, so that it lies in memory alike whatever moves it.
        const bool hasCast = mover == Mover::Characters || mover == Mover::FewCharacters;
        if (hasCast)
            addCharacters(mover == Mover::Characters ? Cast::Size : Cast::Size / 10);
        for (int i = 0; i < TransformCount && !hasCast; ++i) {
            auto *entity = new Qt3DCore::QEntity(m_root);
            entity->setObjectName(QString::number(i));
            m_transforms.push_back(new Qt3DCore::QTransform);
            entity->addComponent(m_transforms.back());
        }
        QRandomGenerator random(1);
        AnimationClip whole;
        for (Qt3DCore::QTransform *transform : m_transforms) {
            Qt3DCore::QEntity *entity = transform->entities().first();
            Vector3DChannel path("Location");
            const auto anywhere = [&random] { return float(random.bounded(10.0)); };
            for (int key = 0; key < KeyCount; ++key)
                path.key(key * 0.5, {anywhere(), anywhere(), anywhere()});
            if (mover == Mover::QuickAnimations)
                addQuickAnimation(path, transform);
            else if (mover == Mover::Players || mover == Mover::Animators
                     || mover == Mover::StockAnimators)
                play({path}, entity);
            whole.appendChannel(path.node(entity->objectName()));
        }
        if (mover == Mover::OnePlayer || mover == Mover::OneAnimator
            || mover == Mover::OneStockAnimator)
            play(whole, m_root);
        m_engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
        m_engine.registerAspect(new Qt3DAnimation::QAnimationAspect);
        m_engine.setRootEntity(Qt3DCore::QEntityPtr(m_root));
    }

    /// The CPU time of a frame on all threads, in microseconds. Qt 3D sleeps to hold 60 Hz.
    double frame(Testing::HandDriver &driver)
    {
        const std::clock_t start = std::clock();
        if (m_mover == Mover::Bare) {
            QCoreApplication::processEvents();
            ++m_frame;
            for (Qt3DCore::QTransform *transform : m_transforms)
                transform->setTranslation({m_frame, 1, 2});
        } else {
            driver.step(16);
        }
        m_engine.processFrame();
        return 1e6 * double(std::clock() - start) / CLOCKS_PER_SEC;
    }

    /// All players share one clock, so those of two casts must take turns.
    void pauseCast(bool paused)
    {
        for (ClipPlayer *player : m_cast)
            player->setPaused(paused);
    }

    QVector3D lastPosition() const
    {
        return m_lastCharacter ? m_lastCharacter->positionOf(Cast::get().upperBody)
                               : m_transforms.back()->translation();
    }

private:
    void play(const AnimationClip &clip, Qt3DCore::QEntity *entity)
    {
        if (m_mover == Mover::Players || m_mover == Mover::OnePlayer) {
            auto *player = new ClipPlayer(entity);
            player->setClip(clip);
            player->setTarget(entity);
            player->setLoops(ClipPlayer::Infinite);
            player->start();
            return;
        }
        const auto start = [&](auto *animator) {
            entity->addComponent(animator);
            animator->setClip(*createClip(clip));
            animator->setLoopCount(Qt3DAnimation::QClipAnimator::Infinite);
            animator->start();
        };
        if (m_mover == Mover::Animators || m_mover == Mover::OneAnimator)
            return start(new ClipAnimator);
        auto *stock = new Qt3DAnimation::QClipAnimator;
        stock->setChannelMapper(*createMapper(clip, entity));
        start(stock);
    }

    void addCharacters(int count)
    {
        const Cast &cast = Cast::get();
        m_qml.addImportPath(CLIPKIT_QML_PATH);
        m_animation.setData(QStringLiteral(R"(import ClipKit.Qt3D
            ModelEntity {
                id: hero; source: "%1"; property real blend; property real headStart
                ClipPlayer {
                    target: hero; running: true; time: hero.headStart
                    layers: ClipLayer { clip: hero.clip("%4"); mask: ["%5"]; weight: %6 }
                    BlendSpace {
                        x: hero.blend
                        BlendPoint { x: 0; clip: hero.clip("%2") }
                        BlendPoint { x: 1; clip: hero.clip("%3") }
                    }
                }
            })")
                                .arg(QUrl::fromLocalFile(cast.path).toString(), cast.walk.name(),
                                     cast.run.name(), cast.layer.name(), cast.upperBody,
                                     QString::number(Cast::LayerWeight))
                                .toUtf8(),
                            {});
        for (int i = 0; i < count; ++i) {
            m_lastCharacter = qobject_cast<ModelEntity *>(m_animation.createWithInitialProperties(
                {{"blend", Cast::blendOf(i)}, {"headStart", Cast::headStartOf(i)}}));
            if (!m_lastCharacter)
                qFatal("%s", qPrintable(m_animation.errorString()));
            m_lastCharacter->setParent(m_root);
            m_cast += m_lastCharacter->findChildren<ClipPlayer *>();
        }
    }

    void addQuickAnimation(const Channel &path, QObject *transform)
    {
        QVariantList points;
        QByteArray source = "import QtQuick\nSequentialAnimation { id: all; property QtObject body;"
                            "property var points; loops: Animation.Infinite; running: true\n";
        for (int key = 1; key < KeyCount; ++key) {
            points.append(path.valueAt(key * 0.5).toVariant());
            source +=
                "Vector3dAnimation { target: all.body; property: 'translation'; duration: 500;"
                "easing.type: Easing.InOutCubic; to: all.points["
                + QByteArray::number(key - 1) + "] }\n";
        }
        if (m_animation.isNull())
            m_animation.setData(source + "}", {});
        if (QObject *animation = m_animation.createWithInitialProperties(
                {{"body", QVariant::fromValue(transform)}, {"points", points}}))
            animation->setParent(transform);
    }

    Mover m_mover;
    QQmlEngine m_qml;
    QQmlComponent m_animation{&m_qml};
    Qt3DCore::QEntity *m_root = new Qt3DCore::QEntity;
    Qt3DCore::QAspectEngine m_engine;
    std::vector<Qt3DCore::QTransform *> m_transforms;
    ModelEntity *m_lastCharacter = nullptr;
    QList<ClipPlayer *> m_cast;
    float m_frame = 0;
};

double medianOf(std::vector<double> numbers)
{
    std::sort(numbers.begin(), numbers.end());
    return numbers[numbers.size() / 2];
}

/// A frame's cost follows the machine's load from second to second, so the floor takes turns with
/// the mover, and each turn gives a ratio.
void frame(benchmark::State &state, Mover mover, Mover floor = Mover::Bare)
{
    Testing::HandDriver driver;
    Swarm bare(floor);
    Swarm moved(mover);
    const auto turn = [&driver](Swarm &swarm) {
        swarm.pauseCast(false);
        swarm.frame(driver); // having waited, this one would not sleep as the others do
        const double time =
            medianOf({swarm.frame(driver), swarm.frame(driver), swarm.frame(driver)});
        swarm.pauseCast(true);
        return time;
    };
    turn(bare);
    turn(moved);
    std::vector<double> floors;
    std::vector<double> ratios;
    for ([[maybe_unused]] const auto pass : state) {
        const QVector3D before = moved.lastPosition();
        floors.push_back(turn(bare));
        ratios.push_back(turn(moved) / floors.back());
        if (moved.lastPosition() == before) {
            state.SkipWithError("nothing moved");
            return;
        }
    }
    state.counters["floor in us"] = medianOf(floors);
    state.counters["times the floor"] = medianOf(ratios);
}

constexpr int TurnCount = 31;

BENCHMARK_CAPTURE(frame, bare, Mover::Bare)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, players, Mover::Players)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, onePlayer, Mover::OnePlayer)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, animators, Mover::Animators)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, oneAnimator, Mover::OneAnimator)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, stockAnimators, Mover::StockAnimators)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, oneStockAnimator, Mover::OneStockAnimator)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, quickAnimations, Mover::QuickAnimations)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, characters, Mover::Characters)->Iterations(TurnCount);
BENCHMARK_CAPTURE(frame, charactersOverATenth, Mover::Characters, Mover::FewCharacters)
    ->Iterations(TurnCount);

} // namespace
