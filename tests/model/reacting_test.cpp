#include "model/fixtures.h"
#include "support/accuracy.h"
#include "support/handdriver.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipPlayer>

#include <QtCore/QRegularExpression>

using namespace ClipKit;
using namespace Testing;

/// Constraints and VRM avatars from QML, on each scene graph.
class ReactingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    int m_avatarCount = 0;
    std::optional<WarningLog> m_log;

    static QVector3D vector(QmlScene &scene, const QString &script)
    {
        return scene.run(script).value<QVector3D>();
    }
    static QQuaternion turnOf(QmlScene &scene, const QString &node)
    {
        return scene.run("rotationOf('" + node + "')").value<QQuaternion>();
    }
    static QQuaternion about(QVector3D axis, double degrees)
    {
        return QQuaternion::fromAxisAndAngle(axis, float(degrees));
    }

    /// A head at a height of 1 with a face, eyes and hair, and three nodes that may follow it. In
    /// the JSON, single quotes stand for double ones.
    QString avatarWith(const QByteArray &extensions,
                       const std::array<QByteArray, 3> &constraints = {})
    {
        QByteArray json = R"({'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 6, 7, 8]}],
            'nodes': [{'name': 'Head', 'translation': [0, 1, 0], 'children': [1, 2, 3, 4]},
                      {'name': 'Face', 'mesh': 0}, {'name': 'EyeL'}, {'name': 'EyeR'},
                      {'name': 'Hair', 'translation': [0, 0, 0.1], 'children': [5]},
                      {'name': 'End', 'translation': [0, -0.5, 0]})";
        for (int i = 0; i < 3; ++i) {
            json += ", {'name': 'Follower" + QByteArray::number(i)
                + "', 'extensions': {'VRMC_node_constraint': {'constraint': {"
                + constraints[size_t(i)] + "}}}}";
        }
        json += R"(], 'accessors': [{'componentType': 5126, 'count': 3, 'type': 'VEC3'}],
            'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 0}, {'POSITION': 0}]}]}],
            'extensions': {)"
            + extensions + "}}";
        QFile file(m_folder.filePath(QString("avatar%1.gltf").arg(++m_avatarCount)));
        if (file.open(QIODevice::WriteOnly))
            file.write(json.replace('\'', '"'));
        return urlOf(file.fileName());
    }
    static QByteArray vrm1With(const QByteArray &rest)
    {
        return "'VRMC_vrm': {'humanoid': {'humanBones': {'head': {'node': 0}, 'leftEye': {'node': "
               "2}, 'rightEye': {'node': 3}}}, "
            + rest + "}";
    }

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
        m_log.emplace();
    }
    void cleanup()
    {
        usesQuick3D = false;
        const QStringList warnings = m_log->take();
        m_log.reset();
        QCOMPARE(warnings.join('\n'), "");
    }

    void aFilesSpringsHangAndKeepOutOfColliders_data()
    {
        QTest::addColumn<QByteArray>("json");
        QTest::newRow("VRM 0") << QByteArray(R"('VRM': {'secondaryAnimation': {
            'boneGroups': [{'bones': [4], 'stiffiness': 1, 'hitRadius': 0.05, 'colliderGroups': [0]}],
            'colliderGroups': [{'node': 0, 'colliders': [{'offset': {'x': 0, 'y': -0.5, 'z': -0.05}, 'radius': 0.15}]}]}})");
        QTest::newRow("VRM 1") << QByteArray(R"('VRMC_springBone': {
            'springs': [{'joints': [{'node': 4, 'hitRadius': 0.05}, {'node': 5}], 'colliderGroups': [0]}],
            'colliderGroups': [{'colliders': [0]}],
            'colliders': [{'node': 0, 'shape': {'capsule': {'offset': [-1, -0.5, 0.05], 'tail': [2, -0.5, 0.05], 'radius': 0.15}}}]})");
    }
    void aFilesSpringsHangAndKeepOutOfColliders()
    {
        QFETCH(QByteArray, json);
        HandDriver driver;
        QmlScene scene(sceneOf("ModelEntity { source: " + avatarWith(json) + " }"));
        for (int frame = 0; frame < 100; ++frame) {
            scene.run("positionOf('End')");
            driver.step(16);
        }
        const QVector3D end = vector(scene, "positionOf('End')");
        VERIFY_NEAR(end.distanceToPoint({0, 0.5F, 0.05F}), 0.2, 2e-3);
        QVERIFY(end.z() > 0.2F);
        scene.run("springs = false");
        VERIFY_CLOSE(vector(scene, "positionOf('End')"), QVector3D(0, 0.5F, 0.1F), 1e-6);
    }

    void springsFeelTheSceneUnlessTheyHaveACenter()
    {
        for (const bool hasCenter : {false, true}) {
            HandDriver driver;
            const QByteArray json =
                "'VRMC_springBone': {'springs': [{'joints': [{'node': 4}, {'node': 5}]"
                + QByteArray(hasCenter ? ", 'center': 0" : "") + "}]}";
            QmlScene scene(sceneOf("ModelEntity { id: body; source: " + avatarWith(json)
                                   + (usesQuick3D ? "" : "; components: Transform { id: place }")
                                   + " }"));
            float furthest = 0;
            for (int frame = 0; frame < 20; ++frame) {
                scene.run(QString(usesQuick3D ? "body.x = %1" : "place.translation.x = %1")
                              .arg(0.02 * frame));
                driver.step(16);
                furthest = std::min(furthest, vector(scene, "positionOf('End')").x());
            }
            QVERIFY(hasCenter ? furthest > -1e-4F : furthest < -0.1F);
        }
    }

    void eyeBonesFollowAPointOrAClip()
    {
        QmlScene scene(sceneOf(
            "ModelEntity { source: "
            + avatarWith(vrm1With(R"('lookAt': {'type': 'bone', 'offsetFromHeadBone': [0, 0.5, 0],
            'rangeMapHorizontalInner': {'inputMaxValue': 90, 'outputScale': 10},
            'rangeMapHorizontalOuter': {'inputMaxValue': 30, 'outputScale': 20},
            'rangeMapVerticalDown': {'inputMaxValue': 60, 'outputScale': 12}})"))
            + " }"));
        ClipPlayer player;
        player.setTarget(scene.root());
        player.setClip(AnimationClip{QuaternionChannel("lookAt").key(0, about({1, 0, 0}, 30))});
        player.seek(0);
        VERIFY_NEAR(distance(turnOf(scene, "leftEye"), about({1, 0, 0}, 6)), 0, 1e-3);
        scene.run("gaze = Qt.vector3d(2, 1.5, 2)");
        VERIFY_NEAR(distance(turnOf(scene, "leftEye"), about({0, 1, 0}, 20)), 0, 1e-3);
        VERIFY_NEAR(distance(turnOf(scene, "rightEye"), about({0, 1, 0}, 5)), 0, 1e-3);
        scene.run("gaze = undefined");
        VERIFY_NEAR(distance(turnOf(scene, "rightEye"), about({1, 0, 0}, 6)), 0, 1e-3);
    }

    void aGazeByExpressionsComesAfterTheHeadAndMayBeOverridden()
    {
        QmlScene scene(sceneOf("ModelEntity { source: "
                               + avatarWith(vrm1With(R"('lookAt': {'type': 'expression'},
            'expressions': {'preset': {'lookRight': {'morphTargetBinds': [{'node': 1, 'index': 0, 'weight': 1}]},
                                       'happy': {'overrideLookAt': 'blend'}}})"))
                               + R"(
            gaze: Qt.vector3d(-1, 1.06, 1)
            constraints: LookAt { id: look; node: "head"; goal: Qt.vector3d(-1, 1, 1); weight: 0 }
            ModelExpression { id: happy; name: "happy" } })"));
        const auto weight = [&] { return ModelInstance::of(scene.root())->pose().weights(1)[0]; };
        VERIFY_NEAR(weight(), 0.5, 1e-5);
        scene.run("look.weight = 0.2");
        VERIFY_NEAR(weight(), 0.4, 1e-5);
        scene.run("happy.weight = 0.25");
        VERIFY_NEAR(weight(), 0.3, 1e-5);
    }

    void nodeConstraintsFollowTheirSourcesInOrder()
    {
        QmlScene scene(sceneOf("ModelEntity { source: "
                               + avatarWith({},
                                            {"'roll': {'source': 7, 'rollAxis': 'Y'}",
                                             "'rotation': {'source': 0, 'weight': 0.5}",
                                             "'aim': {'source': 4, 'aimAxis': 'NegativeZ'}"})
                               + R"(
            ModelPart { id: head; node: "Head"; eulerRotation.y: 80 } })"));
        VERIFY_NEAR(distance(turnOf(scene, "Follower1"), about({0, 1, 0}, 40)), 0, 1e-3);
        VERIFY_NEAR(distance(turnOf(scene, "Follower0"), about({0, 1, 0}, 40)), 0, 1e-3);
        VERIFY_CLOSE(turnOf(scene, "Follower2") * QVector3D(0, 0, -1),
                     vector(scene, "positionOf('Hair')").normalized(), 1e-5);
        scene.run("head.eulerRotation = Qt.vector3d(80, 0, 0)");
        VERIFY_NEAR(distance(turnOf(scene, "Follower0"), QQuaternion()), 0, 1e-3);
    }

    void whatAFileGetsWrongIsLeftOut()
    {
        QmlScene scene(sceneOf("ModelEntity { source: "
                               + avatarWith(R"('VRMC_springBone': {'colliders': [{'node': 99}],
            'springs': [{'joints': [{'node': 5}, {'node': 4}], 'colliderGroups': [7], 'center': 99}]})",
                                            {"'rotation': {'source': 7}",
                                             "'rotation': {'source': 6}", "'aim': {'source': 0}"})
                               + " }"));
        VERIFY_CLOSE(vector(scene, "positionOf('End')"), QVector3D(0, 0.5F, 0.1F), 1e-6);
        const QString warnings = m_log->take().join('\n');
        for (const char *part :
             {"a collider is left out", "do not hang from each other", "has no axis"})
            VERIFY_CONTAINS(warnings, part);
    }

    void badInputWarnsOnceWithItsLineAndTheRestPlays()
    {
        HandDriver driver;
        QmlScene scene(sceneOf(R"(ModelEntity { source: PIP; animation: "Walk"; constraints: [
            ChainIK { node: "leftHand"; root: "rightFoot" },
            ChainIK { id: arm; node: "rightHand"; root: "rightUpperArm"
                JointLimit { node: "rightLowerArm"; axis: Qt.vector3d(0, 1, 0); minimum: 30; maximum: 10 } },
            FootPlacement { ground: at => at.x > 0 ? NaN : 0.1 },
            FootPlacement { ground: at => at.no.such },
            SpringChain { node: "neck"; stiffness: -1; weight: 0 },
            LookAt { node: "head"; goal: Qt.vector3d(1000, 1, 0) } ] })"));
        for (int frame = 0; frame < 10; ++frame) {
            scene.run("arm.goal.x -= 0.1; positionOf('head')");
            driver.step(16);
        }
        VERIFY_NEAR((turnOf(scene, "head") * QVector3D(0, 0, 1)).x(), 1, 1e-3);
        QStringList warnings = m_log->take();
        warnings.sort();
        QVERIFY2(warnings.size() == 5, qPrintable(warnings.join('\n')));
        for (qsizetype i = 0;
             const char *part : {":3:.*no ancestor", ":5:.*minimum 30 is over maximum 10",
                                 ":6:.*finite height", ":7:.*TypeError", ":8:.*not negative"})
            QVERIFY2(warnings[i++].contains(QRegularExpression(QString("scene.qml") + part)),
                     qPrintable(warnings.join('\n')));
    }

    void aLoopRootMotionAndFeetClimbTogether()
    {
        HandDriver driver;
        QmlScene scene(sceneOf(QString(R"(ModelEntity { id: pip; source: PIP; %1
            constraints: FootPlacement { ground: at => 0.3 * at.z }
            ClipPlayer { target: pip; running: true; loops: ClipPlayer.Infinite
                rootMotion: RootMotion { node: "root"; target: %2 }
                layers: ClipLayer { clip: pip.clip("Wave"); mask: ["rightShoulder"] }
                Clip { source: PIP; animationName: "WalkForward"; modifiers: LoopModifier { } } }
            ModelPart { id: foot; node: "leftFoot" }
            property real least: 1
            property real most: -1
            function note() { const above = foot.scenePosition.y - 0.3 * foot.scenePosition.z
                              least = Math.min(least, above); most = Math.max(most, above) }
        })")
                                   .arg(usesQuick3D ? "" : "components: Transform { id: body }",
                                        usesQuick3D ? "pip" : "body")));
        for (int frame = 0; frame < 200; ++frame) {
            driver.step(16);
            QCoreApplication::processEvents();
            scene.run("note()");
        }
        // Its ankle stands 8 cm high, and is lifted by 7.
        VERIFY_NEAR(scene.run("least").toDouble(), 0.08, 0.01);
        VERIFY_NEAR(scene.run("most").toDouble(), 0.15, 0.015);
        VERIFY_NEAR(vector(scene, "foot.scenePosition").z(), 0.9 * 3.2, 0.4);
        QVERIFY(vector(scene, "positionOf('rightHand').minus(positionOf('leftHand'))").y() > 0.3F);
    }

    void aTreeOfObjectsHasItsFeetPlantedAndGetsItsPlacesBack()
    {
        const auto node = [](const QString &name, QVector3D at, const QString &inside = {}) {
            const QString place =
                QString("Qt.vector3d(%1, %2, %3)").arg(at.x()).arg(at.y()).arg(at.z());
            return QString(usesQuick3D ? "Node { id: %1; objectName: '%1'; position: %2; property "
                                         "alias at: %1.position\n %3 }\n"
                                       : "Entity { id: %1; objectName: '%1'; components: Transform "
                                         "{ id: %1Place; translation: %2 }\n"
                                         "property alias at: %1Place.translation\n %3 }\n")
                .arg(name, place, inside);
        };
        QString limbs = node("head", {0, 0.6F, 0});
        for (const auto &[side, x] : {std::pair<QString, float>("left", 0.1F), {"right", -0.1F}}) {
            limbs += node(side + "Thigh", {x, 0, 0},
                          node(side + "Shin", {0, -0.45F, 0}, node(side + "Foot", {0, -0.45F, 0})))
                + node(side + "Arm", {x, 0.5F, 0},
                       node(side + "ForeArm", {x, 0, 0}, node(side + "Hand", {x, 0, 0})));
        }
        HandDriver driver;
        QmlScene scene(sceneOf("Entity { id: doll; FootPlacement { id: feet; target: doll; ground: "
                               "at => at.x > 0 ? 0 : -0.2 }\n"
                               + node("hips", {0, 1, 0}, limbs) + "}"));
        for (int frame = 0; frame < 20; ++frame)
            driver.step(16);
        VERIFY_CLOSE(vector(scene, "hips.at"), QVector3D(0, 0.8F, 0), 1e-3);
        scene.run("feet.weight = 0");
        driver.step(16);
        VERIFY_CLOSE(vector(scene, "hips.at"), QVector3D(0, 1, 0), 1e-6);
    }
};

CLIPKIT_TEST(ReactingTest)
#include "reacting_test.moc"
