#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/testing.h"

using namespace Testing;

/// ClipAnimation beside the NumberAnimation that does the same.
class ClipAnimationTest : public QObject
{
    Q_OBJECT

    /// The clip takes x from 0 to 100 in 0.2 s.
    static QString sceneWith(const QString &body)
    {
        return QString(R"(import QtQuick; import ClipKit
            Item {
                id: root
                property var heard: []
                Item { id: ours } Item { id: theirs }
                NumberAnimation on z { from: 0; to: 1; loops: -1 } // or time would stall in pauses
                Clip {
                    id: slide
                    NumberChannel { name: "x"; times: [0, 0.2]; values: [0, 100]; interpolation: KeyFrame.Linear }
                    markers: [ClipMarker { name: "shut"; time: 0 }, ClipMarker { name: "half"; time: 0.1; value: 5 },
                              ClipMarker { name: "open"; time: 0.2 }]
                }
                component Ours: ClipAnimation { onMarkerReached: (name, value) => root.heard.push(name + (value ?? "")) }
                %1
            })")
            .arg(body);
    }

    void compareFor(QmlScene &scene, int milliseconds, int step = 1)
    {
        for (int time = 0; time < milliseconds; time += step) {
            VERIFY_NEAR(scene.run("ours.x").toDouble(), scene.run("theirs.x").toDouble(), 1e-3);
            m_driver->step(step);
        }
    }

private slots:
    void init()
    {
        m_driver.emplace();
        m_log.emplace();
    }
    void cleanup()
    {
        QCOMPARE(m_log->take(), QStringList());
        m_log.reset();
        m_driver.reset();
    }

    void itStandsInASequence_data()
    {
        QTest::addColumn<int>("step");
        QTest::newRow("1 ms") << 1;
        QTest::newRow("late frames") << 70;
    }
    void itStandsInASequence()
    {
        QFETCH(int, step);
        QmlScene scene(sceneWith(R"(
            SequentialAnimation { id: run; running: true; loops: 2
                Ours { clip: slide; target: ours } PauseAnimation { duration: 50 }
                ParallelAnimation { Ours { clip: slide; target: ours; playbackRate: -2 } } }
            SequentialAnimation { running: true; loops: 2
                NumberAnimation { target: theirs; property: "x"; from: 0; to: 100; duration: 200 } PauseAnimation { duration: 50 }
                NumberAnimation { target: theirs; property: "x"; from: 100; to: 0; duration: 100 } })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        compareFor(scene, 850, step);
        QVERIFY(!scene.run("run.running").toBool());
        QCOMPARE(scene.run("heard.join(' ')"),
                 "shut half5 open open half5 shut shut half5 open open half5 shut");
    }

    void itRunsAloneWithLoopsAndAnInlineClip()
    {
        QmlScene scene(sceneWith(R"(
            ClipAnimation { id: a; target: ours; running: true; loops: 3
                Clip { NumberChannel { name: "x"; times: [0, 0.1]; values: [0, 10]; interpolation: KeyFrame.Linear } } }
            NumberAnimation { id: b; target: theirs; property: "x"; from: 0; to: 10; duration: 100; running: true; loops: 3 })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        compareFor(scene, 150);
        scene.run("a.restart(); b.restart()");
        compareFor(scene, 350);
        VERIFY_NEAR(scene.run("ours.x").toDouble(), 10, 1e-5);
    }

    void inAPortedTreeItIsANestedClip_data()
    {
        QTest::addColumn<QString>("port");
        QTest::newRow("QuickChannels")
            << "ClipPlayer { running: true; Clip { QuickChannels { %1 } } }";
        QTest::newRow("QuickClipAnimator") << "QuickClipAnimator { running: true; %1 }";
        QTest::newRow("its clip")
            << "QuickClipAnimator { id: port; %1 } ClipPlayer { running: true; clip: port.clip }";
    }
    void inAPortedTreeItIsANestedClip()
    {
        QFETCH(QString, port);
        const QString back = "NumberAnimation { target: %1; property: 'x'; to: 40; duration: 50 }";
        QmlScene scene(sceneWith(
            port.arg("SequentialAnimation { Ours { clip: slide; target: ours; loops: 2 }"
                     + back.arg("ours") + "Ours { clip: slide; target: ours; playbackRate: -2 } }")
            + R"(SequentialAnimation { running: true
                NumberAnimation { target: theirs; property: "x"; from: 0; to: 100; duration: 200; loops: 2 })"
            + back.arg("theirs")
            + R"(NumberAnimation { target: theirs; property: "x"; from: 100; to: 0; duration: 100 } })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        compareFor(scene, 600, 7);
    }

    void portedItKeepsItsMarkersAndFollowsItsClip()
    {
        QmlScene scene(sceneWith(R"(
            Clip { id: hop; Vector2DChannel { id: keys; name: "Location"; times: [0, 1]; values: [0, 0, 4, 8] } }
            ClipPlayer { id: player; target: theirs; onMarkerReached: (name, value) => heard.push(name + (value ?? ""))
                Clip { QuickChannels { SequentialAnimation {
                    Ours { clip: hop; target: ours } Ours { clip: slide } } } } })"));
        scene.run("keys.times = [0, 2]");
        m_driver->step(0);
        QCOMPARE(scene.run("player.seek(1); [ours.x, ours.y, theirs.x].join()"), "2,4,0");
        scene.run("player.start(); player.advance(5)");
        QCOMPARE(scene.run("[theirs.x].concat(heard).join(' ')"), "100 shut half5 open");
    }

    void aTransitionTurnsRoundWhereItIs_data()
    {
        QTest::addColumn<QString>("transitions");
        QTest::newRow("two") << R"([Transition { to: "open"; Ours { clip: slide; target: ours } },
            Transition { from: "open"; Ours { clip: slide; target: ours; playbackRate: -1 } }])";
        QTest::newRow("reversible")
            << R"(Transition { to: "open"; reversible: true; Ours { clip: slide; target: ours } })";
    }
    void aTransitionTurnsRoundWhereItIs()
    {
        QFETCH(QString, transitions);
        QmlScene scene(sceneWith(R"(
            property int way: 200
            states: State { name: "open" }
            transitions: )" + transitions
                                 + R"(
            StateGroup {
                id: twin
                states: State { name: "open"; PropertyChanges { target: theirs; x: 100 } }
                transitions: Transition { NumberAnimation { property: "x"; duration: root.way } }
            }
            function go(to) {
                way = Math.round(2 * (to ? 100 - theirs.x : theirs.x))
                root.state = twin.state = to
            })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        m_driver->step(1);
        for (const auto &[state, wait] : {std::pair("open", 250),
                                          {"", 250},
                                          {"open", 150},
                                          {"", 30},
                                          {"open", 40},
                                          {"", 250}}) {
            scene.run(QString("go('%1')").arg(state));
            compareFor(scene, wait);
            if (QTest::currentTestFailed())
                return;
        }
        VERIFY_NEAR(scene.run("ours.x").toDouble(), 0, 1e-5);
        QCOMPARE(scene.run("heard.join(' ')"),
                 "shut half5 open open half5 shut shut half5 half5 shut");
    }

private:
    std::optional<HandDriver> m_driver;
    std::optional<WarningLog> m_log;
};

CLIPKIT_TEST(ClipAnimationTest)
#include "clipanimation_test.moc"
