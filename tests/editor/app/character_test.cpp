#include "ClipKit/Editor/Impl/curveview.h"
#include "editor/app/appwindow.h"
#include "formats/files.h"

/// An animator's work on Pip, who is 1.5 m tall and faces +z.
class CharacterTest : public AppWindowTest
{
    Q_OBJECT

    void openPip() { open(fixturePath("../examples/models/pip.glb")); }
    int node(const QString &name) { return rig().model().rig().indexOf(name); }
    QVector3D placeOf(const QString &name) { return rig().positionOf(node(name)); }
    Qml::CurveView *curves() { return m_window->findChild<Qml::CurveView *>(); }

    QVector3D placeIn(const AnimationClip &clip, const QString &name, double time)
    {
        return worldOf(*poseAt(clip, rig().model().rig(), time), node(name)).translation();
    }

    void choose(const QString &bone)
    {
        enter("search", bone);
        QCOMPARE(rig().selected(), node(bone));
    }

    void goTo(double time) { enter("playhead", QString::number(time)); }

    QPoint inSummary(double time)
    {
        const Scene &scene = curves()->scene();
        return curves()
            ->mapToScene({scene.time.toPixel(time), scene.rowRect(0).center().y()})
            .toPoint();
    }

    void selectInSummary(double first, double last)
    {
        drag(inSummary(first - 0.03) - QPoint(0, 3), inSummary(last + 0.03) + QPoint(0, 3));
    }

    /// By the middle of its gizmo, in the plane of the screen.
    void dragBy(const QString &bone, QVector3D way)
    {
        choose(bone);
        drag(onScreen(placeOf(bone)), onScreen(placeOf(bone) + way));
    }

    void startAnimation(const QString &name)
    {
        clickItem("New");
        type(name);
    }

    static QVector3D mirrorImage(QVector3D point) { return point * QVector3D(-1, 1, 1); }

public:
    // The mesh is only wanted in pictures.
    CharacterTest() : AppWindowTest(CanDrawMesh && qEnvironmentVariableIsSet("CLIPKIT_SCREENSHOTS"))
    {
        useRealInput();
    }

private slots:
    void anElbowBendsDownAndItsPoleSwingsIt()
    {
        openPip();
        startAnimation("Hail");
        press(Qt::Key_1);
        press(Qt::Key_T);
        const QVector3D shoulder = placeOf("upperarm.l");
        const QVector3D arm = placeOf("hand.l") - shoulder;
        dragBy("hand.l",
               shoulder + 0.5F * arm.length() * QVector3D(1, 0.8F, 0) - placeOf("hand.l"));
        const QVector3D hand = placeOf("hand.l");
        const float midway = (shoulder.y() + hand.y()) / 2;
        QVERIFY(placeOf("forearm.l").y() < midway);
        takePicture("pole");
        drag(onScreen(m_viewport->pole().value_or(std::pair(hand, hand)).second),
             onScreen(shoulder + QVector3D(0, 0.5F, 0)));
        QVERIFY(placeOf("forearm.l").y() > midway);
        VERIFY_POINT(placeOf("hand.l"), hand, 1e-4);
    }

    void pinnedFeetStayWhileTheHipsGoDown()
    {
        openPip();
        startAnimation("Squat");
        press(Qt::Key_3);
        const std::array before{placeOf("hips"), placeOf("foot.l"), placeOf("toe.r")};
        press(Qt::Key_T);
        dragBy("hips", {0, -0.1F, -0.05F});
        press(Qt::Key_W);
        clickItem("Pin Feet");
        dragBy("hips", {0, -0.1F, 0});
        VERIFY_NEAR(placeOf("hips").y(), before[0].y() - 0.2, 0.02);
        VERIFY_POINT(placeOf("foot.l"), before[1], 1e-4);
        VERIFY_POINT(placeOf("toe.r"), before[2], 1e-4);
        QVERIFY(placeOf("shin.l").z() > before[1].z() + 0.05);
        takePicture("squat");
    }

