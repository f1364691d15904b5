#include "support/qmlscene.h"
#include "support/stage.h"
#include "support/testing.h"

using namespace Testing;

/// Edits to a clip reach a stock animator, which Qt 3D does not see to by itself.
class LiveEditsTest : public QObject
{
    Q_OBJECT

    static QString source(const QString &mapper)
    {
        return QString(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                property real a
                property real b
                property Component keys: Component { NumberKeyFrame {} }
                property Clock slow: Clock { playbackRate: 0.5 }
                id: root
                Entity { id: body; property real a; property real b }
                ClipAnimator {
                    id: animator
                    loops: ClipAnimator.Infinite
                    channelMapper: %1
                    clip: AnimationClip {
                        id: clip
                        length: 100
                        NumberChannel { id: channelA; name: "a"; NumberKeyFrame { id: key; value: 1 } }
                        NumberChannel { id: channelB; name: "b"; NumberKeyFrame { value: -1 } }
                    }
                }
            })")
            .arg(mapper);
    }

    static void addRows()
    {
        QTest::addColumn<QString>("mapper");
        QTest::addColumn<QString>("setUp");
        const QString automatic = "AutoChannelMapper { target: body }";
        const QString stock =
            R"(ChannelMapper { mappings: [ChannelMapping { channelName: "a"; target: body; property: "a" },
                                                            ChannelMapping { channelName: "b"; target: body; property: "b" }] })";
        QTest::newRow("running") << automatic << "animator.start()";
        QTest::newRow("running, stock mapper, own clock")
            << stock << "animator.clock = slow; animator.start()";
        QTest::newRow("stopped") << automatic << "animator.normalizedTime = 0.5";
        QTest::newRow("stopped at the end, stock mapper") << stock << "animator.normalizedTime = 1";
    }

private slots:
    void editsShowAnyNumberOfTimes_data() { addRows(); }
    void editsShowAnyNumberOfTimes()
    {
        QFETCH(QString, mapper);
        QFETCH(QString, setUp);
        WarningLog log;
        QmlScene scene(source(mapper));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        scene.run(setUp);
        stage.step();
        const QVariant clock = scene.run("animator.clock");
        const QVariant stoppedAt = scene.run("animator.normalizedTime");

        for (int round = 2; round < 8; ++round) {
            scene.run(round % 2 ? "clip.channels = [channelA, channelB]"
                                : "clip.channels = [channelB, channelA]");
            scene.run(
                QString(round < 5
                            ? "key.value = %1"
                            : "channelA.keyFrames.push(keys.createObject(null, { value: %1 }))")
                    .arg(round));
            for (int frame = 0; frame < 6; ++frame) {
                stage.step(1);
                QCOMPARE(scene.run("body.b").toDouble(), -1); // never the other channel's value
            }
            QCOMPARE(scene.run("body.a").toDouble(), round);
        }
        stage.step(6);
        QCOMPARE(scene.run("animator.clock").value<QObject *>(), clock.value<QObject *>());
        QCOMPARE(scene.run("animator.running").toBool(), setUp.contains("start"));
        QCOMPARE(scene.run("animator.normalizedTime") == stoppedAt, !setUp.contains("start"));
        QCOMPARE(log.take(), QStringList());
    }

    void anEditOnEveryFrameKeepsShowing_data() { addRows(); }
    void anEditOnEveryFrameKeepsShowing()
    {
        QFETCH(QString, mapper);
        QFETCH(QString, setUp);
        QmlScene scene(source(mapper));
        Stage stage(scene.root());
        scene.run(setUp);
        for (int value = 2; value <= 20; ++value) {
            scene.run(QString("key.value = %1").arg(value));
            stage.step(1);
        }
        QVERIFY(scene.run("body.a").toDouble() >= 16);
        stage.step(6);
        QCOMPARE(scene.run("body.a").toDouble(), 20);
    }

    void channelsAndTargetsMayComeAndGo()
    {
        WarningLog log;
        QmlScene scene(source("AutoChannelMapper { id: mapper; target: body }"));
        Stage stage(scene.root());
        scene.run("animator.start()");
        const auto after = [&](const QString &edit, const QString &expression) {
            scene.run(edit);
            stage.step();
            scene.run("body.a = body.b = 0");
            stage.step();
            return scene.run(expression).toString();
        };
        QCOMPARE(after("", "[body.a, body.b].join()"), "1,-1");
        QCOMPARE(after("clip.channels = []", "[body.a, body.b].join()"), "0,0");
        QCOMPARE(after("clip.channels = [channelB]", "[body.a, body.b].join()"), "0,-1");
        QCOMPARE(after("channelB.name = 'a'", "[body.a, body.b].join()"), "-1,0");
        QCOMPARE(after("mapper.target = root", "[body.a, root.a].join()"), "0,-1");
        QCOMPARE(log.take(), QStringList());
    }
};

CLIPKIT_TEST(LiveEditsTest)
#include "liveedits_test.moc"
