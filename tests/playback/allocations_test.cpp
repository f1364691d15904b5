#include "playback/rig.h"
#include "support/handdriver.h"
#include "support/heap.h"
#include "support/randomclips.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/ClipLayer>
#include <ClipKit/ClipStateMachine>
#include <ClipKit/PoseTarget>
#include <ClipKit/RootMotion>
#include <ClipKit/Sampler>

using namespace ClipKit;
using namespace Testing;

class AllocationsTest : public QObject
{
    Q_OBJECT

    static AnimationClip dance()
    {
        AnimationClip clip{
            NumberChannel("x").key(0, 0, QEasingCurve::OutBounce).key(1, 10),
            NumberChannel("Scale.y").key(0, 1).key(0.7, 2),
            Vector3DChannel("position").key(0, {0, 0, 0}).key(0.3, {1, 2, 3}).key(1, {0, 1, 0}),
            QuaternionChannel("rotation")
                .key(0, {}, Interpolation::Linear)
                .key(1, QQuaternion::fromEulerAngles(0, 120, 0))};
        clip.setMarkers({{"step", 0.5}});
        return clip;
    }

private slots:
    void initTestCase()
    {
        QByteArray bytes;
        const auto count = allocationsDuring([&bytes] { bytes.resize(100); });
        if (!count)
            QSKIP("Allocations cannot be counted on this system.");
        QCOMPARE(count, 1);
    }

    void samplingAllocatesNothing()
    {
        RandomClips random(3, {.shortestSegment = 0.1, .longestSegment = 2, .latestStart = 1});
        Sampler sampler(compiled(random.clip(40)));
        QCOMPARE(sampler.clip().channelCount(), 40);
        const auto sampleAnywhere = [&] {
            for (int i = 0; i < 1000; ++i)
                sampler.sample(random.between(0, sampler.clip().length()));
        };
        QCOMPARE(allocationsDuring(sampleAnywhere), 0);
    }

    void aFrameAllocatesNothing_data()
    {
        QTest::addColumn<bool>("mixes");
        QTest::newRow("one clip") << false;
        QTest::newRow("a cross-fade and an additive clip") << true;
    }
    void aFrameAllocatesNothing()
    {
        QFETCH(bool, mixes);
        HandDriver driver;
        Puppet puppet;
        ClipPlayer player;
        int markers = 0;
        int frames = 0;
        connect(&player, &ClipPlayer::markerReached, [&markers] { ++markers; });
        connect(&player, &ClipPlayer::timeChanged, [&frames] { ++frames; });
        player.setTarget(&puppet);
        player.setLoops(ClipPlayer::Infinite);
        player.setClip(dance());
        player.start();
        if (mixes) {
            player.setCrossFade(100);
            player.setClip(dance());
            player.setAdditiveClip(compiled(dance()));
        }
        driver.step(16);
        frames = 0;

        const auto playTenLoops = [&driver] {
            for (int i = 0; i < 625; ++i)
                driver.tick(16);
        };
        QCOMPARE(allocationsDuring(playTenLoops), 0);
        QCOMPARE(markers, 10);
        QVERIFY(frames >= 625);
        QVERIFY(puppet.position.y() > 0);
    }

    void norDoesAMixWhoseStatesChange()
    {
        const auto lifted = [](float height) {
            AnimationClip clip{
                Vector3DChannel("Location").node("root").key(0, {}).key(1, {height, height, 1})};
            clip.setMarkers({{"step", 0.5}});
            return compiled(clip);
        };
        HandDriver driver;
        PoseTarget body(figure());
        BlendSpace gaits;
        gaits.addPoint(lifted(1), 0);
        gaits.addPoint(lifted(2), 1);
        ClipStateMachine machine;
        machine.addState("move")->setClip(&gaits);
        ClipState *jump = machine.addState("jump", lifted(3));
        machine.addTransition("jump", "*")->setMode(ClipTransition::Inertial);
        machine.addTransition("*", "jump")->setEasing(QEasingCurve::InOutQuad);
        ClipLayer layer;
        layer.setClip(lifted(4));
        RootMotion root;
        root.setNode("root");
        ClipPlayer player;
        player.setTarget(&body);
        player.setClip(&machine);
        player.setLayers({&layer});
        player.setRootMotion(&root);
        player.start();
        driver.step(16);

        QCOMPARE(allocationsDuring([&] {
                     for (int i = 0; i < 500; ++i) {
                         gaits.setX(i / 500.0);
                         layer.setWeight(i % 50 / 100.0);
                         jump->setWhen(i % 100 > 90);
                         driver.tick(16);
                     }
                 }),
                 0);
        QVERIFY(body.pose().placement(0).translation.y() > 0);
    }
};

CLIPKIT_TEST(AllocationsTest)
#include "allocations_test.moc"
