#include "support/handdriver.h"
#include "support/qmlscene.h"
#include "support/testing.h"

using namespace Testing;

/// A Timeline in a QuickClipAnimator beside the same one left alone.
class TimelineTest : public QObject
{
    Q_OBJECT

    /// `%1` and `%2` go round the Timeline, and `%3` into it.
    static constexpr const char *Side = R"(Item { id: @
        property real speed; property real base: 7; property var log: []
        property alias box: @Box; property alias line: @Line; property alias key: @Key
        Text { id: @Box; y: @.base; color: "red"; text: "none"; property int count }
        %1 Timeline { id: @Line; endFrame: 200; %3
            KeyframeGroup { target: @Box; property: "x"
                Keyframe { frame: 0; value: 10 } Keyframe { id: @Key; frame: 200; value: 210; easing.type: Easing.InQuad } }
            KeyframeGroup { target: @Box; property: "y"; Keyframe { frame: 100; value: 50 } }
            KeyframeGroup { target: @Box; property: "count"; Keyframe { frame: 200; value: 9 } }
            KeyframeGroup { target: @Box; property: "visible"
                Keyframe { frame: 40; value: false } Keyframe { frame: 120; value: true } }
            KeyframeGroup { target: @Box; property: "text"
                Keyframe { frame: 0; value: "one" } Keyframe { frame: 100; value: "two" } } } %2
    })";

    static constexpr const char *Ranges = R"(enabled: true; animations: [
        TimelineAnimation { from: 0; to: 100; duration: 100; onFinished: @.log.push("first") },
        TimelineAnimation { from: 100; to: 200; duration: 50; pingPong: true; loops: 2; onFinished: @.log.push("second") }])";

    static QString sceneWith(const QString &settings, const QString &wrapper = {})
    {
        return timelineImport() + "import QtQuick; import ClipKit; Item {"
            + QString(Side).arg("", "", settings).replace('@', "real")
            + QString(Side)
                  .arg("QuickClipAnimator { id: wrapper; " + wrapper, "}", settings)
                  .replace('@', "port")
            + "}";
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (timelineImport().isEmpty())
            QSKIP("This Qt has no Qt Quick Timeline.");
    }

    void itPlaysAsItDoesAlone_data()
    {
        QTest::addColumn<QString>("settings");
        // Numbers are waits; the rest is run on both sides.
        QTest::addColumn<QString>("actions");
        QTest::newRow("ranges") << Ranges
                                << "line.animations[1].start()|30|line.animations[0].start()|120|"
                                   "line.animations[1].start()|260";
        QTest::newRow("a bound frame") << "enabled: true; currentFrame: @.speed"
                                       << "speed = 40|speed = 150.5|speed = 900|speed = -5";
        QTest::newRow("switched on and off")
            << "currentFrame: 50"
            << "base = 9|line.enabled = true|base = 3|box.x = 1|line.enabled = false|"
               "line.currentFrame = 70|line.enabled = true";
        QTest::newRow("a key is edited") << "enabled: true; currentFrame: 150"
                                         << "key.value = -20|key.frame = 300";
    }
    void itPlaysAsItDoesAlone()
    {
        QFETCH(QString, settings);
        QFETCH(QString, actions);
        HandDriver driver;
        WarningLog warnings;
        QmlScene scene(sceneWith(settings));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QCOMPARE(scene.run("port.line.keyframeGroups.length"), 1); // only the text is left to Qt
        const auto stateOf = [&](const QString &side) {
            return scene.run("with (" + side
                             + ") [box.x.toFixed(3), box.y.toFixed(3), box.count, box.visible, "
                               "box.text, line.currentFrame, log].join()");
        };
        QCOMPARE(stateOf("port"), stateOf("real"));
        for (const QString &action : actions.split('|')) {
            if (action.toInt() == 0)
                scene.run("with (real) " + action + "; with (port) " + action);
            QCOMPARE(stateOf("port"), stateOf("real"));
            for (int time = 0; time < action.toInt(); time += 10) {
                driver.step(10);
                QCOMPARE(stateOf("port"), stateOf("real"));
            }
        }
        QCOMPARE(warnings.take(), QStringList());
    }

    void theWrappersControlsAreThoseOfTheRangeThatRuns()
    {
        HandDriver driver;
        QmlScene scene(sceneWith(Ranges, R"(property var log: []
            onStarted: log.push("started"); onStopped: log.push("stopped"); onFinished: log.push("finished");)"));
        scene.run("port.line.animations[1].start()");
        driver.step(0);
        driver.step(25);
        QCOMPARE(scene.run("wrapper.pause(); [wrapper.running, wrapper.paused, wrapper.to].join()"),
                 "true,true,200");
        driver.step(100);
        QCOMPARE(scene.run("wrapper.resume(); port.line.currentFrame").toDouble(), 150);
        for (int i = 0; i < 30; ++i)
            driver.step(10);
        QCOMPARE(scene.run("wrapper.log.join()"), "started,stopped,finished");
    }

    void withoutAnimationsAFrameLastsAMillisecond()
    {
        HandDriver driver;
        QmlScene scene(sceneWith("", "running: true;"));
        driver.step(0);
        driver.step(100);
        QCOMPARE(scene.run("[port.box.x, port.box.text].join()"), "60,two");
    }

    void itOutlivesItsTargetAndGivesItsClip()
    {
        WarningLog warnings;
        QmlScene scene(timelineImport() + R"(import QtQuick; import ClipKit
            Item { Item { id: box; x: 20 } Item { id: other }
                QuickClipAnimator { id: wrapper; Timeline { id: line; enabled: true; endFrame: 1000; currentFrame: 500
                    KeyframeGroup { target: box; property: "x"; Keyframe { frame: 1000; value: 120 } }
                    KeyframeGroup { target: other; property: "x"; Keyframe { frame: 1000; value: 10 } } } } })");
        VERIFY_NEAR(scene.run("box.x").toDouble(), 70, 1e-4);
        VERIFY_NEAR(scene.run("wrapper.clip.valueAt('x', 0.25, 'box')").toDouble(), 45, 1e-4);
        delete scene.object("box");
        VERIFY_NEAR(scene.run("line.currentFrame = 1000; other.x").toDouble(), 10, 1e-4);
        QCOMPARE(warnings.take(), QStringList());
    }
};

CLIPKIT_TEST(TimelineTest)
#include "timeline_test.moc"