    void mirroredKeysKeepTheirHandles()
    {
        openPip();
        startAnimation("Kick");
        choose("thigh.l");
        goTo(1);
        enter("pose3", "-50");
        enter("pose5", "20");
        document().select({{X, {0, 1}}, {Z, {0, 1}}});
        QVERIFY(document().moveHandles(document().selection(), {Side::Right, 90, 0.5}));
        QVERIFY(document().moveHandles(document().selection(), {Side::Left, -70, 0.2, true}));
        QVERIFY(document().copy());
        goTo(0);
        press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        for (const double time : {0.2, 0.5, 0.9})
            VERIFY_POINT(placeIn(document().clip(), "foot.r", time),
                         mirrorImage(placeIn(document().clip(), "foot.l", time)), 1e-3);

        document().select({{X, {0}}});
        QVERIFY(document().setInterpolation(Interpolation::Constant) && document().copy());
        goTo(0.5);
        press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(keysOf(document(), {1, 0})[1].interpolation(), Interpolation::Constant);
    }

    void makeLoopClosesTheSelectedStretch()
    {
        openPip();
        startAnimation("Nod");
        choose("head");
        for (const auto &[time, angle] : {std::pair{0.5, "30"}, {1.0, "5"}, {2.0, "60"}}) {
            goTo(time);
            enter("pose3", angle);
        }
        document().select({{X, {0, 2}}});
        chooseFromMenuBar({"Edit", "Make Loop"});
        waitUntilIdle();
        QCOMPARE(document().undoText(), "Make Loop");
        VERIFY_NEAR(document().length(), 1, 1e-6);
        VERIFY_NEAR(document().curves()[X].valueAt(1), document().curves()[X].valueAt(0), 0.01);
        QVERIFY(document().curves()[X].valueAt(0.5) > 20);
    }

    void aTypedAxisKeysItsChannelAloneAndAScaleLeavesZero()
    {
        const auto still = [](const char *name) {
            return channelFromArrays(name, ChannelType::Number, {0, 2}, {0, 0});
        };
        QVERIFY(writeClipFile(path("box.clipkit"), {{{still("x"), still("y")}}}).isEmpty());
        open(path("box.clipkit"));
        goTo(1);
        enter("pose1", "0.5");
        QCOMPARE(timesOf(document(), {0, 0}), QList<float>({0, 2}));
        QCOMPARE(timesOf(document(), {1, 0}), QList<float>({0, 1, 2}));
        for (const char *field : {"pose6", "pose7", "pose8"})
            enter(field, "0");
        press(Qt::Key_R);
        drag(onScreen(rig().positionOf(0)), onScreen(rig().positionOf(0)) + QPoint(80, 0));
        VERIFY_POINT(rig().poseOf(0).local.scale, QVector3D(1, 1, 1), 1e-3);
    }

