#include "model/fixtures.h"
#include "support/handdriver.h"
#include "support/stage.h"
#include <ClipKit/ModelEntity>

#include <Qt3DCore/QTransform>
#include <QtCore/QJsonArray>

using namespace ClipKit;
using namespace Testing;

/// A ModelEntity without a renderer.
class EntityTest : public QObject
{
    Q_OBJECT

    static QVector3D handIn(const QString &animation, double time)
    {
        const AnimationClip clip = *readClipFile(PipPath)->clipNamed(animation);
        return worldOf(*poseAt(clip, clip.rig(), time), clip.rig().indexOf("hand.r")).translation();
    }
    static QVector3D handOf(QmlScene &scene)
    {
        return scene.run("positionOf('hand.r')").value<QVector3D>();
    }
    static constexpr QVector3D HandAtRest{-0.6F, 1.06F, 0};

private slots:
    void init() { QTest::failOnWarning(QRegularExpression(".")); }

    void nodesAndVerticesAreWhereTheReferenceHasThem_data() { addModelsWithPoses(); }
    void nodesAndVerticesAreWhereTheReferenceHasThem()
    {
        QFETCH(QString, path);
        WarningLog log;
        QmlScene scene(sceneOf("ModelEntity { id: model; source: " + urlOf(path)
                               + "; ClipPlayer { id: player; target: model } }"));
        auto *entity = qobject_cast<ModelEntity *>(scene.root());
        QVERIFY2(entity, qPrintable(scene.errors()));
        QCOMPARE(entity->status(), ModelEntity::Ready);
        const QJsonValue expected = posesOf(path);
        QCOMPARE(entity->nodeNames(), expected["nodes"].toVariant().toStringList());
        double worst = 0;
        for (const QJsonValue pose : expected["poses"].toArray()) {
            scene.run(QString("player.clip = clip(%1); player.seek(%2)")
                          .arg(pose["animation"].toInt())
                          .arg(pose["time"].toDouble(), 0, 'g', 12));
            const auto compare = [&](QVector3D found, const QJsonValue &wanted) {
                worst =
                    std::max<double>(worst, found.distanceToPoint(vectorOf(wanted)) / sizeOf(pose));
            };
            for (int node = 0; node < entity->nodeNames().size(); ++node)
                compare(entity->positionOf(node), pose["positions"][node]);
            if (pose["vertices"].isUndefined())
                continue;
            compare(entity->boundsMin(), pose["vertices"]["min"]);
            compare(entity->boundsMax(), pose["vertices"]["max"]);
            const QList<QVector3D> vertices = entity->model().verticesAt(entity->pose());
            QVector3D mean;
            for (const QVector3D vertex : vertices)
                mean += vertex / float(vertices.size());
            compare(mean, pose["vertices"]["mean"]);
        }
        VERIFY_NEAR(worst, 0, 1e-4);
        if (qEnvironmentVariableIsSet("CLIPKIT_PICTURES"))
            std::printf("%s is off by %.1e of its size\n", QTest::currentDataTag(), worst);
        for (const QString &warning : log.take())
            QVERIFY2(warning.contains("a texture is not shown") || warning.contains("ignored"),
                     qPrintable(warning));
    }

    void anAnimationLoopsAndFadesToTheNextAndToRest()
    {
        HandDriver driver;
        QmlScene scene(sceneOf("ModelEntity { animation: 'Walk'; source: PIP }"));
        QCOMPARE(scene.run("animationNames.join()"), "Idle,Walk,Run,Wave,WalkForward");
        VERIFY_CLOSE(handOf(scene), handIn("Walk", 0), 1e-3);
        driver.step(0);
        driver.step(2250);
        const QVector3D walking = handOf(scene);
        VERIFY_CLOSE(walking, handIn("Walk", 0.25), 1e-3);

        scene.run("animation = 3");
        VERIFY_CLOSE(handOf(scene), walking, 1e-3);
        driver.step(100);
        QVERIFY(handOf(scene).distanceToPoint(walking) > 0.2);
        QVERIFY(handOf(scene).distanceToPoint(handIn("Wave", 0.1)) > 0.2);
        driver.step(200);
        VERIFY_CLOSE(handOf(scene), handIn("Wave", 0.3), 1e-3);

        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("scene.qml:2.*\"Wafe\".*\"Wave\""));
        scene.run("animation = 'Wafe'");
        driver.step(100);
        VERIFY_CLOSE(handOf(scene), handIn("Wave", 0.4), 1e-3);
        scene.run("animation = ''");
        driver.step(300);
        VERIFY_CLOSE(handOf(scene), HandAtRest, 1e-5);

