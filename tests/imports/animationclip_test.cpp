#include "support/qmlscene.h"
#include "support/stage.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipData>

#include <Qt3DAnimation/QAnimationClip>
#include <Qt3DCore/QTransform>

using namespace ClipKit;
using namespace Testing;

class AnimationClipTest : public QObject
{
    Q_OBJECT

    static QString sceneWith(const QString &clip,
                             const QString &mapper = "AutoChannelMapper { target: body }")
    {
        return QString(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity { components: [
                Transform { id: body },
                ClipAnimator { id: animator; clip: %2
                               channelMapper: %1 }
            ] })")
            .arg(mapper, clip);
    }

    static Qt3DAnimation::QAnimationClipData dataOf(const QString &channel)
    {
        QmlScene scene("import ClipKit.Qt3D; AnimationClip {" + channel + "}");
        const auto *node = qobject_cast<Qt3DAnimation::QAnimationClip *>(scene.root());
        return node ? node->property("clipData").value<Qt3DAnimation::QAnimationClipData>()
                    : Qt3DAnimation::QAnimationClipData();
    }

    static constexpr const char *Slide =
        R"(AnimationClip { Vector3DChannel { name: "Location"; times: [0, 0.1]; values: [0, 0, 0, 5, 0, 0] } })";

private slots:
    void theProposalsListingsLoadUnchangedAndPlay()
    {
        SKIP_WITHOUT_SHARED_DATA();
        WarningLog log;
        const QRegularExpression listing("^AnimationClip \\{.*?^\\}",
                                         QRegularExpression::MultilineOption
                                             | QRegularExpression::DotMatchesEverythingOption);
        int count = 0;
        for (const auto &match :
             listing.globalMatch(QString(readFile(sharedPath("reference/qt3d-clip-api.txt"))))) {
            QmlScene scene(sceneWith(match.captured()));
            QVERIFY2(scene.root(), qPrintable(scene.errors()));
            Stage stage(scene.root());
            auto *animator = scene.object<Qt3DAnimation::QClipAnimator>("animator");
            const auto *body = scene.object<Qt3DCore::QTransform>("body");

            // A quarter of the way along the Bezier, which has handles of 1 s or automatic ones.
            const double reach =
                match.captured().contains("Handle: ") || match.captured().contains("HandleTime")
                ? 1 / 2.45
                : 1.0 / 3;
            stage.seek(animator, float((27 * reach + 9 * (1 - reach) + 1) / 64));
            VERIFY_NEAR(body->translation().x(), 5 * 10.0 / 64, 5e-4);
            QCOMPARE(scene.run("animator.clip.duration").toFloat(), 2.45F);
            stage.seek(animator, 0.97F);
            animator->start();
            for (int frame = 0; frame < 600 && animator->isRunning(); ++frame)
                stage.step(1);
            VERIFY_NEAR(body->translation().distanceToPoint({5, 0, 0}), 0, 5e-4);
            ++count;
        }
        QCOMPARE(count, 4);
        QCOMPARE(log.take(), QStringList());
    }

    void thinTypedAndCppGiveEqualData()
    {
        const auto cpp = toClipData({Vector2DChannel("a")
                                         .key(0, {0, 1})
                                         .key(0.4, {1, 2}, QEasingCurve::OutBounce)
                                         .key(1.2, {2, 0.1F})});
        VERIFY_OK(cpp);
        QVERIFY(*cpp == dataOf(R"(Vector2DChannel { name: "a"
            Vector2DKeyFrame { time: 0; value: Qt.vector2d(0, 1) }
            Vector2DKeyFrame { time: 0.4; value: Qt.vector2d(1, 2); easing.type: Easing.OutBounce }
            Vector2DKeyFrame { time: 1.2; value: Qt.vector2d(2, 0.1) } })"));
        QVERIFY(*cpp == dataOf(R"(Channel { name: "a"
            ChannelComponent { name: "y"
                KeyFrame { coords: Qt.vector2d(0, 1) }
                KeyFrame { coords: Qt.vector2d(0.4, 2); easing.type: Easing.OutBounce }
                KeyFrame { coords: Qt.vector2d(1.2, 0.1) } }
            ChannelComponent { name: "x"
                KeyFrame { coords: Qt.vector2d(0, 0) }
                KeyFrame { coords: Qt.vector2d(0.4, 1); easing.type: Easing.OutBounce }
                KeyFrame { coords: Qt.vector2d(1.2, 2) } } })"));
    }

    void anyMapperFindsTheBody_data()
    {
        QTest::addColumn<QString>("mapper");
        QTest::newRow("stock")
            << R"(ChannelMapper { mappings: ChannelMapping { channelName: "Location"; target: body; property: "translation" } })";
        QTest::newRow("the animator's entity") << "AutoChannelMapper {}";
        QTest::newRow("explicit clip") << "AutoChannelMapper { clip: animator.clip; target: body }";
    }
    void anyMapperFindsTheBody()
    {
        QFETCH(QString, mapper);
        WarningLog log;
        QmlScene scene(sceneWith(Slide, mapper));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.seek(scene.object<Qt3DAnimation::QClipAnimator>("animator"), 1);
        VERIFY_NEAR(scene.run("body.translation.x").toDouble(), 5, 1e-5);
        QCOMPARE(log.take(), QStringList());
    }