    void aWalkIsPosedRetimedExportedAndUndone()
    {
        openPip();
        QVERIFY(curves()->scene().dopeSheet);
        const QList<AnimationClip> original = document().clips();
        startAnimation("Stroll");
        enter("length", "1.6");
        press(Qt::Key_3);
        press(Qt::Key_X);

        // Contact, down, passing and up: where the left foot and the right one are.
        const QVector3D left = placeOf("foot.l");
        const std::array<std::array<QVector3D, 2>, 4> steps{{{{{0, 0, 0.2F}, {0, 0.03F, -0.2F}}},
                                                             {{{0, 0, 0.1F}, {0, 0.1F, -0.15F}}},
                                                             {{{0, 0, 0}, {0, 0.14F, 0}}},
                                                             {{{0, 0, -0.1F}, {0, 0.08F, 0.14F}}}}};
        constexpr double TwoPixels = 0.012;
        press(Qt::Key_W);
        dragBy("hips", {0, -0.08F, 0});
        press(Qt::Key_T);
        for (size_t pose = 0; pose < steps.size(); ++pose) {
            goTo(0.2 * double(pose));
            const QVector3D leftGoal = left + steps[pose][0];
            const QVector3D rightGoal = mirrorImage(left) + steps[pose][1];
            dragBy("foot.l", leftGoal - placeOf("foot.l"));
            dragBy("foot.r", rightGoal - placeOf("foot.r"));
            VERIFY_POINT(placeOf("foot.l"), leftGoal, TwoPixels);
            VERIFY_POINT(placeOf("foot.r"), rightGoal, TwoPixels);
            QVERIFY(placeOf("shin.r").z() > (placeOf("thigh.r").z() + placeOf("foot.r").z()) / 2);
            VERIFY_NEAR(placeOf("toe.r").y() - placeOf("foot.r").y(),
                        (placeIn({}, "toe.r", 0) - placeIn({}, "foot.r", 0)).y(), 1e-4);
        }
        takePicture("ik");

        press(Qt::Key_Escape);
        for (int pose = 0; pose < 4; ++pose) {
            goTo(0.2 * pose);
            press(QKeySequence::Copy);
            goTo(0.8 + 0.2 * pose);
            press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
            for (const QString bone : {"shin", "foot", "toe"}) {
                VERIFY_POINT(placeOf(bone + ".l"),
                             mirrorImage(placeIn(document().clip(), bone + ".r", 0.2 * pose)),
                             1e-4);
                VERIFY_POINT(placeOf(bone + ".r"),
                             mirrorImage(placeIn(document().clip(), bone + ".l", 0.2 * pose)),
                             1e-4);
            }
        }
        goTo(0);
        press(QKeySequence::Copy);
        goTo(1.6);
        press(QKeySequence::Paste);
        const AnimationClip slow = document().clip();

        // Half the time for all of it, and then the passing pose a frame later.
        const Scene &scene = curves()->scene();
        selectInSummary(0, 1.6);
        const QPoint grip =
            curves()
                ->mapToScene({scene.rangeBar().right(), scene.rangeBar().center().y()})
                .toPoint();
        drag(grip, grip + inSummary(0.8) - inSummary(1.6));
        click(inSummary(0.2));
        drag(inSummary(0.2), inSummary(0.2 + 1 / 30.0));
        enter("length", "0.8");
        takePicture("walk");

        press(Qt::Key_E, Qt::ControlModifier);
        chooseFile(path("walk.glb"));
        const Result<AnimationClip> exported = readClipFile(path("walk.glb"))->clipNamed("Stroll");
        VERIFY_OK(exported);
        for (int pose = 0; pose <= 8; ++pose) {
            for (const QString bone : {"foot.l", "foot.r"})
                VERIFY_POINT(placeIn(*exported, bone, 0.1 * pose + (pose == 2 ? 1 / 30.0 : 0)),
                             placeIn(slow, bone, 0.2 * pose), 1e-3);
        }

        for (int step = document().undoStack()->count(); step > 0; --step)
            press(QKeySequence::Undo);
        QCOMPARE(document().clips(), original);
        QVERIFY(!document().isModified());
    }

    void copiedKeysArePastedMirrored()
    {
        openPip();
        startAnimation("Reach");
        press(Qt::Key_1);
        press(Qt::Key_T);
        const auto wrist = [this] { return rig().poseOf(node("hand.l")).local.rotation; };
        const QQuaternion bend = wrist();
        for (const double time : {0.2, 0.5}) {
            goTo(time);
            dragBy("hand.l", {-0.05F, 0.15F, 0});
            VERIFY_VALUE(wrist(), bend);
        }
        selectInSummary(0.2, 0.5);
        QVERIFY(document().setEasing(QEasingCurve::InCubic));
        const AnimationClip left = document().clip();
        const int keyCount = document().selectedKeyCount();
        press(QKeySequence::Copy);
        goTo(1);
        press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(document().selectedKeyCount(), keyCount);
        for (const double time : {0.2, 0.4, 0.5}) {
            VERIFY_POINT(placeIn(document().clip(), "hand.r", time + 0.8),
                         mirrorImage(placeIn(left, "hand.l", time)), 1e-4);
        }
        QCOMPARE(document().clip().channels().first(left.channels().size()), left.channels());
        QCOMPARE(document().clip().channels().last().components()[0].keyFrames().size(), 3);
    }

