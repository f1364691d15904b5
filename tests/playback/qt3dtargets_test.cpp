#include "support/accuracy.h"
#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/ChannelBuilder>
#include <ClipKit/ClipPlayer>

#include <Qt3DCore/QArmature>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QJoint>
#include <Qt3DCore/QSkeleton>

using namespace ClipKit;
using namespace Testing;

class Qt3DTargetsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void anAnimationClipDrivesAnEntityAndFadesACamera();
    void jointsAreFoundByNameAndByIndex();
};

void Qt3DTargetsTest::anAnimationClipDrivesAnEntityAndFadesACamera()
{
    WarningLog log;
    QmlScene scene(R"(import Qt3D.Core
        import Qt3D.Render
        import ClipKit.Qt3D
        Entity {
            id: root
            components: Transform { id: body }
            Camera { id: camera; position: Qt.vector3d(0, 0, 0); viewCenter: Qt.vector3d(0, 0, -2) }
            Clip { id: wait; length: 9 }
            AnimationClip {
                id: turn
                length: 9
                QuaternionChannel { name: "Rotation"; QuaternionKeyFrame { eulerAngles: Qt.vector3d(0, 120, 0) } }
            }
            ClipPlayer { target: root; clip: turn; running: true }
            ClipPlayer { id: operator; target: camera; clip: wait; crossFade: 1; running: true }
        })");
    QVERIFY2(scene.root(), qPrintable(scene.errors()));
    VERIFY_NEAR(distance(scene.run("body.rotation").value<QQuaternion>(),
                         QQuaternion::fromAxisAndAngle(0, 1, 0, 120)),
                0, 1e-3);
    scene.run("operator.clip = turn; operator.advance(0.75)");
    VERIFY_NEAR(distance(scene.run("camera.viewCenter").value<QVector3D>(), QVector3D(-2, 0, 0)), 0,
                1e-4);
    QCOMPARE(log.take(), QStringList());
}

void Qt3DTargetsTest::jointsAreFoundByNameAndByIndex()
{
    Qt3DCore::QEntity figure;
    auto *hip = new Qt3DCore::QJoint;
    auto *head = new Qt3DCore::QJoint;
    head->setName("head");
    hip->addChildJoint(head);
    auto *skeleton = new Qt3DCore::QSkeleton;
    skeleton->setRootJoint(hip);
    auto *armature = new Qt3DCore::QArmature;
    armature->setSkeleton(skeleton);
    figure.addComponent(armature);

    const QQuaternion nod = QQuaternion::fromAxisAndAngle(1, 0, 0, 30);
    ClipPlayer player;
    player.setTarget(&figure);
    player.setClip({Vector3DChannel("Location").jointIndex(0).key(0, {}).key(2, {0, 4, 0})});
    player.setAdditiveClip(
        *CompiledClip::compile({QuaternionChannel("Rotation").node("head").key(0, nod)}));
    player.seek(1);
    QCOMPARE(hip->translation(), QVector3D(0, 2, 0));
    VERIFY_NEAR(distance(head->rotation(), nod), 0, 1e-4);
}

CLIPKIT_TEST(Qt3DTargetsTest)
#include "qt3dtargets_test.moc"