    void aChannelsOwnTargetWinsAndAMapperMayStandApart()
    {
        WarningLog log;
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                property QtObject other: QtObject { property int score }
                AutoChannelMapper { id: mapper }
                AnimationClip { id: scoring; NumberChannel { target: other; property: "score"; times: [0, 1]; values: [0, 10] } }
                ClipAnimator { id: animator; clip: scoring; channelMapper: mapper }
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.seek(scene.object<Qt3DAnimation::QClipAnimator>("animator"), 0.5);
        QCOMPARE(scene.run("other.score"), 5);
        QCOMPARE(log.take(), QStringList());
    }

    void itemsThatARepeaterMakesAreFoundByName()
    {
        QmlScene scene(R"(import QtQuick; import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                property Item row: Item { Repeater { id: repeater; model: 2; Item { objectName: "item" + index } } }
                ClipAnimator {
                    clip: AnimationClip { NumberChannel { name: "x"; node: "item1"; times: [1]; values: [7] } }
                    channelMapper: AutoChannelMapper { target: row }
                }
            })");
        Stage stage(scene.root());
        stage.step(4);
        QCOMPARE(scene.run("repeater.itemAt(1).x").toDouble(), 7);
    }

    void blendNodesTakeTheClipAndShowItsEdits()
    {
        WarningLog log;
        QmlScene scene(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity { components: [
                Transform { id: body },
                BlendedClipAnimator {
                    id: animator
                    channelMapper: AutoChannelMapper {}
                    blendTree: LerpClipBlend {
                        blendFactor: 0.25
                        startClip: ClipBlendValue { clip: AnimationClip { NumberChannel { name: "scale"; times: [1]; values: [4] } } }
                        endClip: ClipBlendValue { clip: AnimationClip { NumberChannel { id: big; name: "scale"; times: [1]; values: [8] } } }
                    }
                }
            ] })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        stage.step(1); // for its clips to load
        stage.seek(scene.object<Qt3DAnimation::QAbstractClipAnimator>("animator"), 0.5);
        QCOMPARE(scene.run("body.scale").toDouble(), 5);
        for (const int value : {12, 16}) {
            scene.run(QString("big.values = [%1]").arg(value));
            stage.step(6);
            QCOMPARE(scene.run("body.scale").toDouble(), 3 + value / 4);
        }
        QCOMPARE(log.take(), QStringList());
    }

    void aMistypedChannelWarnsOnceHoweverOftenItIsEdited()
    {
        WarningLog log;
        QmlScene scene(sceneWith(
            R"(AnimationClip { Vector3DChannel { name: "Locaton"; Vector3DKeyFrame { id: key; time: 1 } } })"));
        Stage stage(scene.root());
        scene.run("animator.start(); key.time = 2");
        stage.step(4);
        const QStringList warnings = log.take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], "scene.qml:5");
        VERIFY_CONTAINS(warnings[0], "did you mean \"Location\"?");
    }

    void aSceneWhoseClipGoesFirstIsDeletedQuietly()
    {
        WarningLog log;
        QmlScene scene(QString(R"(import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                AnimationClip { id: first; NumberChannel { name: "scale"; times: [1]; values: [2] } }
                Entity { components: [Transform {}, ClipAnimator { clip: first; channelMapper: AutoChannelMapper {} }] }
            })"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        delete scene.root();
        QCoreApplication::processEvents();
        QCOMPARE(log.take(), QStringList());
    }

    void aClipThatWasNeverGoodPlaysNothing()
    {
        WarningLog log;
        QmlScene scene(
            sceneWith(R"(AnimationClip { Channel { name: "Location"; ChannelComponent {} } })"));
        Stage stage(scene.root());
        scene.run("animator.start()");
        stage.step(5);
        QVERIFY(scene.run("animator.clip.status === AnimationClip.Error").toBool());
        QCOMPARE(scene.run("animator.normalizedTime").toDouble(), 1);
        QCOMPARE(log.take().size(), 1);
    }

    void theWrongImportOrderIsExplained()
    {
        WarningLog log;
        const QmlScene scene(QString("import ClipKit.Qt3D; import Qt3D.Animation\n") + Slide);
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        VERIFY_CONTAINS(log.take().join('\n'), "Import ClipKit.Qt3D after Qt3D.Animation");
    }

    void aSceneWithoutAnEngineIsReportedOnce()
    {
        WarningLog log;
        QmlScene scene(R"(import Qt3D.Core
        import ClipKit.Qt3D
        Entity {
            id: root
            component Slide: ClipAnimator {
                clip: AnimationClip { NumberChannel { name: "Scale"; times: [0, 9]; values: [1, 2] } }
                channelMapper: AutoChannelMapper {}
                Component.onCompleted: start()
            }
            components: [Transform {}, Slide {}, Slide {}]
        })");
        QStringList warnings;
        QVERIFY(QTest::qWaitFor([&] { return !(warnings += log.take()).isEmpty(); }, 30'000));
        QTest::qWait(200);
        warnings += log.take();
        QCOMPARE(warnings.size(), 1);
        VERIFY_CONTAINS(warnings[0], "no animation aspect is playing it");
    }
};

CLIPKIT_TEST(AnimationClipTest)
#include "animationclip_test.moc"
