#include "playback/handdriver.h"
#include "ratios.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipNode>
#include <ClipKit/ClipPlayer>
#include <ClipKit/Mapper>

#include <Qt3DAnimation/QAnimationAspect>
#include <Qt3DAnimation/QClipAnimator>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QTransform>
#include <QtCore/QRandomGenerator>
#include <QtQml/QQmlComponent>
#include <QtQml/QQmlEngine>

#include <benchmark/benchmark.h>

using namespace ClipKit;

namespace {

constexpr int TransformCount = 1000;
constexpr int KeyCount = 8;

enum class Mover : quint8 { Bare, Players, OnePlayer, Animators, OneAnimator, QuickAnimations };

/// Transforms in Qt 3D's real engine, without a renderer, each with a path of its own.
class Swarm
{
public:
    explicit Swarm(Mover mover) : m_mover(mover)
    {
        QRandomGenerator random(1);
        AnimationClip whole;
        for (int i = 0; i < TransformCount; ++i) {
            auto *entity = new Qt3DCore::QEntity(m_root);
            entity->setObjectName(QString::number(i));
            m_transforms.push_back(new Qt3DCore::QTransform);
            entity->addComponent(m_transforms.back());

            Vector3DChannel path("Location");
            const auto anywhere = [&random] { return float(random.bounded(10.0)); };
            for (int key = 0; key < KeyCount; ++key)
                path.key(key * 0.5, {anywhere(), anywhere(), anywhere()});
            if (mover == Mover::QuickAnimations)
                addQuickAnimation(path, m_transforms.back());
            else if (mover == Mover::Players || mover == Mover::Animators)
                play({path}, entity);
            whole.appendChannel(path.node(entity->objectName()));
        }
        if (mover == Mover::OnePlayer || mover == Mover::OneAnimator)
            play(whole, m_root);
        m_engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
        m_engine.registerAspect(new Qt3DAnimation::QAnimationAspect);
        m_engine.setRootEntity(Qt3DCore::QEntityPtr(m_root));
    }

    void frame()
    {
        m_driver.step(16);
        if (m_mover == Mover::Bare) {
            ++m_frame;
            for (Qt3DCore::QTransform *transform : m_transforms)
                transform->setTranslation({m_frame, 1, 2});
        }
        m_engine.processFrame();
    }

    QVector3D lastPosition() const { return m_transforms.back()->translation(); }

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
        auto *animator = new Qt3DAnimation::QClipAnimator;
        entity->addComponent(animator);
        animator->setClip(*createClip(clip));
        animator->setChannelMapper(*createMapper(clip, entity));
        animator->setLoopCount(Qt3DAnimation::QClipAnimator::Infinite);
        animator->start();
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
    Testing::HandDriver m_driver;
    QQmlEngine m_qml;
    QQmlComponent m_animation{&m_qml};
    Qt3DCore::QEntity *m_root = new Qt3DCore::QEntity;
    Qt3DCore::QAspectEngine m_engine;
    std::vector<Qt3DCore::QTransform *> m_transforms;
    float m_frame = 0;
};

void frame(benchmark::State &state, Mover mover)
{
    Swarm swarm(mover);
    for (int i = 0; i < 5; ++i)
        swarm.frame();
    const QVector3D before = swarm.lastPosition();
    for ([[maybe_unused]] const auto pass : state)
        swarm.frame();
    if (swarm.lastPosition() == before)
        state.SkipWithError("nothing moved");
}

/// Qt 3D sleeps to hold 60 Hz, and works on several threads.
void byProcessTime(benchmark::internal::Benchmark *benchmark)
{
    benchmark->MeasureProcessCPUTime()->Iterations(60)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(frame, bare, Mover::Bare)->Apply(byProcessTime);
BENCHMARK_CAPTURE(frame, players, Mover::Players)->Apply(byProcessTime);
BENCHMARK_CAPTURE(frame, onePlayer, Mover::OnePlayer)->Apply(byProcessTime);
BENCHMARK_CAPTURE(frame, animators, Mover::Animators)->Apply(byProcessTime);
BENCHMARK_CAPTURE(frame, oneAnimator, Mover::OneAnimator)->Apply(byProcessTime);
BENCHMARK_CAPTURE(frame, quickAnimations, Mover::QuickAnimations)->Apply(byProcessTime);

const bool frameRatios = reportRatio("frame/players", "frame/bare", "at most 1.25")
    && reportRatio("frame/onePlayer", "frame/bare", "at most 1.25")
    && reportRatio("frame/animators", "frame/bare", "none")
    && reportRatio("frame/oneAnimator", "frame/bare", "none")
    && reportRatio("frame/quickAnimations", "frame/bare", "none");

} // namespace