    void ikDoesNotThrowTheBodyOver()
    {
        openPip();
        press(Qt::Key_T);
        dragBy("shin.l", {0, 0.2F, 0});
        VERIFY_CONTAINS(document().errorString(), "two bones of a limb");
        QVERIFY(!document().isModified());
    }

    void importedMotionIsMendedWithAFalloff_data()
    {
        QTest::addColumn<QString>("source");
        QTest::newRow("our own") << QString();
        QTest::newRow("CMU") << sharedPath("data/bvh/cmu_example.bvh");
    }

    void importedMotionIsMendedWithAFalloff()
    {
        QFETCH(QString, source);
        openPip();
        if (source.isEmpty()) {
            source = path("capture.bvh");
            clickRow("animations", "Walk");
            QVERIFY(document().saveAs(QUrl::fromLocalFile(source)));
            document().clearError();
        } else {
            SKIP_WITHOUT_SHARED_DATA();
        }
        chooseFromMenuBar({"File", "Import Motion…"});
        chooseFile(source);
        QVERIFY(item("boneMatch"));
        takePicture("import");
        clickItem("Import");
        waitUntilIdle();
        QCOMPARE(document().clips().size(), 6);
        const AnimationClip imported = document().clip();
        QVERIFY(imported.indexOf("Rotation", "shin.l") >= 0);
        for (const double time : {0.0, imported.length()}) {
            const QPoint head = onScreen(placeIn(imported, "head", time));
            QVERIFY(m_viewport->contains(m_viewport->mapFromScene(head)));
        }

        goTo(0.3);
        press(Qt::Key_3);
        press(Qt::Key_T);
        choose("foot.l");
        press(Qt::Key_F);
        enter("falloff", "8");
        dragBy("foot.l", 0.08F * m_viewport->camera().up());
        takePicture("falloff");
        const auto selected = document().curves().timesOf(document().selection());
        VERIFY_NEAR(selected.low, 0.3, 1e-4);
        VERIFY_NEAR(selected.high, 0.3, 1e-4);
        const auto lift = [&](int frames) {
            const double time = 0.3 + frames / document().frameRate();
            return placeIn(document().clip(), "foot.l", time)
                .distanceToPoint(placeIn(imported, "foot.l", time));
        };
        VERIFY_NEAR(lift(0), 0.08, 0.01);
        for (int frame = -9; frame <= 9; ++frame) {
            const double way = std::min(1.0, std::abs(frame) / 8.0);
            VERIFY_NEAR(lift(frame), lift(0) * (1 + std::cos(way * M_PI)) / 2, 1e-3);
        }

        const double rate = document().frameRate();
        QVERIFY(document().saveAs(QUrl::fromLocalFile(path("mended.clipkit"))));
        open(path("mended.clipkit"));
        QCOMPARE(document().frameRate(), rate);
    }

    void theBoneMatchIsCorrectedAndTheMotionMirrored()
    {
        openPip();
        clickRow("animations", "Wave");
        const AnimationClip wave = document().clip();
        QVERIFY(document().saveAs(QUrl::fromLocalFile(path("wave.bvh"))));
        press(Qt::Key_I, Qt::ControlModifier);
        chooseFile(path("wave.bvh"));
        QCOMPARE(item("match head")->property("text"), "head");
        clickItem("match head");
        takePicture("correcting");
        clickItem("Leave Out");
        QCOMPARE(item("match head")->property("text"), "Left out");
        clickItem("Mirrored");
        clickItem("Import");
        waitUntilIdle();
        QCOMPARE(document().clip().indexOf("Rotation", "head"), -1);
        const auto fromHips = [this](const AnimationClip &clip, const QString &bone) {
            return placeIn(clip, bone, 0.6) - placeIn(clip, "hips", 0.6);
        };
        VERIFY_POINT(fromHips(document().clip(), "hand.l"), mirrorImage(fromHips(wave, "hand.r")),
                     1e-3);

        chooseFromMenuBar({"Edit", "Mirror Animation"});
        waitUntilIdle();
        VERIFY_POINT(fromHips(document().clip(), "hand.r"), fromHips(wave, "hand.r"), 1e-3);
    }

