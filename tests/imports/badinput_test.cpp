#include "support/qmlscene.h"
#include "support/testing.h"

using namespace Testing;

class BadInputTest : public QObject
{
    Q_OBJECT

private slots:
    void aFaultIsReportedAtItsLine_data()
    {
        QTest::addColumn<QString>("channels"); // the culprit is on their second line
        QTest::addColumn<QString>("cause");
        const auto row = [](const char *channels, const char *cause) {
            QTest::newRow(cause) << channels << cause;
        };
        row("NumberChannel { name: 'a'; NumberKeyFrame {}\n NumberKeyFrame { time: NaN } }",
            R"(channel "a", key 1: the time is not a number)");
        row("NumberChannel { name: 'a'; NumberKeyFrame { time: 2 }\n NumberKeyFrame { time: 1; "
            "value: Infinity } }",
            "(at 1 s): the value is infinite");
        row("NumberChannel { name: 'a'; NumberKeyFrame {}\n NumberKeyFrame { time: -1 } }",
            "the time is negative");
        row("QuaternionChannel { name: 'a'\n QuaternionKeyFrame { value: Qt.quaternion(0, 0, 0, 0) "
            "} }",
            "a zero quaternion");
        row("Vector3DChannel { name: 'a'\n NumberKeyFrame {} }",
            "it is a number key in a vector3d channel");
        row("NumberChannel { name: 'a'\n NumberKeyFrame { leftHandleTime: -1; inTangent: 1 } }",
            "both a left handle and an inTangent");
        row("\nNumberChannel { name: 'a'; times: [0, 1, 2]; values: [0, 1] }",
            "it has 3 times but 2 values");
        row("\nColorChannel { name: 'a'; times: [0, 1]; values: ['red', 'rde'] }",
            "key 1: its entry in values is not a color");
        row("\nVector3DChannel { name: 'a'; times: [0, 1]; values: [0, 1] }", "or 6 plain numbers");
        row("NumberChannel { name: 'a'; NumberKeyFrame {} }\n NumberChannel { name: 'a'; "
            "NumberKeyFrame {} }",
            "the clip already has it");
        row("\nChannel { name: 'a' }", "it has no components");
        row("Channel { name: 'a'\n ChannelComponent { name: 'Y' }\n ChannelComponent { name: 'X'; "
            "KeyFrame {} } }",
            "component Y has no keys");
        row("Channel { name: 'a'; ChannelComponent {\n KeyFrame { rightHandle: Qt.vector2d(1, 1); "
            "outTangent: 0 } } }",
            "both a right handle");
        row("markers: [\n ClipMarker { name: 'm'; time: -1 } ]",
            R"(marker "m": the time is negative)");
    }
    void aFaultIsReportedAtItsLine()
    {
        QFETCH(QString, channels);
        QFETCH(QString, cause);
        WarningLog log;
        QmlScene scene("import ClipKit\nClip {\n" + channels + "}");
        QVERIFY(scene.run("status === Clip.Error").toBool());
        VERIFY_CONTAINS(scene.run("errorString").toString(), "scene.qml:4: ");
        VERIFY_CONTAINS(scene.run("errorString").toString(), cause);
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], "scene.qml:4:");
        VERIFY_CONTAINS(warnings[0], cause);
    }

    void theSameFaultInTwoPlacesIsReportedAtEach()
    {
        WarningLog log;
        QmlScene scene("import ClipKit\nClip { id: clip\nFollowPath {}\nFollowPath {} }");
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 2);
        VERIFY_CONTAINS(warnings[0], "scene.qml:3:");
        VERIFY_CONTAINS(warnings[1], "scene.qml:4:");
        VERIFY_CONTAINS(scene.run("errorString").toString(), "scene.qml:4: path: it needs");

        scene.run("clip.name = 'rebuilt'; valueAt('a', 0)");
        QCOMPARE(log.take(), QStringList());
    }

    void aTurnThatTwoKeysCannotMakeWarns_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<int>("degrees");
        QTest::addColumn<bool>("warns");
        QTest::newRow("a whole turn") << "" << 360 << true;
        QTest::newRow("three quarters") << "" << -270 << true;
        QTest::newRow("a half") << "" << 180 << false;
        QTest::newRow("carrying on") << "eulerAngles.y: 240" << 360 << false;
        QTest::newRow("wrapping round") << "eulerAngles.y: 170" << -170 << false;
        QTest::newRow("a step") << "interpolation: KeyFrame.Constant" << 270 << false;
    }
    void aTurnThatTwoKeysCannotMakeWarns()
    {
        QFETCH(QString, first);
        QFETCH(int, degrees);
        QFETCH(bool, warns);
        WarningLog log;
        QmlScene scene(
            QString("import ClipKit\nClip { QuaternionChannel { name: 'a'\nQuaternionKeyFrame { %1 "
                    "}\nQuaternionKeyFrame { time: 1; eulerAngles.y: %2 } } }")
                .arg(first)
                .arg(degrees));
        QVERIFY(scene.run("status === Clip.Ready").toBool());
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), warns ? 1 : 0);
        QCOMPARE(warnings.filter("scene.qml:4:").filter("takes the short way"), warnings);
    }

    void theLastGoodClipIsKept_data()
    {
        QTest::addColumn<QString>("harm");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("cure");
        QTest::newRow("NaN") << "first.value = NaN" << "key 0 (at 0 s): the value is not a number"
                             << "first.value = 1";
        QTest::newRow("deleted key")
            << "made.destroy()" << "key 2 was deleted" << "channel.keyFrames = [first, last]";
        QTest::newRow("deleted target")
            << "thing.destroy()" << "its target was deleted" << "channel.target = first";
    }
    void theLastGoodClipIsKept()
    {
        QFETCH(QString, harm);
        QFETCH(QString, cause);
        QFETCH(QString, cure);
        WarningLog log;
        QmlScene scene(R"(import ClipKit
            Clip {
                id: clip
                property Component keys: Component { NumberKeyFrame { time: 5 } }
                property QtObject made: keys.createObject(clip)
                property QtObject thing: keys.createObject(clip)
                NumberChannel {
                    id: channel; name: "a"; target: clip.thing
                    NumberKeyFrame { id: first }
                    NumberKeyFrame { id: last; time: 1; value: 2 }
                }
            })");
        scene.run("channel.keyFrames.push(made); valueAt('a', 0); last.value = 3;" + harm);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QTRY_VERIFY(scene.run("status === Clip.Error").toBool());
        QCOMPARE(scene.run("last.value = 4; valueAt('a', 1)"), 2);
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], "channel \"a\"");
        VERIFY_CONTAINS(warnings[0], cause);

        QCOMPARE(scene.run(cure + "; valueAt('a', 1)"), 4);
        QVERIFY(scene.run("status === Clip.Ready && errorString === ''").toBool());
    }
};

CLIPKIT_TEST(BadInputTest)
#include "badinput_test.moc"
