#include "ClipKit/Editor/Impl/curveview.h"
#include "editor/app/appwindow.h"

/// The viewport, with the mesh drawn.
class PosingTest : public AppWindowTest
{
    Q_OBJECT

    QPoint m_pointer;

    QPoint middleOfForearm(const Arm &arm, float lift = 0) const
    {
        return onScreen(arm.worldOf(Arm::Elbow, lift).map(QVector3D(0, 0.5F, 0)));
    }

    QVector3D placeOf(int node) { return rig().positionOf(node); }

    /// Along the ring of the axis that points at the camera. Angles run anticlockwise.
    void startTurn(QPoint centre, double from, double to, Qt::KeyboardModifiers modifiers = {})
    {
        const auto onRing = [centre](double degrees) {
            return centre + QLineF::fromPolar(Gizmo::Radius, degrees).p2().toPoint();
        };
        m_pointer = onRing(to);
        startDrag(onRing(from), m_pointer, modifiers);
    }

    void release() { QTest::mouseRelease(m_window, Qt::LeftButton, {}, m_pointer); }

    /// Which of red and blue is strongest there, if either is.
    QString colourAt(QVector3D point)
    {
        const QColor colour = settle().pixelColor(onScreen(point));
        return colour.red() > 2 * colour.blue() + 30 ? "red"
            : colour.blue() > 2 * colour.red() + 30  ? "blue"
                                                     : "neither";
    }

public:
    PosingTest() : AppWindowTest(CanDrawMesh) { }

private slots:
    void aTurnedBoneSurvivesUndoRedoAndExport_data()
    {
        QTest::addColumn<QVector3D>("scale");
        QTest::newRow("evenly scaled parent") << QVector3D(2, 2, 2);
        QTest::newRow("stretched parent") << QVector3D(1.5F, 2.5F, 1);
    }
    void aTurnedBoneSurvivesUndoRedoAndExport()
    {
        QFETCH(QVector3D, scale);
        const Arm arm{.shoulderScale = scale};
        open(arm.write(path("arm.glb")));
        const QList<AnimationClip> original = document().clips();

        for (int frame = 0; frame < 15; ++frame)
            press(Qt::Key_Right);
        press(Qt::Key_1);
        press(Qt::Key_X);
        click(middleOfForearm(arm, 0.5F));
        QCOMPARE(rig().selected(), Arm::Elbow);
        QCOMPARE(document().selectedNode(), "Elbow");

        // 58° by hand, which snaps to 60°.
        const QVector3D elbow = arm.worldOf(Arm::Elbow, 0.5F).map(QVector3D());
        startTurn(onScreen(elbow), 45, 103, Qt::ControlModifier);
        release();
        QCOMPARE(document().undoStack()->count(), 1);
        const QQuaternion world =
            QQuaternion::fromAxisAndAngle(0, 0, 1, 60) * arm.shoulderRotation * arm.elbowRotation;
        const QQuaternion keyed =
            document().clip().valueAt("Rotation", 0.5, "Elbow").toQuaternion();
        VERIFY_NEAR(angleBetween(arm.shoulderRotation * keyed, world.toEulerAngles()), 0, 0.01);
        const Arm turned{.shoulderScale = scale,
                         .elbowRotation = arm.shoulderRotation.inverted() * world};
        VERIFY_POINT(placeOf(Arm::Wrist), turned.worldOf(Arm::Wrist, 0.5F).map(QVector3D()), 1e-4);
        const CurveId pitch{1, 0};
        QCOMPARE(timesOf(document(), pitch), QList<float>({0, 0.5}));
        QCOMPARE(document().clip().channels()[pitch.channel].jointIndex(), Arm::Elbow);

        settle();
        const auto *curves = m_window->findChild<Qml::CurveView *>();
        const Scene &scene = curves->scene();
        QVERIFY(scene.plot().contains(scene.keyPoint(pitch, 1)));
        const QPointF onCurve(scene.time.toPixel(0.8), scene.keyPoint(pitch, 1).y() - 5);
        click(curves->mapToScene(onCurve).toPoint(), {}, Qt::MiddleButton);
        QCOMPARE(timesOf(document(), pitch), QList<float>({0, 0.5F, 0.8F}));
        const QList<AnimationClip> edited = document().clips();

        press(QKeySequence::Undo);
        QCOMPARE(timesOf(document(), pitch), QList<float>({0, 0.5}));
        press(QKeySequence::Undo);
        QCOMPARE(document().clips(), original);
        VERIFY_POINT(placeOf(Arm::Wrist), arm.worldOf(Arm::Wrist, 0.5F).map(QVector3D()), 1e-4);
        press(QKeySequence::Redo);
        press(QKeySequence::Redo);
        QCOMPARE(document().clips(), edited);

        press(Qt::Key_E, Qt::ControlModifier);
        chooseFile(path("posed.glb"));
        const auto meshBytes = meshBytesOf(path("arm.glb"));
        QVERIFY(!meshBytes.values().contains(QByteArray()));
        QCOMPARE(meshBytesOf(path("posed.glb")), meshBytes);

        press(QKeySequence::Open);
        chooseFile(path("posed.glb"));
        answer("Save the changes?", "Discard");
        QCOMPARE(m_session->files()->name(), "posed.glb");
        QCOMPARE(document().clipNames(), QStringList({"Lift", "Swell"}));
        for (int frame = 0; frame <= 30; ++frame) {
            const double time = frame / 30.0;
            document().setCurrentTime(time);
            const QQuaternion wanted = edited[0].valueAt("Rotation", time, "Elbow").toQuaternion();
            VERIFY_NEAR(
                angleBetween(rig().pose().placement(Arm::Elbow).rotation, wanted.toEulerAngles()),
                0, 0.01);
        }
        document().setCurrentTime(0.5);
        VERIFY_POINT(placeOf(Arm::Wrist), turned.worldOf(Arm::Wrist, 0.5F).map(QVector3D()), 1e-4);
    }

