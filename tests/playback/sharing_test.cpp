#include "playback/rig.h"
#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/BlendSpace>
#include <ClipKit/ClipLayer>
#include <ClipKit/ClipStateMachine>
#include <ClipKit/Constraints>
#include <ClipKit/PoseTarget>

using namespace ClipKit;
using namespace Testing;

/// Several players on one target.
class SharingTest : public QObject
{
    Q_OBJECT

    struct Player : ClipPlayer
    {
        Player(QObject *target, const AnimationClip &clip)
        {
            setTarget(target);
            setClip(clip);
        }
    };

    static Channel bend(const QString &node, double degrees)
    {
        return still("Rotation", aboutX(degrees), node);
    }

    static double angleOf(const PoseTarget &body, const QString &node)
    {
        return body.pose().placement(body.pose().rig().indexOf(node)).rotation.toEulerAngles().x();
    }

private Q_SLOTS:
    void eachWritesOnlyWhatItsClipAnimates()
    {
        PoseTarget body(figure());
        Player leg(&body, {bend("leg", -70)});
        Player spine(&body, {bend("spine", 70)});
        for (Player *player : {&leg, &spine}) {
            player->start();
            player->advance(2);
        }
        VERIFY_NEAR(angleOf(body, "leg"), -70, 0.01);
        VERIFY_NEAR(angleOf(body, "spine"), 70, 0.01);
        VERIFY_NEAR(angleOf(body, "arm"), 30, 0.01);
    }

    void theOneThatWasStartedLastWins()
    {
        Puppet puppet;
        Player first(&puppet, {line("x", 0, 10), line("y", 0, 10)});
        Player second(&puppet, {line("x", 100, 110)});
        first.start();
        second.start();
        second.pause();
        first.advance(0.5);
        QCOMPARE(QPointF(puppet.x, puppet.y), QPointF(100, 5));
        second.stop();
        first.advance(0.25);
        QCOMPARE(puppet.x, 7.5);
    }

    void crossFadeStartsFromWhatWasShown()
    {
        Puppet puppet;
        Player first(&puppet, {line("x", 20, 20)});
        Player second(&puppet, {line("x", 100, 100, 5)});
        second.setCrossFade(1);
        first.start();
        second.start();
        second.advance(0.25);
        VERIFY_NEAR(puppet.x, 40, 1e-4);
    }

    void whatOnlyTheOldClipMovedGoesToAnotherPlayerOrToRest()
    {
        PoseTarget body(figure());
        Player under(&body, {bend("leg", 10)});
        Player over(&body, {bend("leg", 50), bend("arm", 60)});
        under.start();
        over.start();
        over.setClip(AnimationClip{bend("spine", 5)});
        under.advance(0.1);
        over.advance(0.1);
        VERIFY_NEAR(angleOf(body, "leg"), 10, 0.01);
        VERIFY_NEAR(angleOf(body, "arm"), 30, 0.01);
    }

    void restIsWhatSomeoneElseGaveLast()
    {
        Puppet puppet;
        Player player(&puppet, {line("y", 0, 1)});
        ClipLayer layer;
        layer.setAdditive(true);
        layer.setClip(compiled({line("x", 0, 100)}));
        player.setLayers({&layer});
        for (const double rest : {40.0, 500.0}) {
            puppet.x = rest;
            player.start();
            player.advance(0.5);
            QCOMPARE(puppet.x, rest + 50);
            player.stop();
        }
    }

    void inALayerWhatAStateLacksIsWhatLiesBelow()
    {
        Puppet puppet;
        Player player(&puppet, {line("x", 4, 4, 9), line("y", 4, 4)});
        ClipStateMachine upper;
        upper.addState("none");
        upper.addState("carry", compiled({line("y", 9, 9)}));
        upper.addState("aim", compiled({line("x", 9, 9)}));
        ClipLayer layer;
        layer.setClip(&upper);
        player.setLayers({&layer});
        player.start();
        QCOMPARE(QPointF(puppet.x, puppet.y), QPointF(4, 4));
        upper.setState("carry");
        player.advance(0.5);
        QCOMPARE(QPointF(puppet.x, puppet.y), QPointF(4, 9));
    }

