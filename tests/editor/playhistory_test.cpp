#include "editor/playhistory.h"
#include "editorfixtures.h"
#include "support/handdriver.h"
#include "support/qmlscene.h"

class PlayHistoryTest : public QObject
{
    Q_OBJECT

    static QString moods()
    {
        return R"(import QtQuick; import ClipKit
Item {
    id: box
    component Ramp: Clip {
        id: ramp
        property real to
        NumberChannel { name: "x"; interpolation: KeyFrame.Linear; times: [0, 20]; values: [0, ramp.to] }
    }
    ClipPlayer {
        id: player; target: box; running: true
        layers: ClipLayer { id: top; weight: 0; Clip { name: "fade"; NumberChannel { name: "opacity"; times: [0, 9]; values: [0, 1] } } }
        ClipStateMachine {
            id: machine; fade: 1
            ClipState { name: "move"; BlendSpace {
                x: 0.25
                BlendPoint { x: 0; Ramp { name: "walk"; to: 20 } }
                BlendPoint { x: 1; Ramp { name: "run"; to: 100; markers: ClipMarker { name: "unheard"; time: 1 } } } } }
            ClipState { name: "rest"; Ramp { name: "sit"; markers: ClipMarker { name: "down"; time: 0.75 } } }
        }
    }
    function active() { return player.activeClips().map(c => `${c.name} ${c.time.toFixed(2)} ${c.weight.toFixed(3)}`).join() }
})";
    }

    static void play(HandDriver &driver, int milliseconds)
    {
        for (; milliseconds > 0; milliseconds -= 50)
            driver.step(50);
    }

private slots:
    void activeClipsHaveTheirTimesAndEffectiveWeights()
    {
        HandDriver driver;
        QmlScene scene(moods());
        play(driver, 1000);
        QCOMPARE(scene.run("active()"), "walk 1.00 0.750,run 1.00 0.250");
        scene.run("machine.state = 'rest'; top.weight = 0.5");
        play(driver, 200);
        QCOMPARE(scene.run("active()"),
                 "walk 1.20 0.600,run 1.20 0.200,sit 0.20 0.200,fade 0.20 0.500");
        scene.run("player.layers = []; player.clip = top.clip");
        play(driver, 300);
        QCOMPARE(scene.run("active()"), "fade 0.30 1.000");
        scene.run("machine.destroy(); player.stop()");
        QCOMPARE(scene.run("active()"), "");
    }

    void itSlowsPausesStepsAndRewindsAndThenGoesOn()
    {
        HandDriver driver;
        QmlScene scene(moods());
        const auto x = [&] { return scene.run("box.x").toDouble(); };
        {
            PlayHistory history([](const QObject *) { return true; });
            ClipPlayer *player = history.players().value(0);
            play(driver, 1000);
            VERIFY_NEAR(x(), 2, 1e-4);
            history.setPace(0.5);
            play(driver, 1000);
            VERIFY_NEAR(x(), 3, 1e-4);
            history.setPace(0);
            Internal::Clock::step(0.5);
            play(driver, 1000);
            VERIFY_NEAR(x(), 4, 1e-4);
            history.setPace(1);
            scene.run("machine.state = 'rest'");
            play(driver, 2000);
            VERIFY_NEAR(x(), 0, 1e-4);

            const QList<PlayHistory::Event> events = history.eventsOf(player);
            QCOMPARE(events.size(), 2);
            QCOMPARE(events[0].text, "move → rest");
            VERIFY_NEAR(events[0].time, 2.05, 1e-6);
            QCOMPARE(events[1].text, "down");
            history.rewind(2.51);
            play(driver, 500);
            VERIFY_NEAR(x(), 2.5, 1e-4); // half of the way from 5 to 0
            VERIFY_NEAR(history.activitiesOf(player)[1].effectiveWeight, 0.5, 1e-6);
            history.rewind({});
            VERIFY_NEAR(x(), 0, 1e-4);
            play(driver, 9000);
            QCOMPARE(history.eventsOf(player).size(), 0);
            history.rewind(0);
            VERIFY_NEAR(history.shownTime().value_or(0), 3, 1e-6);
            history.setPace(0);
        }
        const double before = scene.run("player.time").toDouble();
        play(driver, 100);
        VERIFY_NEAR(scene.run("player.time").toDouble(), before + 0.1, 1e-6);
    }

    void manyPlayersRewindExactlyAndMayGo()
    {
        HandDriver driver;
        QmlScene scene(R"(import QtQuick; import ClipKit
Item {
    Clip { id: ramp; NumberChannel { name: "x"; interpolation: KeyFrame.Linear; times: [0, 1]; values: [0, 100] } }
    Repeater { id: all; model: 100; Item { id: box; ClipPlayer { clip: ramp; target: box; running: true; loops: -1; pingPong: true } } }
})");
        PlayHistory history([](const QObject *) { return true; });
        play(driver, 3000);
        history.rewind(1.37);
        for (int i = 0; i < 100; ++i)
            VERIFY_NEAR(scene.run(QString("all.itemAt(%1).x").arg(i)).toDouble(), 63, 1e-3);
        scene.run("all.model = 3");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        history.rewind({});
        play(driver, 250);
        QCOMPARE(history.players().size(), 3);
        VERIFY_NEAR(scene.run("all.itemAt(2).x").toDouble(), 25, 1e-3);
    }
};

CLIPKIT_TEST(PlayHistoryTest)
#include "playhistory_test.moc"
