#include "ClipKit/clip/clip.h"
#include "support/qmlscene.h"
#include "support/testing.h"

namespace {

/// The animation starts on line 2.
class PastedClip : public Testing::QmlScene
{
public:
    explicit PastedClip(const QString &animation, const QString &settings = {})
        : QmlScene(Testing::timelineImport()
                   + "import QtQuick; import ClipKit; Item { Clip { id: ported;" + settings
                   + " QuickChannels { id: source\n" + animation + R"( } }
            component Body: QtObject { property vector3d translation; property vector3d scale3D
                property quaternion rotation: Qt.quaternion(1, 0, 0, 0); property real a: 10
                property string text; property QtObject other; property rect area; readonly property real fixed: 1 }
            Body { id: t } Body { id: u } })")
    {
    }

    const ClipKit::AnimationClip &value() { return object<ClipKit::Qml::Clip>("ported")->value(); }
    double valueOfA(double time)
    {
        return run(QStringLiteral("ported.valueAt('a', %1)").arg(time)).toDouble();
    }
    QStringList names()
    {
        QStringList names;
        for (const ClipKit::Channel &channel : value().channels())
            names.append(channel.node() + ":" + channel.name());
        return names;
    }
};

} // namespace

class QuickChannelsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void transformPropertiesGetTheStandardNames()
    {
        PastedClip clip(R"(ParallelAnimation {
            Vector3dAnimation { target: t; properties: "translation,scale3D"; to: "1,2,3" }
            PropertyAnimation { target: t; property: "rotation"; to: Qt.quaternion(0, 1, 0, 0) }
            PropertyAnimation { target: t; property: "area"; to: "0,0,4x2" } })");
        QCOMPARE(clip.names(), (QStringList{":Location", ":Scale", ":Rotation", ":area"}));
    }

    void severalTargetsBecomeNodes()
    {
        PastedClip clip("NumberAnimation { targets: [t, u]; property: 'translation.x'; to: 1 }");
        QCOMPARE(clip.names(), (QStringList{"t:translation.x", "u:translation.x"}));
    }

    void scriptsBecomeMarkersAndPausesCount()
    {
        PastedClip clip(R"(SequentialAnimation { loops: 2; running: true
            ScriptAction { scriptName: "go"; script: t.a = 0 } PauseAnimation { duration: 500 } })");
        QCOMPARE(clip.value().markers(), (QList<ClipKit::Marker>{{"go", 0}, {"go", 0.5}}));
        QCOMPARE(clip.value().length(), 1);
        QCOMPARE(clip.run("t.a"), 10);
    }

    void editsAndRefreshRebuildIt()
    {
        PastedClip clip("target: t; NumberAnimation { property: 'a'; to: u.a; duration: 1000 }");
        clip.run("u.a = 30");
        QCOMPARE(clip.valueOfA(0.5), 20);
        clip.run("t.a = 0; source.refresh()");
        QCOMPARE(clip.valueOfA(0.5), 15);
    }

    void aRunningTimelineIsOnlyRead()
    {
        if (Testing::timelineImport().isEmpty())
            QSKIP("This Qt has no Qt Quick Timeline.");
        PastedClip clip(R"(Timeline { enabled: true; endFrame: 10
            animations: TimelineAnimation { running: true; pingPong: true; to: 10; duration: 1000 }
            KeyframeGroup { target: t; property: "a"
                Keyframe { frame: 0; value: 0 } Keyframe { frame: 10; value: 100 } } })");
        QCOMPARE(clip.value().length(), 2);
        QCOMPARE(clip.valueOfA(1.25), 75);
        QCOMPARE(clip.run("t.a"), 10);
    }

    void hugeLoopsAreBakedOnlyToTheLength()
    {
        PastedClip clip("NumberAnimation { target: t; property: 'a'; to: 20; loops: 1000000000 }",
                        "length: 1;");
        QCOMPARE(clip.valueOfA(0.875), 15);
        QVERIFY(clip.value().channels()[0].keyFrameCount() <= 10);
    }

    void whatCannotBePortedIsNamedWithItsLine_data()
    {
        QTest::addColumn<QString>("animation");
        QTest::addColumn<QString>("advice");
        const QList<std::pair<const char *, const char *>> rows{
            {"AnchorAnimation {}", "use NumberAnimation"},
            {"ParentAnimation {}", "ScriptAction"},
            {"XAnimator {}", "use NumberAnimation"},
            {"RotationAnimator {}", "use RotationAnimation"},
            {"PropertyAction { target: t; property: 'other'; value: null }", "ScriptAction"},
            {"NumberAnimation { property: 'a'; to: 1 }", "set target"},
            {"NumberAnimation { target: t; to: 1 }", "names no property"},
            {"NumberAnimation { target: t; property: 'scale3d'; to: 1 }", "mean \"scale3D\""},
            {"NumberAnimation { target: t; property: 'fixed'; to: 1 }", "read-only"},
            {"NumberAnimation { target: t; property: 'a'; to: 1 / 0 }", "not a usable number"},
            {"RotationAnimation { target: t; to: 90 }", "use QuaternionAnimation"},
            {"SmoothedAnimation { target: t; property: 'a' }", "set `to`"},
            {"SpringAnimation { target: t; property: 'a'; to: 0; spring: 2 }", "damping"},
            {"PathAnimation {}", "no path"},
        };
        for (const auto &[animation, advice] : rows)
            QTest::newRow(animation) << animation << advice;
    }

    void whatCannotBePortedIsNamedWithItsLine()
    {
        QFETCH(QString, animation);
        QFETCH(QString, advice);
        const QString error = errorOf("SequentialAnimation {\n" + animation + " }");
        VERIFY_CONTAINS(error, "scene.qml:3: cannot port " + animation.section(' ', 0, 0) + ": ");
        VERIFY_CONTAINS(error, advice);
    }

    void whatIsTooBigIsRefused()
    {
        VERIFY_CONTAINS(errorOf("PauseAnimation { loops: -1 }"), "set the clip's length");
        VERIFY_CONTAINS(errorOf("NumberAnimation { target: t; property: 'a'; to: 1; loops: 1e9 }"),
                        "more than 250000 legs");
    }

    void tenThousandLevelsAreRefused()
    {
        Testing::WarningLog warnings;
        PastedClip clip("PauseAnimation { property Component level: SequentialAnimation {} }");
        clip.run(R"(const level = source.animation.level; let inner = level.createObject(t);
            for (let i = 0; i < 10000; ++i) {
                const outer = level.createObject(t); outer.animations.push(inner); inner = outer }
            source.animation = inner; ported.valueAt("a", 0))");
        VERIFY_CONTAINS(clip.run("ported.errorString").toString(), "nest more than 256 deep");
        QCOMPARE(warnings.take().size(), 1);
    }

private:
    static QString errorOf(const QString &animation)
    {
        Testing::WarningLog warnings;
        PastedClip clip(animation);
        return warnings.take().size() == 1
            ? clip.run("ported.status === Clip.Error && ported.errorString").toString()
            : QString();
    }
};

CLIPKIT_TEST(QuickChannelsTest)
#include "quickchannels_test.moc"