        // From then on the pose is left to others.
        auto *entity = qobject_cast<ModelEntity *>(scene.root());
        entity->setPose(*poseAt(readClipFile(PipPath)->clips[2], entity->model().rig(), 0));
        driver.step(100);
        VERIFY_CLOSE(handOf(scene), handIn("Run", 0), 1e-5);
        scene.run("animation = 'Walk'");
        driver.step(0);
        driver.step(1500);
        VERIFY_CLOSE(handOf(scene), handIn("Walk", 0.5), 1e-3);
    }

    void aClipMayBeAskedForBeforeLoading_data()
    {
        QTest::addColumn<bool>("asynchronous");
        QTest::newRow("at once") << false;
        QTest::newRow("asynchronous") << true;
    }
    void aClipMayBeAskedForBeforeLoading()
    {
        QFETCH(bool, asynchronous);
        QmlScene scene(sceneOf(QString(R"(ModelEntity {
            id: model; source: PIP; asynchronous: %1
            property var lengthWhenReady
            onStatusChanged: if (status === ModelEntity.Ready) lengthWhenReady = clip("Wave").length
            ClipPlayer { id: player; target: model; clip: model.clip("Wave"); running: true; loops: -1 }
        })")
                                   .arg(asynchronous ? "true" : "false")));
        QCOMPARE(scene.run("status").toInt(),
                 asynchronous ? ModelEntity::Loading : ModelEntity::Ready);
        QTRY_VERIFY(handOf(scene).y() > 1.3);
        VERIFY_NEAR(scene.run("lengthWhenReady").toDouble(), 1.2, 1e-6);
        QVERIFY(scene.run("gc(); player.running && player.clip === clip('Wave')").toBool());
    }

    void theLatestSourceWinsAndALoadMayOutliveItsEntity()
    {
        QmlScene scene(sceneOf("ModelEntity { asynchronous: true; source: 'missing.glb' }"));
        scene.run("source = " + urlOf(PipPath));
        QTRY_COMPARE(scene.run("status").toInt(), ModelEntity::Ready);
        scene.run("source = ''");
        QCOMPARE(scene.run("[status, nodeNames.length, animationNames.length].join()"), "0,0,0");
        scene.run("source = " + urlOf(PipPath));
    }

    void aBadFileKeepsTheLastGoodModel()
    {
        const QTemporaryDir folder;
        QFile cut(folder.filePath("cut.glb"));
        QVERIFY(cut.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        cut.write(readFile(PipPath).left(50'000));
        QmlScene scene(sceneOf("ModelEntity { source: PIP }"));
        const QList<std::pair<QString, QString>> cases{
            {urlOf(folder.filePath("none.glb")), "no such file"},
            {urlOf(cut.fileName()), "cut.glb"},
            {"'formats/data/wave.anim'", "holds no model"},
            {"'unknown:/a.glb'", "nothing is fetched"}};
        for (const auto &[url, cause] : cases) {
            QTest::ignoreMessage(QtWarningMsg, QRegularExpression("scene.qml:2.*" + cause));
            scene.run("source = " + url);
            QCOMPARE(scene.run("status").toInt(), ModelEntity::Error);
            VERIFY_CONTAINS(scene.run("errorString").toString(), cause);
            VERIFY_CLOSE(handOf(scene), HandAtRest, 1e-6);
            QCOMPARE(scene.run("clip('Walk').length"), 1);
        }
        scene.run("source = " + urlOf(PipPath));
        QVERIFY(scene.run("status === ModelEntity.Ready && errorString === ''").toBool());
    }

    void aWrongNodeIsToldOnce()
    {
        QmlScene scene(sceneOf("ModelEntity { source: PIP }"));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("\"hnad.l\".*\"hand.l\""));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("node 99: .* 24 nodes"));
        QCOMPARE(
            scene.run("positionOf('hnad.l'); rotationOf(99); rotationOf('hnad.l'); positionOf(99)"),
            QVector3D());
    }

    void morphTargetsGoByNameAndBoundsFollow()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: PIP
            property real top: boundsMax.y
            ClipPlayer {
                id: player; target: model
                Clip {
                    NumberChannel { node: "face"; name: "blendShape.Blink"; times: [0, 1]; values: [0, 100] }
                    NumberChannel { node: "root"; name: "y"; times: [0, 1]; values: [0, 2] }
                }
            }
        })"));
        VERIFY_NEAR(scene.run("top").toDouble(), 1.495, 1e-5);
        scene.run("player.seek(0.5)");
        const Pose &pose = qobject_cast<ModelEntity *>(scene.root())->pose();
        VERIFY_NEAR(pose.weights(pose.rig().indexOf("face"))[1], 0.5, 1e-5);
        QCoreApplication::processEvents();
        VERIFY_NEAR(scene.run("top").toDouble(), 2.495, 1e-5);
    }

    void aSocketFollowsItsNode()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: PIP; asynchronous: true
            ClipPlayer { id: player; target: model; clip: model.clip("Wave") }
            ModelSocket { id: socket; node: "hand.r"; components: SphereMesh {} }
        })"));
        const auto *transform =
            scene.object<Qt3DCore::QEntity>("socket")->componentsOfType<Qt3DCore::QTransform>()[0];
        QTRY_VERIFY(!transform->translation().isNull());
        // More often than a scene without a renderer is updated.
        for (int i = 1; i < 10; ++i) {
            scene.run(QString("player.seek(%1)").arg(i / 10.0));
            QCoreApplication::processEvents();
            VERIFY_CLOSE(transform->translation(), handIn("Wave", i / 10.0), 1e-3);
        }
        const QQuaternion turn = scene.run("rotationOf('hand.r')").value<QQuaternion>();
        VERIFY_CLOSE(transform->rotation() * QVector3D(1, 2, 3), turn * QVector3D(1, 2, 3), 1e-4);
        scene.run("socket.node = 0");
        QTRY_COMPARE(transform->translation(), QVector3D());
    }

    void constraintsActOnWhatIsShown()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            source: PIP; animation: "Idle"
            constraints: TwoBoneIK { id: reach; node: "hand.r"; goal: Qt.vector3d(-0.2, 1, 0.3) }
            ModelSocket { id: socket; node: "hand.r" }
        })"));
        VERIFY_CLOSE(handOf(scene), QVector3D(-0.2F, 1, 0.3F), 1e-4);
        scene.run("reach.goal.y = 1.2");
        VERIFY_CLOSE(handOf(scene), QVector3D(-0.2F, 1.2F, 0.3F), 1e-4);
        delete scene.object("reach");
        QVERIFY(handOf(scene).y() < 0.8);
    }

    void withoutARendererAFrameSoonPostsNothing()
    {
        struct CallCounter : QObject
        {
            bool eventFilter(QObject *, QEvent *event) override
            {
                count += event->type() == QEvent::MetaCall ? 1 : 0;
                return false;
            }
            int count = 0;
        } calls;
        HandDriver driver;
        QmlScene scene(sceneOf("Entity { ModelEntity { source: PIP; animation: 'WalkForward' } }"));
        Stage stage(scene.root());
        for (int i = 0; i < 10; ++i) {
            driver.step(16);
            stage.step(1);
        }
        qApp->installEventFilter(&calls);
        for (int i = 0; i < 20; ++i)
            driver.step(16);
        QCOMPARE(calls.count, 0);
        QVERIFY(scene.root()->findChild<ModelEntity *>()->positionOf("root").z() > 0.3);
    }

    void itIsTheTargetOfAnAnimatorInIt()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: PIP; asynchronous: true
            components: ClipAnimator {
                normalizedTime: 0.25
                clip: AnimationClip { source: PIP; animationName: "Wave" }
            }
        })"));
        Stage stage(scene.root());
        QTRY_VERIFY((stage.step(), handOf(scene).distanceToPoint(handIn("Wave", 0.3)) < 1e-3));
        const Pose &pose = qobject_cast<ModelEntity *>(scene.root())->pose();
        QCOMPARE(pose.weights(pose.rig().indexOf("face"))[0], 1);
    }

    void whatTheNextAnimationLacksGoesToRest()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QString path = sharedPath("data/characters/RobotExpressive.glb");
        HandDriver driver;
        QmlScene scene(sceneOf("ModelEntity { animation: 'Running'; source: " + urlOf(path) + "}"));
        driver.step(0);
        driver.step(300);
        scene.run("animation = 'Idle'");
        driver.step(500);
        const AnimationClip idle = *readClipFile(path)->clipNamed("Idle");
        const Pose wanted = *poseAt(idle, idle.rig(), 0.5);
        const auto *entity = qobject_cast<ModelEntity *>(scene.root());
        for (int node = 0; node < idle.rig().nodeCount(); ++node)
            VERIFY_CLOSE(entity->positionOf(node), worldOf(wanted, node).translation(), 1e-3);
    }

    void aHandlerMayDeleteTheEntity()
    {
        for (const auto signal : {&ModelEntity::nodeNamesChanged, &ModelEntity::statusChanged,
                                  &ModelEntity::poseChanged}) {
            QmlScene scene(sceneOf("ModelEntity { animation: 'Run'; ModelSocket { node: 1 } }"));
            auto *entity = qobject_cast<ModelEntity *>(scene.root());
            connect(entity, signal, [entity] { delete entity; });
            entity->setProperty("source", QUrl::fromLocalFile(PipPath));
            QTRY_VERIFY(!scene.root());
        }
    }
};

CLIPKIT_TEST(EntityTest)
#include "entity_test.moc"
