#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/ClipPlayer>

using namespace ClipKit;
using namespace Testing;

class ScenesTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void runningMayBeWrittenBeforeEverythingElse();
    void timeCanBeBoundAndEditsShow();
    void everyKindOfListenerHearsOfTheTime();
    void anEditKeepsARunningPlayersPlace();
    void playersOfOneClipShareItsCompilation();
    void channelsGoToTheirOwnTargetsAndProperties();
    void anItemFadesAndTakesALayer();
    void objectsThatALoaderMakesAreFoundWithoutAWarning();
    void anObjectThatComesLateIsFound();
    void mistakesWarnWithFileAndLine();
    void theClipMayBeDeletedFromAMarker();
};

/// An Item `root` with a Rectangle `box` and, after `body`, a clip `slide` of 2 s.
static QString sceneWith(const char *body)
{
    return QStringLiteral(R"(import QtQuick
        import ClipKit
        Item {
            id: root
            property string log
            property real far: 100
            %1
            Rectangle { id: box }
            Clip {
                id: slide
                markers: ClipMarker { name: "half"; time: 1 }
                Vector2DChannel {
                    name: "Location"
                    interpolation: KeyFrame.Linear
                    Vector2DKeyFrame { time: 0; value: Qt.vector2d(8, 0) }
                    Vector2DKeyFrame { time: 2; value: Qt.vector2d(8, root.far) }
                }
            }
        })")
        .arg(QLatin1String(body));
}

void ScenesTest::runningMayBeWrittenBeforeEverythingElse()
{
    WarningLog log;
    QmlScene scene(sceneWith(R"(ClipPlayer {
        id: player; running: true; playbackRate: -20; loops: 2; target: box; clip: slide
        onStarted: root.log += "started "
        onMarkerReached: name => root.log += name + " "
        onFinished: root.log += "finished" })"));
    QVERIFY2(scene.root(), qPrintable(scene.errors()));
    QCOMPARE(scene.run("box.y").toDouble(), 100);
    QTRY_COMPARE(scene.run("log").toString(), "started half half finished");
    QCOMPARE(scene.run("box.x + ' ' + box.y").toString(), "8 0");
    QCOMPARE(log.take(), QStringList());
}

