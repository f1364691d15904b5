#include "playback/rig.h"
#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/seed.h"
#include "support/testing.h"

#include <ClipKit/ClipLayer>
#include <ClipKit/ClipStateMachine>

#include <QtTest/QSignalSpy>

using namespace ClipKit;
using namespace Testing;

/// Ways to say when something is to play: progress, names, playTo(), one-shots and chains of
/// states.
class CuesTest : public QObject
{
    Q_OBJECT

    static AnimationClip marked() { return ramp(4, {{"open", 1}, {"wide", 3}}); }

private Q_SLOTS:
    void seekTakesAMarkersName()
    {
        WarningLog log;
        Show show(marked());
        show.player.seek("wide");
        show.player.seek("opne");
        QCOMPARE(show.puppet.x, 30);
        QCOMPARE(log.take(), QStringList{R"(the clip has no marker "opne"; did you mean "open"?)"});
    }

    void aPlaceWaitsForItsClip()
    {
        Puppet puppet;
        ClipPlayer player;
        player.setTarget(&puppet);
        player.setProgress(0.25);
        QCOMPARE(player.progress(), 0.25);
        player.setClip(ramp(4));
        QCOMPARE(puppet.x, 10);
        player.updateClip(compiled(ramp(8)));
        QCOMPARE(puppet.x, 20);
        player.setClip(CompiledClip());
        player.seek("wide");
        player.setClip(marked());
        QCOMPARE(player.progress(), 0.75);
    }

    void playToGoesEitherWayAndStopsThere_data()
    {
        QTest::addColumn<int>("loops");
        QTest::newRow("once") << 1;
        QTest::newRow("endless") << -1;
    }

    void playToGoesEitherWayAndStopsThere()
    {
        QFETCH(int, loops);
        Show show(marked());
        show.player.setLoops(loops);
        show.player.setPlaybackRate(2);
        show.player.playTo("wide");
        QCOMPARE(show.advance(1), "open");
        QCOMPARE(show.advance(9), "wide finished");
        QCOMPARE(show.puppet.x, 30);
        show.player.playTo(0.5);
        QCOMPARE(show.advance(0.25), "");
        QCOMPARE(show.puppet.x, 25);
        show.player.playTo(100);
        QCOMPARE(show.advance(9), "wide finished");
        QCOMPARE(show.puppet.x, 40);
        show.player.playTo(0);
        QCOMPARE(show.advance(9), "wide open finished");
        QCOMPARE(show.puppet.x, 0);
        show.player.start();
        show.advance(1.75);
        QCOMPARE(show.puppet.x, 35);
    }

    void progressCanStandUnderABehavior()
    {
        HandDriver driver;
        QmlScene scene(R"(import QtQuick
            import ClipKit
            Item { id: box; property real open: 0.25; property real shown: player.progress
                ClipPlayer { id: player; target: box; progress: box.open
                    Behavior on progress { NumberAnimation { duration: 1000 } }
                    Clip { NumberChannel { name: "x"; interpolation: KeyFrame.Linear; times: [0, 2]; values: [0, 200] }
                           markers: ClipMarker { name: "ajar"; time: 0.2 } } } })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QCOMPARE(scene.run("x").toDouble(), 50);
        scene.run("open = 0.75");
        driver.step(500);
        QCOMPARE(scene.run("[x, shown].join()"), "100,0.5");
        driver.step(500);
        QCOMPARE(scene.run("player.seek('ajar'); Math.round(x)").toInt(), 20);
        QCOMPARE(scene.run("player.playTo(1); player.advance(5); x").toDouble(), 100);
    }