    void aClipAnimationLetsGoWhenItIsCutShort()
    {
        HandDriver driver;
        QmlScene scene(R"(import QtQuick
            import ClipKit
            Item { id: box
                ClipPlayer { target: box; running: true; loops: -1; Clip { NumberChannel { name: "x"; times: [0, 1]; values: [7, 7] } } }
                SequentialAnimation { id: all
                    ClipAnimation { target: box; Clip { NumberChannel { name: "x"; times: [0, 1]; values: [50, 50] } } } } })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        scene.run("all.start()");
        driver.step(100);
        QCOMPARE(scene.run("x").toDouble(), 50);
        scene.run("all.stop()");
        driver.step(100);
        QCOMPARE(scene.run("x").toDouble(), 7);
    }

    void aPlayerThatStartsLateKeepsStepWithASlowDriver()
    {
        HandDriver driver;
        Puppet puppet;
        Player early(&puppet, {line("y", 0, 1, 100)});
        Player late(&puppet, {line("x", 0, 10'000, 10)});
        early.start();
        driver.step(40);
        QThread::msleep(60);
        late.start();
        for (int i = 0; i < 5; ++i)
            driver.step(40);
        VERIFY_NEAR(puppet.x, 200, 0.01);
    }

    /// Each clip holds its own number on some of the things, so what is shown names its writer.
    void afterAnyActionsTheLatestRunningPlayerShows()
    {
        constexpr int Rounds = 3000;
        QRandomGenerator random(freshSeed());
        HandDriver driver;
        WarningLog log;
        PoseTarget body(figure());
        Puppet puppet;
        const QStringList nodes{"leg", "spine"};
        struct Member
        {
            std::unique_ptr<ClipPlayer> player;
            std::unique_ptr<BlendSpace> mix = {};
            std::map<int, double> values = {};
            int startedAt = 0;
        };
        std::array<Member, 5> members;
        const auto giveClip = [&](Member &member) {
            AnimationClip clip;
            QList<ChannelTarget> targets;
            member.values.clear();
            const double value = 1 + random.bounded(80);
            for (int thing = 0; thing < 4; ++thing) {
                if (random.bounded(2) == 0 && (thing < 3 || !targets.isEmpty()))
                    continue;
                member.values[thing] = value;
                clip.appendChannel(thing < 2 ? bend(nodes[thing], value)
                                             : still(thing == 2 ? "x" : "y", value));
                targets.append({thing < 2 ? nullptr : &puppet});
            }
            if (random.bounded(3) > 0)
                return member.player->setClip(compiled(clip), targets);
            auto mix = std::make_unique<BlendSpace>();
            mix->addPoint({}, 0)->setClip(compiled(clip), targets);
            member.player->setClip(mix.get());
            member.mix = std::move(mix);
        };
        for (int round = 1; round <= Rounds; ++round) {
            Member &member = members[size_t(random.bounded(int(members.size())))];
            if (!member.player) {
                member.player = std::make_unique<ClipPlayer>();
                member.player->setTarget(&body);
                member.player->setLoops(ClipPlayer::Infinite);
                member.player->setCrossFade(random.bounded(2) * 0.02);
                giveClip(member);
            }
            ClipPlayer &player = *member.player;
            const int action = random.bounded(9);
            if (action < 3) {
                player.restart();
                member.startedAt = round;
            } else if (action == 3) {
                player.stop();
            } else if (action == 4) {
                player.seek(random.bounded(1.0));
            } else if (action == 5) {
                member.player.reset();
            } else if (action == 6) {
                puppet.x = -5;
            } else {
                giveClip(member);
            }
            if (random.bounded(3) > 0)
                continue;
            for (int frame = 0; frame < 3; ++frame)
                driver.step(16);
            for (int thing = 0; thing < 4; ++thing) {
                const Member *latest = nullptr;
                for (const Member &it : members) {
                    if (it.player && it.player->isRunning() && it.values.contains(thing)
                        && (!latest || it.startedAt > latest->startedAt))
                        latest = &it;
                }
                const double shown = thing < 2 ? angleOf(body, nodes[thing])
                    : thing == 2               ? puppet.x
                                               : puppet.y;
                if (latest)
                    VERIFY_NEAR(shown, latest->values.at(thing), 0.01);
            }
        }
        QCOMPARE(log.take(), QStringList());
    }

    void constraintsWorkOnAnyTreeOfNodes_data()
    {
        QTest::addColumn<QString>("source");
        QTest::newRow("Qt Quick 3D") << R"(import QtQuick3D
            Node { id: arm
                Node { id: shoulder; Node { id: elbow; x: 1; eulerRotation.z: 5; Node { id: hand; objectName: "hand"; x: 1 } } }
                function tip() { return hand.scenePosition } )";
        QTest::newRow("entities") << R"(import Qt3D.Core
            Entity { id: arm
                Entity { components: Transform { id: a }
                    Entity { components: Transform { id: b; translation.x: 1; rotationZ: 5 }
                        Entity { objectName: "hand"; components: Transform { id: c; translation.x: 1 } } } }
                function tip() { return a.matrix.times(b.matrix).times(c.translation) } )";
        QTest::newRow("joints") << R"(import Qt3D.Core
            Entity { id: arm
                Joint { id: a
                    childJoints: Joint { id: b; translation.x: 1; rotationZ: 5; childJoints: Joint { id: c; name: "hand"; translation.x: 1 } } }
                function placed(j) { const m = Qt.matrix4x4(); m.translate(j.translation); const q = j.rotation, v = Qt.vector3d(q.x, q.y, q.z)
                                     m.rotate(360 / Math.PI * Math.atan2(v.length(), q.scalar), v); return m }
                function tip() { return placed(a).times(placed(b)).times(c.translation) } )";
    }

    void constraintsWorkOnAnyTreeOfNodes()
    {
        QFETCH(QString, source);
        WarningLog log;
        QmlScene scene("import ClipKit as Kit\n" + source + R"(
            property Kit.TwoBoneIK ik: Kit.TwoBoneIK { target: arm; node: "hand"; goal: Qt.vector3d(1, 1, 0) } })");
        if (scene.errors().contains("is not installed"))
            QSKIP("This Qt lacks that module.");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        const auto missOf = [&scene](QVector3D goal) {
            return (scene.run("tip()").value<QVector3D>() - goal).length();
        };
        QTRY_VERIFY(missOf({1, 1, 0}) < 2e-3);
        scene.run("ik.goal = Qt.vector3d(0, 1.5, 0.5)");
        QTRY_VERIFY(missOf({0, 1.5, 0.5}) < 2e-3);
        scene.run("ik.weight = 0");
        QTRY_VERIFY(
            missOf(QVector3D(1, 0, 0) + QQuaternion::fromEulerAngles(0, 0, 5) * QVector3D(1, 0, 0))
            < 2e-3);
        QCOMPARE(log.take(), QStringList());
    }

    void constraintsAreGivenTheFramesLengthOnce()
    {
        struct Stopwatch : PoseConstraint
        {
            Stopwatch() : PoseConstraint(nullptr) { setNode("arm"); }
            bool solve(Pose & /*pose*/, int /*node*/, double seconds,
                       const Affine & /*scene*/) override
            {
                total += seconds;
                return false;
            }
            double total = 0;
        } watch;
        HandDriver driver;
        PoseTarget body(figure());
        watch.setTarget(&body);
        Player leg(&body, {bend("leg", 1)});
        Player spine(&body, {bend("spine", 1)});
        leg.start();
        spine.start();
        for (const int milliseconds : {20, 30}) {
            driver.step(milliseconds);
            angleOf(body, "arm");
        }
        VERIFY_NEAR(watch.total, 0.05, 1e-9);
    }
};

CLIPKIT_TEST(SharingTest)

#include "sharing_test.moc"
