#include "model/fixtures.h"
#include "support/handdriver.h"

#include <ClipKit/ModelPart>

#include <QtCore/QRegularExpression>

using namespace ClipKit;
using namespace Testing;

/// All of a model and a crowd but the drawing, from QML, on each scene graph.
class PartsTest : public QObject
{
    Q_OBJECT

    static QVector3D vector(QmlScene &scene, const QString &script)
    {
        QCoreApplication::processEvents();
        return scene.run(script).value<QVector3D>();
    }

    /// A triangle with two morph targets, and these `extensions`.
    QString avatarWith(const QByteArray &extensions)
    {
        QFile file(m_folder.filePath(QString("avatar%1.gltf").arg(++m_avatarCount)));
        if (file.open(QIODevice::WriteOnly)) {
            file.write(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
                "nodes": [{"name": "Root", "children": [1]}, {"name": "Face", "mesh": 0}],
                "materials": [{"name": "Skin"}],
                "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
                                            "targets": [{"POSITION": 0}, {"POSITION": 0}]}]}],
                "extensions": )"
                       + extensions + "}");
        }
        return urlOf(file.fileName());
    }

    QTemporaryDir m_folder;
    int m_avatarCount = 0;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isQuick3D");
#ifdef CLIPKIT_HAS_QT3D
        QTest::newRow("qt3d") << false;
#endif
#ifdef CLIPKIT_HAS_QUICK3D
        QTest::newRow("quick3d") << true;