void ScenesTest::timeCanBeBoundAndEditsShow()
{
    QmlScene scene(sceneWith(R"(property real at: 0.5
        property real seen: player.time
        ClipPlayer { id: player; time: root.at; target: box; clip: slide })"));
    QCOMPARE(scene.run("box.y").toDouble(), 25);
    QCOMPARE(scene.run("at = 1.5; box.y").toDouble(), 75);
    QCOMPARE(scene.run("seen").toDouble(), 1.5);
    scene.run("far = 200");
    QTRY_COMPARE(scene.run("box.y").toDouble(), 150);
}

void ScenesTest::everyKindOfListenerHearsOfTheTime()
{
    const char *const scenes[] = {
        "property real seen: player.time",
        "property alias now: player.time; property real seen: now",
        "property real seen; Connections { target: player; function onTimeChanged() { seen = 1 } }",
        "property real seen; Component.onCompleted: player.timeChanged.connect(() => seen = 1)"};
    for (const char *listener : scenes) {
        QmlScene scene(sceneWith(QByteArray(listener)
                                 + "\nClipPlayer { id: player; target: box; clip: slide }"));
        QCOMPARE(scene.run("player.seek(1); seen").toDouble(), 1);
    }
}

void ScenesTest::anEditKeepsARunningPlayersPlace()
{
    QmlScene scene(sceneWith(
        "ClipPlayer { id: player; paused: true; running: true; target: box; clip: slide }"));
    scene.run("player.advance(0.5); far = 200");
    QTRY_COMPARE(scene.run("box.y").toDouble(), 50);
}

void ScenesTest::playersOfOneClipShareItsCompilation()
{
    QmlScene scene(
        sceneWith("ClipPlayer { id: a; clip: slide } ClipPlayer { id: b; clip: slide }"));
    const CompiledClip clip = scene.object<ClipPlayer>("a")->clip();
    QCOMPARE(clip.length(), 2);
    QVERIFY(clip == scene.object<ClipPlayer>("b")->clip());
}

void ScenesTest::channelsGoToTheirOwnTargetsAndProperties()
{
    QmlScene scene(sceneWith(R"(property int count
        ClipPlayer { time: 0.5; Clip {
            NumberChannel { name: "a"; target: root; property: "count"; times: [0, 1]; values: [0, 8] }
            ColorChannel { name: "b"; target: box; property: "border.color"
                           ColorKeyFrame { time: 0; value: "#ff0000" } } } })"));
    QVERIFY2(scene.root(), qPrintable(scene.errors()));
    QCOMPARE(scene.run("count + ' ' + box.border.color").toString(), "4 #ff0000");
}

void ScenesTest::anItemFadesAndTakesALayer()
{
    QmlScene scene(sceneWith(R"(
        Clip { id: wait; length: 9 }
        Clip { id: lift; Vector2DChannel { name: "Location"; Vector2DKeyFrame { value: Qt.vector2d(0, 3) } } }
        ClipPlayer { id: player; target: box; clip: wait; crossFade: 2; running: true })"));
    scene.run("box.x = 20; player.clip = slide; player.additiveClip = lift; player.advance(1)");
    QCOMPARE(scene.run("box.x + ' ' + box.y").toString(), "14 28");
    scene.run("player.pause()");
    delete scene.object("lift");
    QTRY_COMPARE(scene.run("box.y").toDouble(), 25);
}

void ScenesTest::objectsThatALoaderMakesAreFoundWithoutAWarning()
{
    WarningLog log;
    QmlScene scene(sceneWith(R"(
        Loader { id: early; sourceComponent: Item { objectName: "early" } }
        ClipPlayer { target: root; time: 0; Clip {
            NumberChannel { name: "x"; node: "early"; times: [0]; values: [5] }
            NumberChannel { name: "x"; node: "late"; times: [0]; values: [6] } } }
        Loader { id: late; sourceComponent: Item { objectName: "late" } })"));
    QTRY_COMPARE(scene.run("early.item.x + ' ' + late.item.x").toString(), "5 6");
    QCOMPARE(log.take(), QStringList());
}

void ScenesTest::anObjectThatComesLateIsFound()
{
    const WarningLog ignored;
    QmlScene scene(sceneWith(R"(
        Loader { id: late; active: false; sourceComponent: Item { objectName: "late" } }
        ClipPlayer { id: player; target: root; running: true; loops: ClipPlayer.Infinite; Clip {
            NumberChannel { name: "x"; node: "late"; times: [0]; values: [6] } } })"));
    QCoreApplication::processEvents();
    QCOMPARE(scene.run("late.active = true; player.advance(0.6); late.item.x").toDouble(), 6);
}

void ScenesTest::mistakesWarnWithFileAndLine()
{
    WarningLog log;
    QmlScene scene(sceneWith("ClipPlayer { id: player; clip: slide; running: true }"));
    QCoreApplication::processEvents();
    scene.run("player.clip = box; player.playbackRate = NaN");
    const QStringList warnings = log.take();
    QCOMPARE(warnings.size(), 3);
    VERIFY_CONTAINS(warnings[0], "no target");
    VERIFY_CONTAINS(warnings[1], "must be a Clip");
    VERIFY_CONTAINS(warnings[2], "scene.qml:7");
    QVERIFY(scene.run("player.clip === slide").toBool());
}

void ScenesTest::theClipMayBeDeletedFromAMarker()
{
    QmlScene scene(sceneWith("ClipPlayer { id: player; target: box; clip: slide; running: true }"));
    auto *player = scene.object<ClipPlayer>("player");
    QObject *clip = scene.object("slide");
    connect(player, &ClipPlayer::markerReached, [clip] { delete clip; });
    player->advance(1.5);
    player->advance(0.1);
    QVERIFY(scene.run("player.clip === null").toBool());
    QCOMPARE(scene.run("box.y").toDouble(), 50);
}

CLIPKIT_TEST(ScenesTest)
#include "scenes_test.moc"