    void escapeCancelsADragAndASecondDragUpdatesTheKey()
    {
        press(Qt::Key_1);
        press(Qt::Key_X);
        click(middleOfForearm({}));
        const AnimationClip original = document().clip();
        const QPoint centre = onScreen(placeOf(Arm::Elbow));
        startTurn(centre, 45, 90);
        QVERIFY(document().clip() != original);
        press(Qt::Key_Escape);
        QTest::mouseMove(m_window, centre + QPoint(-50, -50));
        release();
        QCOMPARE(document().clip(), original);
        QVERIFY(!document().canUndo());
        QCOMPARE(rig().selected(), Arm::Elbow);

        for (int drags = 1; drags <= 2; ++drags) {
            startTurn(centre, 45, 65);
            release();
            QCOMPARE(document().undoStack()->count(), drags);
            QCOMPARE(timesOf(document(), {1, 0}), QList<float>{0});
        }
        // A pixel on the ring is 0.7°.
        const QQuaternion wanted = QQuaternion::fromAxisAndAngle(0, 0, 1, 40)
            * Arm().shoulderRotation * Arm().elbowRotation;
        VERIFY_NEAR(
            angleBetween(Arm().shoulderRotation * rig().pose().placement(Arm::Elbow).rotation,
                         wanted.toEulerAngles()),
            0, 2);
    }

    void theOtherToolsMoveAndScale()
    {
        press(Qt::Key_1);
        press(Qt::Key_X);
        click(middleOfForearm({}));
        press(Qt::Key_W);
        const QVector3D start = placeOf(Arm::Elbow);
        const QPoint grip = onScreen(start) + QPoint(60, 0);
        press(Qt::Key_S);
        drag(grip, grip + onScreen(start + QVector3D(0.7F, 0.3F, 0)) - onScreen(start));
        VERIFY_POINT(placeOf(Arm::Elbow), start + QVector3D(0.7F, 0, 0), 1e-5);

        press(Qt::Key_R);
        const QPoint centre = onScreen(placeOf(Arm::Elbow));
        drag(centre, centre + QPoint(int(Gizmo::Radius), 0));
        VERIFY_POINT(document().clip().valueAt("Scale", 0, "Elbow").toVector3D(),
                     QVector3D(2, 2, 2), 1e-5);
        QCOMPARE(document().undoText(), "Scale Elbow");
    }

    void theCameraOrbitsPansZoomsAndFrames()
    {
        const OrbitCamera &camera = m_viewport->camera();
        const OrbitCamera first = camera;
        const QPoint empty = m_viewport->mapToScene({30, 120}).toPoint();
        drag(empty, empty + QPoint(60, 0));
        QVERIFY(camera.yaw < first.yaw);
        QCOMPARE(camera.target, first.target);
        const QPoint middle = onScreen(first.target);
        drag(empty, empty + QPoint(40, 25), {}, Qt::MiddleButton);
        QVERIFY((onScreen(first.target) - middle - QPoint(40, 25)).manhattanLength() <= 1);
        const QPoint pointer = onScreen(first.target);
        wheel(pointer, {0, 3});
        QVERIFY(camera.distance < first.distance);
        QVERIFY((onScreen(first.target) - pointer).manhattanLength() <= 1);

        clickRow("hierarchy", "Wrist");
        press(Qt::Key_F);
        VERIFY_POINT(camera.target, placeOf(Arm::Wrist), 0.2);
        QVERIFY(!document().isModified());
    }

    void theMeshIsTexturedSkinnedAndMorphed()
    {
        if (!CanDrawMesh)
            QSKIP("This build has no Qt 3D.");
        const Arm straight{.shoulderRotation = {}, .shoulderScale = {1, 1, 1}, .elbowRotation = {}};
        open(straight.write(path("straight.glb")));
        press(Qt::Key_1);
        press(Qt::Key_B);
        QTRY_COMPARE_WITH_TIMEOUT(colourAt({0, 0.4F, 0}), "red", 30'000);
        QCOMPARE(colourAt({0, 1.4F, 0}), "blue");
        QCOMPARE(colourAt({0, 2.5F, 0}), "neither");

        press(Qt::Key_Right, Qt::ControlModifier);
        QTRY_COMPARE(colourAt({0, 2.5F, 0}), "blue");
        QCOMPARE(colourAt({0, 0.4F, 0}), "neither");

        clickRow("animations", "Swell");
        press(Qt::Key_Left, Qt::ControlModifier);
        QTRY_COMPARE(colourAt({0, 0.4F, 0}), "red");
        const QVector3D beside(1.5F * Arm::HalfWidth, 0.85F, 0);
        QTRY_COMPARE(colourAt(beside), "neither");
        press(Qt::Key_Right, Qt::ControlModifier);
        QTRY_COMPARE(colourAt(beside), "red");

        // With the bones hidden, a click on the skin finds the bone that moves it.
        click(onScreen({0, 1.8F, 0}));
        QCOMPARE(rig().selected(), Arm::Wrist);
    }
};

CLIPKIT_TEST(PosingTest)
#include "posing_test.moc"