    void aLayerPlaysOnceAndFadesInAndOut()
    {
        Show show({line("x", 0, 0, 100)});
        ClipLayer layer;
        layer.setClip(compiled({line("x", 10, 10, 2)}));
        layer.setWeight(0);
        layer.setPlaybackRate(2);
        show.player.setLayers({&layer});
        show.player.start();
        const QSignalSpy finished(&layer, &ClipLayer::finished);
        for (int run = 0; run < 2; ++run) {
            layer.play();
            for (int frame = 1; frame <= 24; ++frame) {
                show.advance(0.05);
                VERIFY_NEAR(show.puppet.x,
                            10 * std::clamp(std::min(frame, 20 - frame) / 4.0, 0.0, 1.0), 1e-4);
                QCOMPARE(finished.size(), run + (frame >= 20));
            }
        }
        layer.setWeight(0.5);
        show.advance(0.1);
        QCOMPARE(show.puppet.x, 5);
    }

    void aLayerStartsAgainEvenWithinAFrame()
    {
        Show show({line("x", 0, 0, 100)});
        ClipLayer layer;
        layer.setClip(compiled(ramp()));
        layer.setLoops(1);
        show.player.setLayers({&layer});
        show.player.start();
        show.advance(1.5);
        layer.setWeight(0);
        layer.setWeight(1);
        show.advance(0.3);
        VERIFY_NEAR(show.puppet.x, 3, 1e-5);
    }

    void aStateIsFollowedByItsNext()
    {
        Show show;
        ClipStateMachine machine;
        QHash<QString, ClipState *> states;
        for (const char *name : {"idle", "jump", "land", "sit", "seated", "hurt"})
            states[name] = machine.addState(name, compiled(ramp()));
        states["jump"]->setNext("land");
        states["land"]->setLoops(1);
        states["sit"]->setNext("seated");
        show.player.setClip(&machine);
        show.player.start();
        const auto nextThree = [&] {
            QStringList seen;
            for (int i = 0; i < 3; ++i, show.advance(1.1))
                seen.append(machine.state());
            return seen.join(' ');
        };
        machine.play("jump");
        QCOMPARE(nextThree(), "jump land idle");
        states["sit"]->setWhen(true);
        QCOMPARE(nextThree(), "sit seated seated");
        states["sit"]->setWhen(false);
        QCOMPARE(machine.state(), "idle");
        machine.setState("sit");
        QCOMPARE(nextThree(), "sit seated seated");

        machine.play("jump");
        states["hurt"]->setWhen(true);
        QCOMPARE(machine.state(), "hurt");

        WarningLog log;
        states["idle"]->setNext("jmup");
        show.advance(0.1);
        VERIFY_CONTAINS(log.take().join(' '),
                        R"(next: there is no state "jmup"; did you mean "jump")");
    }

    void clipAnimationsCanBeScrubbedEitherWay()
    {
        QRandomGenerator random(freshSeed());
        QmlScene scene(R"(import QtQuick
            import ClipKit
            Item {
                Item { id: a } Item { id: b } Item { id: c } Item { id: d }
                Clip { id: slide; NumberChannel { name: "x"; times: [0, 1]; values: [0, 100]; interpolation: KeyFrame.Linear } }
                component Plain: NumberAnimation { property: "x"; from: 0; to: 100; duration: 1000 }
                AnimationController { id: clips; animation: SequentialAnimation {
                    ClipAnimation { clip: slide; target: a } ClipAnimation { clip: slide; target: b } } }
                AnimationController { id: plain; animation: SequentialAnimation { Plain { target: c } Plain { target: d } } }
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QStringList visited;
        for (int i = 0; i < 200; ++i) {
            visited.append(QString::number(random.bounded(11) / 10.0));
            scene.run("clips.progress = plain.progress = " + visited.last());
            QVERIFY2(scene.run("Math.hypot(a.x - c.x, b.x - d.x) < 0.01").toBool(),
                     qPrintable(visited.join(' ') + ": "
                                + scene.run("[a.x, b.x, c.x, d.x].join()").toString()));
        }
    }
};

CLIPKIT_TEST(CuesTest)

#include "cues_test.moc"
