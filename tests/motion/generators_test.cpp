#include "support/qmlscene.h"
#include "support/testing.h"

#include <ClipKit/FollowPath>

#include <QtGui/QPainterPath>
#include <QtGui/QQuaternion>

#ifdef CLIPKIT_HAS_QT3D
#include "support/stage.h"
#endif

using namespace Testing;

class GeneratorsTest : public QObject
{
    Q_OBJECT

    static QString clipOf(const QString &body)
    {
        return "import QtQuick\nimport ClipKit\nClip {\n" + body + "\n}";
    }
    static QVector3D placeAt(QmlScene &scene, double time)
    {
        return scene.run(QString("valueAt('Location', %1)").arg(time, 0, 'g', 12))
            .value<QVector3D>();
    }
    static double miss(QmlScene &scene, double time, QVector3D wanted)
    {
        return placeAt(scene, time).distanceToPoint(wanted);
    }
    static QVector3D headingAt(QmlScene &scene, double time)
    {
        return scene.run(QString("valueAt('Rotation', %1)").arg(time, 0, 'g', 12))
                   .value<QQuaternion>()
            * QVector3D(0, 0, -1);
    }

private slots:
    void aPathFollowsItsBindingsAndFillsTheClipsLength()
    {
        QmlScene scene(clipOf(R"(
            property real reach: 4
            length: 2
            FollowPath { id: path; points: [[0, 0, 0], Qt.vector3d(reach, 0, 0)] })"));
        VERIFY_NEAR(miss(scene, 1, {2, 0, 0}), 0, 1e-6);
        scene.run(
            "reach = 8; path.easing.type = Easing.InQuad; path.lookAt = Qt.vector3d(2, 0, 5)");
        VERIFY_NEAR(miss(scene, 1, {2, 0, 0}), 0, 1e-5);
        VERIFY_NEAR(headingAt(scene, 1).distanceToPoint({0, 0, 1}), 0, 2e-4);
        scene.run("path.lookAt = undefined; path.endTime = 1");
        VERIFY_NEAR(miss(scene, 1, {8, 0, 0}), 0, 1e-6);
        VERIFY_NEAR(headingAt(scene, 1).distanceToPoint({1, 0, 0}), 0, 2e-4);
    }

    void aQuickPathOfArcsIsFollowedAtConstantSpeed()
    {
        WarningLog log;
        QmlScene scene(clipOf(R"(
            FollowPath {
                origin: Qt.vector3d(0, 3, 0)
                Path { PathAngleArc { radiusX: 2; radiusY: 2; sweepAngle: 360 } }
            })"));
        for (int i = 0; i <= 200; ++i) {
            const float angle = float(2 * M_PI * i / 200);
            VERIFY_NEAR(miss(scene, i / 200.0, {2 * std::cos(angle), 3, 2 * std::sin(angle)}), 0,
                        1e-3);
            VERIFY_NEAR(
                headingAt(scene, i / 200.0).distanceToPoint({-std::sin(angle), 0, std::cos(angle)}),
                0, 4e-3);
        }
        QCOMPARE(log.take(), QStringList());
    }

    void aQuickPathKeepsItsCornersWhereverItIsDeclared()
    {
        WarningLog log;
        QmlScene scene(clipOf(R"(
            property Path early: Path {
                PathLine { x: 3; y: 0 }
                PathPercent { value: 0.9 }
                PathLine { id: last; relativeX: 0; y: 4 }
            }
            FollowPath { id: follow; path: early; plane: FollowPath.XY; endTime: 7 }
            property Path late: Path { PathSvg { path: "M 0 0 h 3 M 3 2 v 2" } })"));
        for (const char *change : {"", "follow.path = late"}) {
            scene.run(change);
            for (const double time : {0.0, 1.0, 2.999, 3.001, 5.0, 7.0}) {
                const QVector3D wanted(std::min(time, 3.0), std::max(time - 3, 0.0), 0);
                VERIFY_NEAR(miss(scene, time, wanted), 0, 1e-4);
                VERIFY_NEAR(headingAt(scene, time)[time < 3 ? 0 : 1], 1, 1e-6);
            }
        }
        scene.run("follow.path = early; valueAt('Location', 0); last.y = 11");
        VERIFY_NEAR(miss(scene, 7, {3, 11, 0}), 0, 1e-4);
        QCOMPARE(log.take(), QStringList());
    }

    void aQuickPathOfManyCurvesMatchesThePainterPath()
    {
        QPainterPath painted({100, 50});
        QString elements;
        for (int i = 1; i <= 30; ++i) {
            const QPointF from = painted.currentPosition();
            const QPointF step(i % 7 == 0 ? 2 : 40, i % 2 == 0 ? 15 : -15);
            painted.quadTo(from + QPointF(step.x(), 0), from + step);
            painted.cubicTo(from + step * 2, from + step * 2, from + step * 2 + QPointF(9, 0));
            elements += QString("PathQuad { relativeControlX: %1; relativeControlY: 0; "
                                "relativeX: %1; relativeY: %2 }\n"
                                "PathCubic { relativeControl1X: %1; relativeControl1Y: %2; "
                                "relativeControl2X: %1; relativeControl2Y: %2; "
                                "relativeX: %3; relativeY: %2 }\n"
                                "PathAttribute { name: 'ignored' }\n")
                            .arg(step.x())
                            .arg(step.y())
                            .arg(step.x() + 9);
        }
        QmlScene scene(clipOf("FollowPath { Path { startX: 100; startY: 50\n" + elements + "} }"));
        const auto wanted =
            ClipKit::followPath({.points = ClipKit::bezierPoints(painted, ClipKit::PathPlane::XZ),
                                 .shape = ClipKit::PathShape::Bezier});
        for (int i = 0; i < 300; ++i) {
            const double time = (i + 0.37) / 300;
            VERIFY_NEAR(miss(scene, time, wanted->valueAt("Location", time).toVector3D()), 0, 0.05);
            const QVector3D heading =
                wanted->valueAt("Rotation", time).toQuaternion() * QVector3D(0, 0, -1);
            VERIFY_NEAR(headingAt(scene, time).distanceToPoint(heading), 0, qDegreesToRadians(0.5));
        }
    }

    void noiseAppliesToALoadedClip()
    {
#ifdef CLIPKIT_HAS_FORMATS
        QmlScene scene(clipOf(R"(
            source: "motion/slide.json"
            modifiers: NoiseModifier { amplitude: 0.1; frequency: 4; endTime: 1 })"));
        QCOMPARE(scene.run("errorString").toString(), QString());
        const double shake = miss(scene, 0.5, {1, 0, 0});
        QVERIFY(shake > 1e-3 && shake < 0.18);
        VERIFY_NEAR(miss(scene, 1.5, {3, 0, 0}), 0, 1e-6);
#else
        QSKIP("Built without the file formats.");
#endif
    }

    void modifiersApplyInOrderAndFollowTheirBindings()
    {
        QmlScene scene(clipOf(R"(
            length: 4
            Vector3DChannel { name: "Location"; times: [0]; values: [[1, 2, 3]] }
            modifiers: [
                NoiseModifier { id: noise; channel: "Location"; amplitude: Qt.vector3d(0, 1, 0); endTime: 3 },
                SimplifyModifier { id: simplify }
            ])"));
        const QVector3D rest(1, 2, 3);
        const QVector3D once = placeAt(scene, 1.3) - rest;
        QVERIFY(once.x() == 0 && std::abs(once.y()) > 0.01);
        QCOMPARE(placeAt(scene, 3.5), rest);
        scene.run("noise.amplitude = [0, 2, 0]");
        VERIFY_NEAR(miss(scene, 1.3, rest + 2 * once), 0, 1e-3);
        scene.run("simplify.tolerance = 2");
        QCOMPARE(placeAt(scene, 1.3), placeAt(scene, 2));
        QCOMPARE(scene.run("length").toDouble(), 4.0);
    }

    void simplifyingOneChannelLeavesTheOthers()
    {
        QmlScene scene(clipOf(R"(
            NumberChannel { name: "a"; times: [0, 1, 2]; values: [0, 1, 0] }
            NumberChannel { name: "b"; times: [0, 1]; values: [0, 1] }
            modifiers: SimplifyModifier { channel: "a"; tolerance: 2 })"));
        QCOMPARE(scene.run("valueAt('a', 1)").toDouble(), 0.0);
        QCOMPARE(scene.run("valueAt('b', 1)").toDouble(), 1.0);
        QCOMPARE(scene.run("length").toDouble(), 2.0);
    }

    void simplifyingTakesTheClipsAbsoluteTolerance()
    {
        QmlScene scene(clipOf(R"(
            absoluteTolerance: 0.5
            NumberChannel { name: "a"; times: [0, 1, 2]; values: [0, 0.25, 0] }
            modifiers: SimplifyModifier { id: simplify })"));
        QCOMPARE(scene.run("valueAt('a', 1)").toDouble(), 0.0);
        scene.run("simplify.tolerance = 0.01");
        VERIFY_NEAR(scene.run("valueAt('a', 1)").toDouble(), 0.25, 0.0025);
    }

    void faultsAreReportedAtTheirElement_data()
    {
        QTest::addColumn<QString>("element");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *element, const char *message) {
            QTest::newRow(message) << element << message;
        };
        row("FollowPath {}", "at least two points");
        row("FollowPath { points: [[0, 0, 0], 'far'] }", "point 1 is neither");
        row("FollowPath { Path {} }", "the Path has no length");
        row("FollowPath { Path { PathLine { x: NaN } } }", "is not finite");
        row("FollowPath { QtObject {} }", "must be a Qt Quick Path");
        row("FollowPath { points: [[0, 0, 0]]; Path { PathLine { x: 1 } } }",
            "both points and a Path");
        row("modifiers: NoiseModifier { channel: 'b' }", "noise: the clip has no channel \"b\"");
        row("modifiers: NoiseModifier { amplitude: 'loud' }", "amplitude must be a number");
        row("modifiers: SimplifyModifier { node: 'Arm' }", "no channel of node \"Arm\"");
        row("modifiers: SimplifyModifier { tolerance: -1 }", "tolerance is -1");
    }
    void faultsAreReportedAtTheirElement()
    {
        QFETCH(QString, element);
        QFETCH(QString, message);
        WarningLog log;
        QmlScene scene(clipOf("NumberChannel { name: 'a'; times: [1]; values: [0] }\n" + element));
        VERIFY_CONTAINS(scene.run("errorString").toString(), message);
        VERIFY_CONTAINS(log.take().join('\n'), "scene.qml:5");
    }

    void aPathDrivesACameraAndATransform()
    {
#ifdef CLIPKIT_HAS_QT3D
        QmlScene scene(R"(
            import Qt3D.Core
            import Qt3D.Render
            import ClipKit.Qt3D
            Entity {
                Camera { id: camera; position: Qt.vector3d(0, 0, 5); viewCenter: Qt.vector3d(0, 0, 0) }
                Transform { id: body }
                AnimationClip {
                    id: orbit
                    FollowPath {
                        points: [[5, 0, 0], [0, 0, 5], [-5, 0, 0], [0, 0, -5]]
                        closed: true; lookAt: Qt.vector3d(0, 0, 0); endTime: 8
                    }
                }
                Entity { components: ClipAnimator { id: a; clip: orbit; channelMapper: AutoChannelMapper { target: camera } } }
                Entity { components: ClipAnimator { id: b; clip: orbit; channelMapper: AutoChannelMapper { target: body } } }
            })");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        Stage stage(scene.root());
        using Animator = Qt3DAnimation::QAbstractClipAnimator;
        for (const float phase : {0.125F, 0.5F, 0.875F}) {
            stage.seek({scene.object<Animator>("a"), scene.object<Animator>("b")}, {phase, phase});
            const QVector3D wanted(5 * std::cos(2 * M_PI * phase), 0,
                                   5 * std::sin(2 * M_PI * phase));
            const auto vector = [&](const char *name) {
                return scene.run(name).value<QVector3D>();
            };
            VERIFY_NEAR(vector("camera.position").distanceToPoint(wanted), 0, 1e-3);
            VERIFY_NEAR(vector("camera.viewCenter").length(), 0, 2e-3);
            VERIFY_NEAR(vector("camera.upVector").y(), 1, 1e-6);
            VERIFY_NEAR(vector("body.translation").distanceToPoint(wanted), 0, 1e-3);
            const auto rotation = scene.run("body.rotation").value<QQuaternion>();
            VERIFY_NEAR((rotation * QVector3D(0, 0, 5)).distanceToPoint(wanted), 0, 2e-3);
        }
#else
        QSKIP("Built without Qt 3D.");
#endif
    }
};

CLIPKIT_TEST(GeneratorsTest)
#include "generators_test.moc"
