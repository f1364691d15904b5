#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/KeyframeAnimations>

#include <Qt3DAnimation/QKeyframeAnimation>
#include <Qt3DCore/QEntity>
#include <QtGui/QMatrix4x4>

using namespace Testing;

/// Qt 3D's KeyframeAnimations as clips, beside Qt 3D's own playing of them.
class KeyframeAnimationTest : public QObject
{
    Q_OBJECT

    /// Two groups, of which "open" moves both transforms.
    static QString sceneWith(const QString &keys, const QString &controller, const QString &own)
    {
        return QString(R"(import QtQuick as Quick; import Qt3D.Core; import ClipKit.Qt3D
            Entity {
                Entity { objectName: "Door"; components: Transform { id: door } }
                Entity { components: Transform { id: handle } }
                Transform { id: k0 }
                Transform { id: k1; translation: Qt.vector3d(4, 0, 1); rotationY: 100; scale: 2 }
                Transform { id: k2; translation: Qt.vector3d(0, 3, 1); rotationX: -70 }
                AnimationController { id: qt; %2
                    animationGroups: [
                        AnimationGroup { name: "shut"
                            animations: KeyframeAnimation { target: door; framePositions: [0, 1]; keyframes: [k1, k0] } },
                        AnimationGroup { name: "open"; animations: [
                            KeyframeAnimation { target: door; keyframes: [k0, k1, k2]; %1 },
                            KeyframeAnimation { target: handle; framePositions: [0, 6]; keyframes: [k2, k1] }] }] }
                ClipPlayer { id: player; Clip { id: ported; KeyframeChannels { id: reader; source: qt; %3 } } }
            })")
            .arg(keys, controller, own);
    }

private Q_SLOTS:
    void itMovesAsQt3DMovesIt_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("controller");
        QTest::newRow("straight") << "framePositions: [0.5, 1, 3]" << "";
        QTest::newRow("overshooting")
            << "framePositions: [0, 1, 3]; easing.type: Quick.Easing.OutBack" << "";
        QTest::newRow("repeated")
            << "framePositions: [1, 1.5, 2.2]; endMode: KeyframeAnimation.Repeat;"
               "startMode: KeyframeAnimation.Repeat"
            << "";
        QTest::newRow("scaled and offset")
            << "framePositions: [-1, 1, 3]" << "positionScale: 2; positionOffset: 0.5;";
    }
    void itMovesAsQt3DMovesIt()
    {
        QFETCH(QString, keys);
        QFETCH(QString, controller);
        WarningLog warnings;
        QmlScene scene(sceneWith(keys, controller, "animationName: 'open'"));
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QCOMPARE(scene.run("qt.activeAnimationGroup = 1; reader.animationNames.join()"),
                 "shut,open");
        const auto matrices = [&](const QString &script) {
            scene.run(script);
            return QList{scene.run("door.matrix").value<QMatrix4x4>(),
                         scene.run("handle.matrix").value<QMatrix4x4>()};
        };
        const double length = scene.run("player.length").toDouble();
        QCOMPARE(length, controller.isEmpty() ? 6 : 2.75);
        for (int i = 0; i < 47; ++i) {
            const QString time = QString::number(length * (i + 0.3) / 47);
            const QList ours = matrices("player.seek(" + time + ")");
            const QList theirs = matrices("door.scale = handle.scale = 9; qt.position = " + time);
            for (int n = 0; n < 32; ++n)
                VERIFY_NEAR(ours[n / 16].constData()[n % 16], theirs[n / 16].constData()[n % 16],
                            1e-3);
        }
        QCOMPARE(warnings.take(), QStringList());
    }

    void itFollowsTheActiveGroup()
    {
        QmlScene scene(sceneWith("framePositions: [0, 1, 3]", "", ""));
        QCOMPARE(scene.run("ported.length").toDouble(), 1);
        scene.run("qt.activeAnimationGroup = 1");
        QCOMPARE(scene.run("ported.valueAt('Location', 1, 'Door').x").toDouble(), 4);
    }

    void faultsNameTheirCause()
    {
        WarningLog warnings;
        const auto errorOf = [](const QString &keys, const QString &name) {
            return QmlScene(sceneWith(keys, "", "animationName: '" + name + "'"))
                .run("ported.errorString")
                .toString();
        };
        VERIFY_CONTAINS(errorOf("", "opne"), "no animation \"opne\"; did you mean \"open\"");
        VERIFY_CONTAINS(errorOf("framePositions: [0, 1]", "open"),
                        "of \"Door\": it has 2 framePositions and 3 keyframes");
        VERIFY_CONTAINS(errorOf("framePositions: [0, 2, 1]", "open"), "in order");
    }

    /// As a scene importer leaves them: below the entities, with names and no groups.
    void thoseBelowALoaderAreGroupedByName()
    {
        Qt3DCore::QEntity root;
        auto *loader = new Qt3DCore::QTransform;
        root.addComponent(loader);
        for (const auto &[name, node] :
             {std::pair{"run", "Leg"}, {"wave", "Arm"}, {"run", "Arm"}}) {
            auto *animation = new Qt3DAnimation::QKeyframeAnimation(new Qt3DCore::QEntity(&root));
            animation->setAnimationName(name);
            animation->setTargetName(node);
            animation->setFramePositions({0, 2});
            animation->setKeyframes(
                {new Qt3DCore::QTransform(&root), new Qt3DCore::QTransform(&root)});
            animation->keyframeList().constLast()->setTranslation({6, 0, 0});
        }
        QCOMPARE(ClipKit::keyframeAnimationNames(loader), (QStringList{"run", "wave"}));
        const auto run = ClipKit::fromKeyframeAnimations(loader, "run");
        VERIFY_OK(run);
        QCOMPARE(run->clip.channels().size(), 6);
        QCOMPARE(run->clip.valueAt("Location", 0.5, "Arm")[0], 1.5);
    }
};

CLIPKIT_TEST(KeyframeAnimationTest)
#include "keyframeanimation_test.moc"
