#include "playback/rig.h"
#include "support/accuracy.h"
#include "support/handdriver.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/PoseTarget>

#include <QtCore/QtMath>

using namespace ClipKit;
using namespace Testing;

class SpringChainTest : public QObject
{
    Q_OBJECT

    static Rig tail()
    {
        return *Rig::create({{{"body", {1}},
                              {"a", {2}, {{0, 1, 0}}},
                              {"b", {3}, {{0, -0.3F, 0}}},
                              {"c", {}, {{0, -0.3F, 0}}}}});
    }
    static Affine placed(QVector3D at, const QQuaternion &turn = {}, float size = 1)
    {
        return Affine::fromMatrix(Placement{at, turn, {size, size, size}}.matrix());
    }

    struct Swinger
    {
        Swinger() { chain.setNode("a"); }
        Pose after(double seconds, const Affine &scene)
        {
            Pose pose(rig);
            chain.applyTo(pose, seconds, scene);
            return pose;
        }
        Rig rig = tail();
        SpringChain chain;
    };
    static double swingOf(const Pose &pose)
    {
        return distance(pose.placement(1).rotation, QQuaternion());
    }

private Q_SLOTS:
    void aStepIsWhatVrmSays()
    {
        Swinger swinger;
        swinger.chain.setStiffness(3);
        swinger.after(0, {});
        // The end stays behind by 0.1, and is pulled down by 3 / 60.
        const Pose pose = swinger.after(1.0 / 60, placed({0, 0, 0.1F}));
        VERIFY_NEAR(
            distance(pose.placement(1).rotation, aboutX(qRadiansToDegrees(std::atan(0.1 / 0.35)))),
            0, 1e-3);
    }

    void itSettlesBetweenStiffnessAndGravityInAnyUnit()
    {
        for (const float size : {0.01F, 1.0F, 100.0F}) {
            Swinger swinger;
            swinger.chain.setGravity({0, 0, -1});
            for (int frame = 0; frame < 600; ++frame)
                swinger.after(1.0 / 60, placed({}, {}, size));
            Pose pose(swinger.rig);
            QVERIFY(!swinger.chain.applyTo(pose, 1.0 / 60, placed({}, {}, size)));
            VERIFY_NEAR(distance(pose.placement(1).rotation, aboutX(45)), 0, 0.01);
        }
    }

    void theFrameRateDoesNotMatter()
    {
        QRandomGenerator random(freshSeed());
        const auto sway = [](double time) {
            return placed({0, 0, float(0.1 * (1 - std::cos(5 * time)))});
        };
        const auto at = [&](double end, const std::function<double()> &frame) {
            Swinger swinger;
            Pose pose = swinger.after(0, sway(0));
            for (double time = 0; time < end;) {
                const double seconds = std::min(frame(), end - time);
                pose = swinger.after(seconds, sway(time += seconds));
            }
            return pose;
        };
        double widest = 0;
        for (int round = 0; round < 20; ++round) {
            const double end = 1 + random.bounded(2.0);
            const Pose usual = at(end, [] { return 1.0 / 60; });
            widest = std::max(widest, swingOf(usual));
            for (const Pose &other :
                 {at(end, [] { return 1.0 / 30; }), at(end, [] { return 1.0 / 144; }),
                  at(end, [&] { return 0.002 + random.bounded(0.03); })}) {
                for (int node = 1; node < 3; ++node)
                    VERIFY_NEAR(
                        distance(usual.placement(node).rotation, other.placement(node).rotation), 0,
                        0.5);
            }
        }
        QVERIFY(widest > 8);
    }

    void nothingMakesItExplode()
    {
        Swinger swinger;
        swinger.after(0, {});
        const QList<std::pair<double, Affine>> jumps{{1.0 / 60, placed({500, 0, 0})},
                                                     {1.0 / 60, placed({500, 0, 0}, aboutX(170))},
                                                     {1e9, placed({500, 0, 0.2F})},
                                                     {0.0, placed({-9, 0, 0})},
                                                     {1.0 / 60, placed({}, {}, 0)},
                                                     {qQNaN(), placed({})},
                                                     {1e-12, placed({})}};
        for (const auto &[seconds, scene] : jumps) {
            VERIFY_NEAR(swingOf(swinger.after(seconds, scene)), 0, 0.1);
            for (int frame = 0; frame < 5; ++frame)
                VERIFY_NEAR(swingOf(swinger.after(1.0 / 60, scene)), 0, 0.1);
        }
    }

    void itSwingsOutWithoutAPlayerAndThenLetsTheClockSleep()
    {
        HandDriver driver;
        PoseTarget body(tail());
        SpringChain chain;
        chain.setNode("a");
        body.setConstraints({&chain});
        double widest = swingOf(body.pose());
        body.setSceneTransform(placed({0, 0, 0.1F}));
        for (int frame = 0; frame < 400; ++frame) {
            widest = std::max(widest, swingOf(body.pose()));
            QTest::qWait(0);
            QTest::qWait(0);
            if (driver.isRunning()) // or a step would start it
                driver.tick(16);
        }
        QVERIFY(widest > 10);

        VERIFY_NEAR(swingOf(body.pose()), 0, 0.05);
        QVERIFY(!driver.isRunning());
    }

    void timeThatAPlayerGivesIsNotCountedTwice()
    {
        HandDriver driver;
        PoseTarget body(tail());
        SpringChain chain;
        chain.setNode("a");
        body.setConstraints({&chain});
        AnimationClip clip{
            Vector3DChannel("Location").node("body").key(0, {}).key(0.5, {0, 0, 0.3F}).key(1, {})};
        ClipPlayer player;
        player.setTarget(&body);
        player.setClip(clip);
        player.start();
        Swinger byHand;
        for (int frame = 0; frame < 50; ++frame) {
            const double before = player.time();
            if (frame > 0)
                driver.step(16);
            Pose pose = *poseAt(clip, byHand.rig, player.time());
            byHand.chain.applyTo(pose, player.time() - before);
            VERIFY_NEAR(distance(body.pose().placement(1).rotation, pose.placement(1).rotation), 0,
                        0.01);
        }
        QVERIFY(player.time() > 0.5);
    }
};

CLIPKIT_TEST(SpringChainTest)
#include "springchain_test.moc"
