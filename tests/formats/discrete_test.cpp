#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/ClipFile>
#include <ClipKit/ClipOperations>
#include <ClipKit/DiscreteChannel>
#include <ClipKit/Motion>
#include <ClipKit/NestedClip>

using namespace ClipKit;
using namespace Testing;

/// Channels of strings, URLs, enums and bools, through all that takes a clip.
class DiscreteTest : public QObject
{
    Q_OBJECT

    static AnimationClip words(const QStringList &all)
    {
        DiscreteChannel channel("text");
        for (qsizetype i = 0; i < all.size(); ++i)
            channel.key(double(i), all[i]);
        AnimationClip clip{channel};
        clip.setLength(double(all.size()));
        return clip;
    }

    /// In the middle of each second.
    static QString shown(const Result<AnimationClip> &clip)
    {
        QStringList all;
        for (int second = 0; clip && second < clip->length(); ++second)
            all.append(clip->channels().first().choiceAt(second + 0.5).toString());
        return clip ? all.join(' ') : clip.errorString();
    }

    static QString sceneWith(const char *body)
    {
        return QStringLiteral(R"(import QtQuick
            import ClipKit
            Text { id: label; text: "rest"; property url page
                component Word: Clip { id: word; property string is; DiscreteChannel { name: "text"; times: [0]; values: [word.is] } }
                %1 })")
            .arg(QLatin1String(body));
    }

private Q_SLOTS:
    void eachValueIsHeldUntilTheNext()
    {
        WarningLog log;
        QmlScene scene(
            sceneWith(R"(ClipPlayer { id: player; target: label; Clip { id: clip; tolerance: 0.9
            DiscreteChannel { name: "text"; times: [0, 1, 2]; values: ["Ready", "Set", "Ready"] }
            DiscreteChannel { name: "elide"; times: [0, 1]; values: [Text.ElideLeft, "ElideMiddle"] }
            DiscreteChannel { name: "font.bold"; times: [0, 2]; values: [true, false] }
            DiscreteChannel { target: label; property: "page"; times: [1]; values: [Qt.url("a/b.png")] } } })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        const auto at = [&scene](double time) {
            return scene.run(
                QStringLiteral("player.seek(%1); [text, elide, font.bold, page].join()").arg(time));
        };
        QCOMPARE(at(2), "Ready,2,false,a/b.png");
        QCOMPARE(at(0.999), "Ready,0,true,a/b.png");
        QCOMPARE(at(1), "Set,2,true,a/b.png");
        QCOMPARE(scene.run("clip.valueAt('text', 1.9)"), "Set");
        QCOMPARE(log.take(), QStringList());
    }

    void inABlendTheHeaviestShows()
    {
        QmlScene scene(
            sceneWith(R"(ClipPlayer { id: player; target: label; running: true; paused: true
            layers: ClipLayer { id: layer; weight: 0; Word { is: "top" } }
            BlendSpace { id: space
                BlendPoint { Word { is: "a" } }
                BlendPoint { x: 1; Word { is: "b" } }
                BlendPoint { y: 1; Word { is: "c" } }
                BlendPoint { x: -1; Clip { NumberChannel { name: "x"; times: [0]; values: [1] } } } } })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        const auto after = [&scene](const QString &script) {
            return scene.run(script + "; player.advance(0.1); text");
        };
        QCOMPARE(after("space.x = 0.4"), "a");
        QCOMPARE(after("space.x = 0.6"), "b");
        QCOMPARE(after("space.x = 0.3; space.y = 0.6"), "c");
        QCOMPARE(after("space.x = -0.8; space.y = 0"), "rest");
        QCOMPARE(after("layer.weight = 0.4"), "rest");
        QCOMPARE(after("layer.weight = 0.6"), "top");
    }

    void badValuesAreNamed()
    {
        WarningLog log;
        QmlScene scene(sceneWith(
            R"(Clip { id: uneven; DiscreteChannel { name: "text"; times: [0, 1]; values: ["a"] } }
            Clip { id: vector; DiscreteChannel { name: "text"; times: [0]; values: [Qt.point(1, 2)] } }
            ClipPlayer { target: label; running: true; Clip { DiscreteChannel { name: "elide"; times: [0]; values: ["Nowhere"] } } })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        VERIFY_CONTAINS(scene.run("uneven.errorString").toString(), "it has 2 times and 1 values");
        VERIFY_CONTAINS(scene.run("vector.errorString").toString(), "must be strings, URLs, enums");
        QCoreApplication::processEvents();
        VERIFY_CONTAINS(log.take().join(' '), "which one of its values is not");
    }

    void clipsWithOtherValuesJoin()
    {
        const AnimationClip first = words({"a", "b"});
        const AnimationClip second = words({"c", "a"});
        QCOMPARE(shown(appended(first, second)), "a b c a");
        QCOMPARE(shown(reversed(first)), "b a");
        QCOMPARE(shown(mixed(first, second, 0.7)), "c a");
        QCOMPARE(
            shown(Motion::nested({{first}, {.clip = second, .at = 1, .fadeIn = 1.5}}).toClip()),
            "a b a");
        QCOMPARE(
            shown(
                Motion::sequence({Motion::nested({{first}}), Motion::nested({{second}})}).toClip()),
            "a b c a");
    }

    void qtQuicksActionsBecomeDiscreteChannels()
    {
        WarningLog log;
        QmlScene scene(
            sceneWith(R"(ClipPlayer { id: player; Clip { QuickChannels { SequentialAnimation {
            PauseAnimation { duration: 1000 }
            PropertyAction { target: label; property: "text"; value: "5" }
            PropertyAction { target: label; property: "elide"; value: Text.ElideLeft }
            PauseAnimation { duration: 1000 }
            ClipAnimation { target: label; Word { is: "last"; length: 1 } } } } } })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        const auto at = [&scene](double time) {
            return scene.run(QStringLiteral("player.seek(%1); [text, elide].join()").arg(time));
        };
        QCOMPARE(at(2.5), "last,0");
        QCOMPARE(at(0.5), "rest,3");
        QCOMPARE(at(1.5), "5,0");
        QCOMPARE(log.take(), QStringList());
    }

    void filesKeepThemOrSaySo()
    {
        AnimationClip clip = words({"\"Ready\"\n", "Los geht’s", "1"});
        clip.appendChannel(DiscreteChannel("on").key(0, true).key(1, false));
        const ClipFile file{{clip}};
        QCOMPARE(readClipData(*writeClipData(file, ClipFormat::Native), ClipFormat::Native)->clips,
                 file.clips);

        QmlScene scene(QString::fromUtf8(*writeClipData(file, ClipFormat::Qml)));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QCOMPARE(scene.root()->property("value").value<AnimationClip>(), clip);

        const Result<QByteArray> json = writeClipData(file, ClipFormat::Qt3DJson);
        VERIFY_OK(json);
        VERIFY_CONTAINS(json.diagnostics().first().message, "dropped channels of text");
        const AnimationClip read = readClipData(*json, ClipFormat::Qt3DJson)->clips.value(0);
        QCOMPARE(read.channels().size(), 1);
        QCOMPARE(read.valueAt("on", 0.9).toNumber(), 1);
    }
};

CLIPKIT_TEST(DiscreteTest)

#include "discrete_test.moc"