    void severalBonesAreTurnedKeyedAndCopiedTogether()
    {
        openPip();
        startAnimation("Flap");
        press(Qt::Key_1);
        press(Qt::Key_X);
        click(onScreen(placeOf("forearm.l")));
        click(onScreen(placeOf("forearm.r")), Qt::ControlModifier);
        QCOMPARE(rig().selection(), QList({node("forearm.l"), node("forearm.r")}));
        const QVector3D forearm = placeOf("hand.l") - placeOf("forearm.l");
        const QPoint centre = onScreen(placeOf("forearm.r"));
        const auto onRing = [centre](double degrees) {
            return centre + QLineF::fromPolar(Gizmo::Radius, degrees).p2().toPoint();
        };
        drag(onRing(45), onRing(105), Qt::ControlModifier);
        const QQuaternion turn = QQuaternion::fromAxisAndAngle(0, 0, 1, 60);
        VERIFY_POINT(placeOf("hand.l") - placeOf("forearm.l"), turn * forearm, 1e-4);
        VERIFY_POINT(placeOf("hand.r") - placeOf("forearm.r"), turn * mirrorImage(forearm), 1e-4);
        QCOMPARE(document().undoText(), "Rotate forearm.r and 1 more");
        goTo(0); // which gives the curves the keyboard
        press(Qt::Key_K);
        QCOMPARE(document().clip().channels().size(), 6);

        const QVector3D hand = placeOf("hand.l");
        press(QKeySequence::Copy);
        QVERIFY(item("Copied the pose of forearm.r and 1 more"));
        startAnimation("Other");
        goTo(1);
        press(QKeySequence::Paste);
        QCOMPARE(document().clip().channels().size(), 2);
        VERIFY_POINT(placeOf("hand.l"), hand, 1e-5);
        VERIFY_POINT(placeIn(document().clip(), "hand.l", 0), placeIn({}, "hand.l", 0), 1e-5);

        clickRow("hierarchy", "hips");
        clickItem("chest", Qt::ShiftModifier, item("hierarchy"));
        QCOMPARE(rig().selection(), QList({node("hips"), node("spine"), node("chest")}));
        enter("pose4", "20");
        for (const int selected : rig().selection())
            VERIFY_NEAR(rig().anglesOf(selected)[1], 20, 1e-3);
    }

    void thePaneAndTheGraphShowTheSameAngles()
    {
        SKIP_WITHOUT_SHARED_DATA();
        open(sharedPath("data/characters/Mannequin.glb"));
        takePicture("mannequin");
        enter("animationFilter", "Walk_Loop");
        choose("DEF-thigh.L");
        const qsizetype channel = document().clip().indexOf("Rotation", "DEF-thigh.L");
        for (int axis = 0; axis < 3; ++axis) {
            VERIFY_NEAR(item(QString("pose%1").arg(3 + axis))->property("text").toDouble(),
                        (document().curves()[{channel, axis}].keyValue(0)), 1e-3);
        }
        clickItem("Curves");
        takePicture("thigh");

        startAnimation("Wave");
        goTo(1);
        enter("pose3", "100");
        chooseFromMenuBar({"File", "Save This Animation Alone…"});
        chooseFile(path("wave.clipkit"));
        qInfo("alone: %lld bytes", QFileInfo(path("wave.clipkit")).size());
        QVERIFY(QFileInfo(path("wave.clipkit")).size() < 100'000);
    }
};

CLIPKIT_TEST(CharacterTest)
#include "character_test.moc"