#endif
    }
    void init()
    {
        QFETCH_GLOBAL(bool, isQuick3D);
        usesQuick3D = isQuick3D;
        QTest::failOnWarning(QRegularExpression("."));
    }
    void cleanup() { usesQuick3D = false; }

    void aSourceIsRelativeAndMayFail()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: "../examples/models/car.glb"; asynchronous: true
            property bool isReady: status === ModelEntity.Ready
            ClipPlayer { id: player; target: model; clip: model.clip("Explode"); progress: 1 }
        })"));
        QCOMPARE(scene.run("status").toInt(), ModelSource::Loading);
        QTRY_VERIFY(scene.run("isReady").toBool());
        QCOMPARE(scene.run("animationNames.join()"), "DoorL,DoorR,Hood,Explode");
        QVERIFY(
            scene.run("materialNames.includes('Paint') && nodeNames.includes('Hood')").toBool());
        QTRY_VERIFY(vector(scene, "positionOf('WheelFL')").x() > 1.5);
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("scene.qml:2.*no such file"));
        scene.run("source = 'none.glb'");
        QTRY_COMPARE(scene.run("status").toInt(), ModelSource::Error);
        VERIFY_CONTAINS(scene.run("errorString").toString(), "no such file");
    }

    void cppHasWhatQmlHas()
    {
        HandDriver driver;
        QmlScene scene(sceneOf("ModelEntity {}"));
        ModelInstance *model = ModelInstance::of(scene.root());
        model->setSource(QUrl::fromLocalFile(PipPath));
        QCOMPARE(model->status(), ModelSource::Ready);
        model->setAnimation("Wave");
        driver.step(0);
        driver.step(300);
        ModelPart hand(scene.root());
        hand.setNode("hand.r");
        const Pose wanted = *poseAt(*model->clip("Wave"), model->model().rig(), 0.3);
        VERIFY_CLOSE(hand.position(), worldOf(wanted, wanted.rig().indexOf("hand.r")).translation(),
                     1e-3);
    }

    void aPartTakesThePlaceOfTheRest()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: CAR
            property real angle: -90
            property vector3d followed: handle.position
            ModelPart { id: door; node: "DoorL"; eulerRotation.y: model.angle; translation.y: 2 }
            ModelPart { id: handle; node: "HandleL" }
        })"));
        // The hinge is at (0.85, 0.35, 0.8), and the handle at (0.05, 0.45, -1.1) from that.
        VERIFY_CLOSE(vector(scene, "followed"), QVector3D(1.95F, 2.45F, 0.85F), 1e-5);
        scene.run("angle = 0; door.translation = undefined");
        VERIFY_CLOSE(vector(scene, "followed"), QVector3D(0.9F, 0.8F, -0.3F), 1e-5);
        scene.run("door.scale.z = 2; door.visible = false");
        VERIFY_CLOSE(vector(scene, "followed"), QVector3D(0.9F, 0.8F, -1.4F), 1e-5);
        const ModelInstance *model = ModelInstance::of(scene.root());
        const int door = model->model().rig().indexOf("DoorL");
        QVERIFY(!model->isNodeVisible(door));

        // It outlasts a new load, and leaves nothing behind.
        scene.run("source = ''; source = " + urlOf(CarPath));
        VERIFY_CLOSE(vector(scene, "followed"), QVector3D(0.9F, 0.8F, -1.4F), 1e-5);
        delete scene.object("door");
        VERIFY_CLOSE(vector(scene, "followed"), QVector3D(0.9F, 0.8F, -0.3F), 1e-5);
        QVERIFY(model->isNodeVisible(door));
    }

    void aPlayerWinsOverAPartWhichIsWhereItGoesBackTo()
    {
        HandDriver driver;
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: CAR
            ModelPart { id: hood; node: "Hood"; translation.y: 5 }
            ClipPlayer { id: player; target: model; clip: model.clip("Explode"); running: true; paused: true }
        })"));
        VERIFY_NEAR(vector(scene, "hood.position").y(), 0.9, 1e-5);
        scene.run("hood.translation.y = 6");
        VERIFY_NEAR(vector(scene, "hood.position").y(), 0.9, 1e-5);
        scene.run("player.clip = model.clip('DoorL'); player.advance(0.1)");
        VERIFY_NEAR(vector(scene, "hood.position").y(), 6, 1e-5);
    }

    void aScenePositionFollowsThePoseAndAllAbove()
    {
        QmlScene scene(sceneOf(R"(Entity {
            id: top
            HELPERS
            property vector3d followed: handle.scenePosition
            Component.onCompleted: put(top, Qt.vector3d(0, 0, 0), Qt.quaternion(1, 0, 0, 0), Qt.vector3d(1, 1, 1))
            ModelEntity {
                id: model; source: CAR
                ModelPart { id: handle; node: "HandleL" }
                ClipPlayer { id: player; target: model; clip: model.clip("DoorL") }
            }
        })"));
        VERIFY_CLOSE(vector(scene, "followed"), QVector3D(0.9F, 0.8F, -0.3F), 1e-5);
        scene.run(
            "put(top, Qt.vector3d(10, 0, 0), Qt.quaternion(0, 0, 1, 0), Qt.vector3d(2, 2, 2))");
        VERIFY_CLOSE(vector(scene, "followed"), QVector3D(8.2F, 1.6F, 0.6F), 1e-5);
        scene.run("player.progress = 1");
        QVERIFY(vector(scene, "followed").x() < 7);
    }

    void aFilesCameraCanDriveTheScenes()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: CAR
            property real angle: lens.fieldOfView
            ModelPart { id: lens; node: "Camera" }
            ModelSocket { id: socket; node: "Camera" }
            ClipPlayer { id: player; target: model; Clip {
                NumberChannel { name: "/cameras/0/perspective/yfov"; times: [0]; values: [Math.PI / 2] }
                Vector3DChannel { node: "Camera"; name: "Location"; times: [0]; values: [Qt.vector3d(1, 2, 3)] }
            } }
        })"));
        QTRY_COMPARE(qRound(scene.run("angle").toDouble()), 40);
        scene.run("player.seek(0)");
        QCOMPARE(
            vector(scene, usesQuick3D ? "socket.position" : "socket.components[0].translation"),
            QVector3D(1, 2, 3));
        VERIFY_NEAR(scene.run("angle").toDouble(), 90, 1e-4);
    }

    void anUnknownNameIsToldOnceWithTheNearest()
    {
        QTest::ignoreMessage(QtWarningMsg,
                             QRegularExpression("scene.qml:3.*\"hnad.l\".*\"hand.l\""));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("scene.qml:4.*\"Smlie\".*\"Smile\""));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("scene.qml:5.*\"Pain\".*\"Paint\""));
        QmlScene scene(sceneOf(R"(Entity {
            ModelEntity { source: PIP; ModelPart { id: part; node: "hnad.l"; translation.x: 1 }
                          ModelExpression { id: face; name: "Smlie"; weight: 1 } }
            ModelEntity { source: CAR; ModelMaterial { id: paint; name: "Pain"; opacity: 0.5 } }
        })"));
        QCOMPARE(
            vector(scene, "part.translation.x = face.weight = paint.opacity = 0.2; part.position"),
            QVector3D());
    }

    void anExpressionIsEveryMorphTargetOfItsName()
    {
        QmlScene scene(sceneOf(R"(ModelEntity {
            id: model; source: PIP
            ModelExpression { id: smile; name: "Smile"; weight: 0.25 }
            ClipPlayer { id: player; target: model
                         Clip { NumberChannel { name: "Blink"; times: [0]; values: [0.75] } } }
        })"));
        QCOMPARE(scene.run("player.seek(0); expressionNames.join()"), "Smile,Blink");
        const ModelInstance *model = ModelInstance::of(scene.root());
        const int face = model->model().rig().indexOf("face");
        QCOMPARE(model->pose().weights(face)[0], 0.25F);
        QCOMPARE(model->pose().weights(face)[1], 0.75F);
        delete scene.object("smile");
        QCOMPARE(model->pose().weights(face)[0], 0.0F);
    }

    void expressionsFollowVrmsRules()
    {
        QmlScene scene(sceneOf("ModelEntity { source: " + avatarWith(R"({"VRMC_vrm": {
            "humanoid": {"humanBones": {"head": {"node": 1}}},
            "expressions": {"preset": {
                "happy": {"overrideBlink": "blend",
                          "morphTargetBinds": [{"node": 1, "index": 0, "weight": 0.5}, {"node": 9, "index": 0}]},
                "aa": {"isBinary": true, "morphTargetBinds": [{"node": 1, "index": 0, "weight": 0.1}]},
                "blink": {"morphTargetBinds": [{"node": 1, "index": 1, "weight": 1}]}}}}})")
                               + R"(
            ModelExpression { id: happy; name: "happy"; weight: 0.25 }
            ModelExpression { id: aa; name: "aa"; weight: 0.4 }
            ModelExpression { name: "blink"; weight: 2 }
            ModelPart { node: "head"; translation.y: 3 }
        })"));
        const ModelInstance *model = ModelInstance::of(scene.root());
        QCOMPARE(model->pose().weights(1)[0], 0.125F);
        QCOMPARE(model->pose().weights(1)[1], 0.75F);
        QCOMPARE(scene.run("aa.weight = 0.6; positionOf('Face').y"), 3);
        QCOMPARE(model->pose().weights(1)[0], 0.225F);

        scene.run("source = " + avatarWith(R"({"VRM": {
            "humanoid": {"humanBones": [{"bone": "head", "node": 1}]},
            "blendShapeMaster": {"blendShapeGroups": [
                {"name": "Joy", "presetName": "joy", "binds": [{"mesh": 0, "index": 1, "weight": 80}]},
                {"presetName": "a"}, {"presetName": "blink"}, {"name": "Smug", "presetName": "unknown"}]}}})"));
        QCOMPARE(scene.run("expressionNames.join()"), "happy,aa,blink,Smug");
        QCOMPARE(model->pose().weights(1)[1], 0.2F);
    }

    void aRowWithoutAScaleHasItsSize()
    {
        QmlScene scene(sceneOf("Crowd { source: PIP; model: ListModel { id: rows } }"));
        scene.run("rows.append([{ scale: 2 }, { clipIndex: 0 }])");
        VERIFY_NEAR(scene.run("positionOf(0, 'hips').y").toDouble(), 1.48, 1e-5);
        VERIFY_NEAR(scene.run("positionOf(1, 'hips').y").toDouble(), 0.74, 1e-5);
        QCOMPARE(scene.run("rows.setProperty(0, 'scale', 0); positionOf(0, 'hips').y"), 0);
    }

    void aCrowdIsExactAfterThirtyDays()
    {
        QmlScene scene(
            sceneOf("Crowd { source: PIP; clips: clip('Wave'); count: 1; paused: true }"));
        // The clip is 1.2 s long, which no float is.
        const QVector3D start = vector(scene, "advance(0.3); positionOf(0, 'hand.r')");
        VERIFY_CLOSE(vector(scene, "advance(30 * 86400); positionOf(0, 'hand.r')"), start, 1e-4);
        VERIFY_CLOSE(
            vector(scene,
                   "for (let i = 0; i < 72000; ++i) advance(1 / 60); positionOf(0, 'hand.r')"),
            start, 1e-4);
    }
};

CLIPKIT_TEST(PartsTest)
#include "parts_test.moc"
