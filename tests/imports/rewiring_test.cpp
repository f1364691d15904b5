#include "support/qmlscene.h"
#include "support/stage.h"
#include "support/testing.h"

using namespace Testing;

/// Clips, mappers and blend nodes that are exchanged, shared or lost under a running animator.
class RewiringTest : public QObject
{
    Q_OBJECT

    /// The clips hold `a` at 1 and `b` at 2.
    static QString sceneWith(const QString &animator, const QString &more = {})
    {
        return QString(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                id: root
                // Qt 3D interpolates in floats, even between equal keys.
                function is(value, wanted) { return Math.abs(value - wanted) < 1e-6 }
                component Holding: AnimationClip {
                    property alias what: channel.name
                    property real at
                    length: 100
                    NumberChannel { id: channel; times: [0]; values: [at] }
                }
                property Component maker: Holding { what: "a"; at: 5 }
                property Component leafMaker: ClipBlendValue { clip: clipB }
                property QtObject library: QtObject {
                    property AnimationClip stray: Holding { what: "a"; at: 3 }
                    property Clip kept: Clip { NumberChannel { name: "a"; times: [0, 100]; values: [4, 4] } }
                }
                Holding { id: clipA; what: "a"; at: 1 }
                Holding { id: clipB; what: "b"; at: 2 }
                Entity { id: other; property real a; property real b }
                Entity { id: body; property real a; property real b; components: %1 }
                %2
            })")
            .arg(animator, more);
    }

    static constexpr const char *Plain = "ClipAnimator { id: animator; clip: clipA; channelMapper: "
                                         "AutoChannelMapper { id: mapper } }";
    static constexpr const char *Blended = R"(BlendedClipAnimator {
        id: animator; channelMapper: AutoChannelMapper {}
        blendTree: LerpClipBlend {
            id: lerp; startClip: ClipBlendValue { id: leaf; clip: clipA } endClip: ClipBlendValue { clip: clipA }
        } })";

private slots:
    void aChangeTakesEffect_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char *name, const QString &source, const char *change,
                            const char *outcome, const char *warning = "") {
            QTest::newRow(name) << source << change << outcome << warning;
        };
        const QString plain = sceneWith(Plain, "AutoChannelMapper { id: spare; target: other }");
        row("a mapper from elsewhere", plain, "animator.channelMapper = spare", "is(other.a, 1)");
        row("an unset target", plain,
            "animator.channelMapper = spare; spare.target = undefined; body.a = 0",
            "is(body.a, 1) && is(other.a, 0)");
        row("a leaf's clip", sceneWith(Blended), "leaf.clip = clipB",
            "is(body.b, 2) && !is(body.a, 2)");
        row("a new leaf", sceneWith(Blended), "lerp.startClip = leafMaker.createObject(root)",
            "is(body.b, 2)");
        row("no clip", plain, "animator.clip = null", "!animator.running");
        row("no clip for a moment", plain, "animator.clip = null; animator.clip = clipB",
            "animator.running && is(body.b, 2)");
        row("a clip that is destroyed", plain,
            "animator.clip = maker.createObject(root); animator.clip.destroy()",
            "!animator.running");
        row("a clip outside the nodes", plain, "animator.clip = library.stray", "is(body.a, 3)");
        row("a leaf's clip outside the nodes", sceneWith(Blended), "leaf.clip = library.stray",
            "is(body.a, 3)");
        row("the channels of a Clip outside the nodes",
            sceneWith(Plain, "AnimationClip { id: relay; channels: library.kept.channels }"),
            "animator.clip = relay", "is(body.a, 4)");
        row("a Clip", plain, "animator.clip = library.kept",
            "is(body.a, 4) && animator.clip === library.kept");
        row("a Clip in a leaf", sceneWith(Blended), "leaf.clip = library.kept", "is(body.a, 4)");
        row("an animator on two entities", plain, "other.components = [animator]", "is(body.a, 1)",
            "several entities share");
        row("a mapper on two animators",
            sceneWith(
                Plain,
                "Entity { property real a; components: ClipAnimator { id: second; clip: clipA } }"),
            "second.channelMapper = mapper", "is(body.a, 1)", "several entities share");
    }
    void aChangeTakesEffect()
    {
        QFETCH(QString, source);
        QFETCH(QString, change);
        QFETCH(QString, outcome);
        QFETCH(QString, warning);
        WarningLog log;
        QmlScene scene(source);
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        scene.run("animator.start()");
        stage.step(4);
        VERIFY_NEAR(scene.run("body.a").toDouble(), 1, 1e-6);

        scene.run(change);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        stage.step(5);
        QVERIFY2(scene.run(outcome).toBool(),
                 qPrintable(scene.run("[body.a, body.b, other.a].join()").toString()));
        const QStringList warnings = log.take();
        QVERIFY2(warnings.size() == (warning.isEmpty() ? 0 : 1), qPrintable(warnings.join('\n')));
        VERIFY_CONTAINS(warnings.value(0), warning);
    }

    void aClipOutsideTheNodesPlaysFromTheStart()
    {
        WarningLog log;
        QmlScene scene(sceneWith(QString(Plain).replace("clipA", "library.stray")));
        Stage stage(scene.root());
        scene.run("animator.start()");
        stage.step();
        VERIFY_NEAR(scene.run("body.a").toDouble(), 3, 1e-6);
        QCOMPARE(log.take(), QStringList());
    }
};

CLIPKIT_TEST(RewiringTest)
#include "rewiring_test.moc"
