#include "support/qmlscene.h"
#include "support/stage.h"
#include "support/testing.h"

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DAnimation/QBlendedClipAnimator>
#include <Qt3DAnimation/QCallbackMapping>
#include <Qt3DAnimation/QChannelMapper>
#include <Qt3DCore/QAbstractAspect>
#include <QtCore/QElapsedTimer>
#include <QtQml/qqml.h>

using namespace Testing;

/// What people type first, on both kinds of animator.
class AnimatorsTest : public QObject
{
    Q_OBJECT

    /// `body.x` goes from 0 to 10 in `root.length` seconds, and `wraps` counts its jumps.
    static QString sceneWith(const QString &members, const QString &more = {})
    {
        QFETCH(QString, animator);
        return QString(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                id: root
                property real length: 0.4
                property var changes: []
                AnimationClip {
                    id: slide
                    NumberChannel { id: channel; name: "x"; times: [0, root.length]; values: [0, 10]; interpolation: KeyFrame.Linear }
                }
                Entity {
                    id: body
                    property real x: -1
                    property real last
                    property int wraps
                    onXChanged: { if (Math.abs(x - last) > 5) ++wraps; last = x }
                    components: %1
                }
                %2
            })")
            .arg(
                animator.arg("id: animator; onRunningChanged: root.changes.push(animator.running); "
                             + members),
                more);
    }

    static void addKinds()
    {
        QTest::addColumn<QString>("animator");
        QTest::newRow("plain") << "ClipAnimator { %1\n clip: slide }";
        QTest::newRow("blended") << R"(BlendedClipAnimator { %1
            blendTree: LerpClipBlend { startClip: ClipBlendValue { clip: slide } endClip: ClipBlendValue { clip: slide } } })";
    }

    static void runToTheEnd(QmlScene &scene, Stage &stage)
    {
        for (int frame = 0; frame < 600 && scene.run("animator.running").toBool(); ++frame)
            stage.step(1);
        QVERIFY(!scene.run("animator.running").toBool());
    }

    static double x(QmlScene &scene) { return scene.run("body.x").toDouble(); }

private slots:
    void init() { m_log.emplace(); }
    void cleanup()
    {
        QCOMPARE(m_log->take(), QStringList());
        m_log.reset();
    }

    void itRunsWithNoMapperAndStartsAgainWithAllItsLoops_data() { addKinds(); }
    void itRunsWithNoMapperAndStartsAgainWithAllItsLoops()
    {
        QmlScene scene(sceneWith("running: true; loops: 3"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        runToTheEnd(scene, stage);
        VERIFY_NEAR(x(scene), 10, 1e-5);
        QCOMPARE(scene.run("body.wraps"), 2);
        for (const int pause : {0, 6}) {
            stage.step(pause);
            scene.run("body.wraps = 0; changes = []; animator.start()");
            runToTheEnd(scene, stage);
            VERIFY_NEAR(x(scene), 10, 1e-5);
            QCOMPARE(scene.run("body.wraps"), 3);
            QCOMPARE(scene.run("changes.join()"), "true,false");
        }
    }

    void aNegativeRatePlaysFromTheEnd_data() { addKinds(); }
    void aNegativeRatePlaysFromTheEnd()
    {
        QmlScene scene(sceneWith("running: true; clock: Clock { playbackRate: -1 } loops: 2"));
        Stage stage(scene.root());
        runToTheEnd(scene, stage);
        VERIFY_NEAR(x(scene), 0, 1e-5);
        QCOMPARE(scene.run("body.wraps"), 2);

        scene.run("animator.loops = 1; animator.start(); animator.clock.playbackRate = 1");
        runToTheEnd(scene, stage);
        VERIFY_NEAR(x(scene), 10, 1e-5);
        scene.run("body.wraps = 0; animator.clock.playbackRate = -1; animator.start()");
        runToTheEnd(scene, stage);
        VERIFY_NEAR(x(scene), 0, 1e-5);
        QCOMPARE(scene.run("body.wraps"), 0);

        scene.run("changes = []; animator.loops = ClipAnimator.Infinite; animator.start()");
        for (int frame = 0; frame < 600 && scene.run("body.wraps").toInt() < 3; ++frame)
            stage.step(1);
        QCOMPARE(scene.run("body.wraps"), 3);
        QCOMPARE(scene.run("changes.join()"), "true");
    }

    void aDisabledOneHoldsStillAndWritesNothing_data() { addKinds(); }
    void aDisabledOneHoldsStillAndWritesNothing()
    {
        QmlScene scene(sceneWith("running: true"));
        scene.run("length = 1000");
        Stage stage(scene.root());
        stage.step(8);
        const double before = x(scene);
        QVERIFY(before > 0);
        const QVariant time = scene.run("animator.normalizedTime");
        scene.run("animator.enabled = false; body.x = -1");
        stage.step(8);
        scene.run("channel.name = 'last'; slide.valueAt('last', 0); channel.name = 'x'");
        stage.step(8);
        QCOMPARE(x(scene), -1);
        QCOMPARE(scene.run("animator.normalizedTime"), time);
        QVERIFY(scene.run("animator.running && !animator.enabled").toBool());

        QElapsedTimer sinceEnabled;
        sinceEnabled.start();
        scene.run("animator.enabled = true");
        stage.step(3);
        QVERIFY(x(scene) > before);
        QVERIFY(x(scene) < before + (sinceEnabled.elapsed() + 100) * 1e-5);
    }

    void aStoppedOneShowsEverySeekAfterLooping_data() { addKinds(); }
    void aStoppedOneShowsEverySeekAfterLooping()
    {
        QmlScene scene(sceneWith("running: true; loops: -1"));
        scene.run("length = 0.03");
        Stage stage(scene.root());
        stage.step(10);
        scene.run("animator.stop()");
        for (const double time : {0.5, 1.0, 0.0, 1.0, 0.25}) {
            scene.run(QString("animator.normalizedTime = %1").arg(time));
            stage.step(4);
            VERIFY_NEAR(x(scene), 10 * time, 1e-5);
            QCOMPARE(scene.run("animator.normalizedTime").toDouble(), time);
        }
    }

    void noLoopsEndAtOnce_data() { addKinds(); }
    void noLoopsEndAtOnce()
    {
        QmlScene scene(sceneWith("running: true; loops: 0"));
        Stage stage(scene.root());
        stage.step();
        QVERIFY(!scene.run("animator.running").toBool());
    }

    void aTargetThatComesLateIsFound_data() { addKinds(); }
    void aTargetThatComesLateIsFound()
    {
        QmlScene scene(sceneWith("normalizedTime: 0.5",
                                 "property Component limb: Entity { objectName: 'limb'; property "
                                 "real x }\nproperty Entity made"));
        scene.run("channel.node = 'limb'; slide.valueAt('x', 0, 'limb')");
        Stage stage(scene.root());
        stage.step();
        VERIFY_CONTAINS(m_log->take().join('\n'), "is not played");
        for (int round = 0; round < 2; ++round) {
            delete scene.object("made");
            scene.run("made = limb.createObject(body)");
            for (int frame = 0; frame < 600 && scene.run("Math.abs(made.x - 5) > 1e-5").toBool();
                 ++frame)
                stage.step(1);
            VERIFY_NEAR(scene.run("made.x").toDouble(), 5, 1e-5);
        }
        m_log->take();
    }

    void aMissingAspectIsRegistered_data() { addKinds(); }
    void aMissingAspectIsRegistered()
    {
        QmlScene scene(sceneWith("running: true"));
        Qt3DCore::QAspectEngine engine;
        engine.setRunMode(Qt3DCore::QAspectEngine::Manual);
        engine.setRootEntity(Qt3DCore::QEntityPtr(qobject_cast<Qt3DCore::QEntity *>(scene.root())));
        for (int frame = 0; frame < 600 && scene.run("animator.running").toBool(); ++frame) {
            QCoreApplication::processEvents();
            engine.processFrame();
        }
        VERIFY_NEAR(x(scene), 10, 1e-5);
        const auto aspects = engine.aspects();
        QCOMPARE(std::ranges::count_if(aspects,
                                       [](const QObject *aspect) {
                                           return aspect->inherits(
                                               "Qt3DAnimation::QAnimationAspect");
                                       }),
                 1);
    }

    void theStockSettersWorkToo_data() { addKinds(); }
    void theStockSettersWorkToo()
    {
        QmlScene scene(sceneWith(""));
        Stage stage(scene.root());
        auto *stock = scene.object<Qt3DAnimation::QAbstractClipAnimator>("animator");
        stage.step(5);
        stage.seek(stock, 0.5);
        VERIFY_NEAR(x(scene), 5, 1e-5);
        stock->setLoopCount(2);
        stock->start();
        QVERIFY(scene.run("animator.running && animator.loops === 2").toBool());
        runToTheEnd(scene, stage);
        QCOMPARE(scene.run("body.wraps"), 1);
    }

    void aSingletonClipPlaysAndOutlivesItsAnimator()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("Hop.qml"));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write("pragma Singleton\nimport ClipKit.Qt3D\n"
                   "AnimationClip { NumberChannel { name: 'scale'; times: [1]; values: [3] } }");
        qmlRegisterSingletonType(QUrl::fromLocalFile(file.fileName()), "Library", 1, 0, "Hop");
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D; import Library
            Entity {
                Entity { id: first; components: [Transform {}, ClipAnimator { clip: Hop }] }
                Entity { components: Transform { id: body } ClipAnimator { id: second } }
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.step();
        delete scene.object("first");
        scene.run("second.clip = Hop");
        stage.step(4);
        VERIFY_NEAR(scene.run("body.scale").toDouble(), 3, 1e-5);
    }

    void leavesThatMoveDifferentNodesByOneNameAreKeptApart()
    {
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                Entity { id: a; objectName: "a"; property real x; property color tint }
                Entity { id: b; objectName: "b"; property real x; property real scale: 1 }
                components: BlendedClipAnimator { blendTree: LerpClipBlend {
                    blendFactor: 0.5
                    startClip: ClipBlendValue { clip: AnimationClip {
                        NumberChannel { name: "x"; node: "a"; times: [1]; values: [4] }
                        ColorChannel { name: "tint"; node: "a"; times: [1]; values: ["white"] } } }
                    endClip: ClipBlendValue { clip: AnimationClip {
                        NumberChannel { name: "x"; node: "b"; times: [1]; values: [-6] }
                        NumberChannel { name: "scale"; node: "b"; times: [1]; values: [3] }
                        ColorChannel { name: "tint"; node: "a"; times: [1]; values: ["transparent"] } } }
                } }
            })");
        Stage stage(scene.root());
        stage.step(5);
        VERIFY_NEAR(scene.run("a.x").toDouble(), 2, 1e-5);
        VERIFY_NEAR(scene.run("b.x").toDouble(), -3, 1e-5);
        VERIFY_NEAR(scene.run("b.scale").toDouble(), 2, 1e-5);
        VERIFY_NEAR(scene.run("a.tint.a").toDouble(), 0.5, 1e-4);
    }

    void aMappingThatNeedsMoreNumbersIsLeftOut()
    {
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                Transform { id: body }
                ClipAnimator {
                    clip: AnimationClip { NumberChannel { name: "size"; times: [1]; values: [2] } }
                    channelMapper: ChannelMapper { mappings: [
                        ChannelMapping { channelName: "size"; target: body; property: "translation" },
                        ChannelMapping { channelName: "size"; target: body; property: "scale" },
                        SkeletonMapping {}
                    ] }
                }
            })");
        Stage stage(scene.root());
        stage.step(3);
        VERIFY_NEAR(scene.run("body.scale").toDouble(), 2, 1e-5);
        const QStringList warnings = m_log->take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], R"(property "translation" needs 3 numbers)");
    }

    void oneChannelFeedsManyMappings()
    {
        struct Listener : Qt3DAnimation::QAnimationCallback
        {
            void valueChanged(const QVariant &value) override { latest = value.toDouble(); }
            double latest = 0;
        } listener;
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                Transform { id: a } Transform { id: b }
                ClipAnimator {
                    clip: AnimationClip { NumberChannel { name: "size"; times: [1]; values: [2] } }
                    channelMapper: ChannelMapper { id: mapper; mappings: [
                        ChannelMapping { channelName: "size"; target: a; property: "scale" },
                        ChannelMapping { channelName: "size"; target: b; property: "rotationZ" }
                    ] }
                }
            })");
        Stage stage(scene.root());
        auto *mapping = new Qt3DAnimation::QCallbackMapping;
        mapping->setChannelName("size");
        mapping->setCallback(QMetaType::Float, &listener);
        scene.object<Qt3DAnimation::QChannelMapper>("mapper")->addMapping(mapping);
        stage.step(3);
        QCOMPARE(scene.run("[a.scale, b.rotationZ].join()"), "2,2");
        QCOMPARE(listener.latest, 2);
    }

    void editsAndBlendsShowInTheSameFrameAndNothingIsLowered()
    {
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                components: [Transform { id: body }, BlendedClipAnimator { id: animator; running: true; loops: -1
                    blendTree: LerpClipBlend { id: lerp; blendFactor: 0.25
                        startClip: ClipBlendValue { clip: AnimationClip { id: first
                            QuaternionChannel { name: "Rotation"; QuaternionKeyFrame { id: key; eulerAngles.x: 20 } } } }
                        endClip: ClipBlendValue { clip: AnimationClip {
                            QuaternionChannel { name: "Rotation"; times: [0]; values: [-0.866025, -0.5, 0, 0] } } } } }]
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        const auto angleAfter = [&](const QString &edit) {
            scene.run(edit);
            stage.step(1);
            return scene.run("body.rotationX").toDouble();
        };
        stage.step(3);
        VERIFY_NEAR(angleAfter(""), 30, 0.01);
        VERIFY_NEAR(angleAfter("lerp.blendFactor = 0.5"), 40, 0.01);
        VERIFY_NEAR(angleAfter("key.eulerAngles.x = 0"), 30, 0.01);
        const Qt3DAnimation::QAnimationClipData data =
            scene.object<Qt3DAnimation::QAnimationClip>("first")->clipData();
        QVERIFY(std::none_of(data.begin(), data.end(),
                             [](const auto &channel) { return channel.name() == u"Rotation"; }));
    }

    void itSharesItsTargetWithAPlayer_data() { addKinds(); }
    void itSharesItsTargetWithAPlayer()
    {
        QmlScene scene(sceneWith("running: true; loops: -1",
                                 R"(ClipPlayer { id: player; target: body; paused: true
            Clip { NumberChannel { name: "x"; times: [0, 1]; values: [-3, -3] } } })"));
        Stage stage(scene.root());
        stage.step(4);
        scene.run("player.start()");
        stage.step(4);
        QCOMPARE(x(scene), -3);
        scene.run("animator.stop(); animator.start()");
        stage.step(4);
        scene.run("player.advance(0.1)");
        QVERIFY(x(scene) > 0);
    }

    void stockAnimatorsStillPlayOurClipsMappersAndLeaves()
    {
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D; import Qt3D.Animation as Stock
            Entity {
                AnimationClip { id: two; NumberChannel { id: size; name: "scale"; times: [1]; values: [2] } }
                Entity { components: [Transform { id: a }, Stock.ClipAnimator { clip: two; channelMapper: AutoChannelMapper {} }] }
                Entity { components: [Transform { id: b }, Stock.BlendedClipAnimator { id: blended; channelMapper: AutoChannelMapper {} }] }
                ClipBlendValue { id: leaf; clip: two }
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.step(6);
        scene.run("blended.blendTree = leaf");
        stage.step(6);
        scene.run("size.values = [3]");
        stage.step(6);
        VERIFY_NEAR(scene.run("a.scale").toDouble(), 3, 1e-5);
        VERIFY_NEAR(scene.run("b.scale").toDouble(), 3, 1e-5);
        scene.run("blended.normalizedTime = 0.5; leaf.clip = null");
        stage.step(6);
    }

private:
    std::optional<WarningLog> m_log;
};

CLIPKIT_TEST(AnimatorsTest)
#include "animators_test.moc"
