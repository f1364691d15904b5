#include "ClipKit/Editor/Impl/curveview.h"
#include "editor/app/appwindow.h"

/// The panes round the viewport, as they work without OpenGL.
class PanesTest : public AppWindowTest
{
    Q_OBJECT

    QStringList rows() const
    {
        QStringList labels;
        const NodeTree &tree = *m_session->tree();
        for (int row = 0; row < tree.rowCount({}); ++row)
            labels.append(tree.data(tree.index(row), NodeTree::Label).toString());
        return labels;
    }

public:
    PanesTest() : AppWindowTest(false) { }

private slots:
    void theViewportSaysWhyItHasNoMesh()
    {
        QVERIFY(item("graphicsFault"));
        VERIFY_CONTAINS(item("graphicsFault")->property("text").toString(),
                        "The mesh cannot be drawn: t");
    }

    void theTreeStartsExpandedFoldsAndSearches()
    {
        QCOMPARE(rows(), QStringList({"Shoulder", "Elbow", "Wrist", "Sleeve"}));
        clickItem("fold", {}, item("Shoulder", item("hierarchy")));
        QCOMPARE(rows(), QStringList({"Shoulder", "Sleeve"}));
        press(QKeySequence::Find);
        type("wri"); // W and R are also the keys of tools
        QCOMPARE(rows(), QStringList({"Shoulder", "Elbow", "Wrist"}));
        QCOMPARE(rig().selected(), Arm::Wrist);
        QCOMPARE(m_viewport->property("tool").toInt(), Viewport::Rotate);
    }

    void theTreeTheViewportAndTheCurvesShareTheSelection()
    {
        typeElbowX("0.5");
        QCOMPARE(document().selectedNode(), "Elbow");
        click(onScreen({}));
        QCOMPARE(rig().selected(), Arm::Shoulder);
        QVERIFY(item("Shoulder", item("hierarchy"))->property("highlighted").toBool());
        QCOMPARE(document().selectedNode(), "Shoulder");

        press(Qt::Key_Escape);
        QCOMPARE(rig().selected(), -1);
        QCoreApplication::processEvents();
        settle();
        const auto *curves = m_window->findChild<Qml::CurveView *>();
        click(curves->mapToScene(curves->scene().keyPoint({1, 0}, 0)).toPoint());
        QCOMPARE(rig().selected(), Arm::Elbow);
        QVERIFY(item("Elbow", item("hierarchy"))->property("highlighted").toBool());
    }

    void typedNumbersBecomeKeysAndOtherTextIsRefused()
    {
        typeElbowX("0.25");
        QCOMPARE(document().clip().valueAt("Location", 0, "Elbow").toVector3D(),
                 QVector3D(0.25, 1, 0));
        typeElbowX("far");
        VERIFY_CONTAINS(document().errorString(), "\"far\" is not a number");
        QCOMPARE(document().undoStack()->count(), 1);
        press(Qt::Key_K, Qt::ShiftModifier);
        QCOMPARE(document().clip().valueAt("Location", 0, "Elbow").toVector3D(),
                 QVector3D(0, 1, 0));
    }

    void whatIsBeingTypedAppliesBeforeAButtonOrAKeyActs()
    {
        for (const bool byKey : {true, false}) {
            clickRow("hierarchy", "Shoulder");
            document().setCurrentTime(0);
            clickItem("pose0");
            press(QKeySequence::SelectAll);
            press(byKey ? Qt::Key_3 : Qt::Key_4);
            if (byKey)
                press(Qt::Key_Up);
            else
                clickItem("Go to End");
            QCOMPARE(document().currentTime(), 1.0);
            QCOMPARE(keysOf(document(), X)[0].value(), byKey ? 3 : 4);
            QCOMPARE(keysOf(document(), X)[1].value(), 0);
        }
        press(Qt::Key_F2);
        press(Qt::Key_Q);
        clickItem("Delete");
        press(Qt::Key_Return);
        QCOMPARE(document().clipNames(), QStringList{"Swell"});
    }

    void menusOpenByKeyAndByClickAfterEscape()
    {
        QTest::keySequence(m_window, QKeySequence::mnemonic("&View"));
        QVERIFY(item("View from Above"));
        press(Qt::Key_Escape);
        for (int i = 0; i < 3; ++i) {
            QTest::mouseMove(m_window, m_viewport->mapToScene({20, 150}).toPoint());
            QTest::mouseMove(m_window, item("File")->mapToScene({5, 5}).toPoint());
            QVERIFY(!item("Quit"));
            clickItem("File");
            QVERIFY(item("Quit"));
            if (i == 1)
                clickItem("File");
            else
                press(Qt::Key_Escape);
            QTest::qWait(50);
            QVERIFY(!item("Quit"));
        }
    }

    void theSmallestWindowShowsEveryPane()
    {
        clickRow("hierarchy", "Elbow");
        m_window->resize(m_window->minimumSize());
        const QRectF whole({}, m_window->minimumSize());
        for (const char *name : {"Delete", "pose0", "scrubber"})
            QTRY_VERIFY2(whole.contains(item(name)->mapRectToScene(item(name)->boundingRect())),
                         name);
        QVERIFY(item("pose0")->mapToScene({}).y() < item("scrubber")->mapToScene({}).y());
        QVERIFY(m_viewport->height() > 180);
        QVERIFY(m_window->findChild<Qml::CurveView *>()->plot().height() > 60);
    }

    void theTransportPlaysStepsAndScrubs()
    {
        Transport &transport = *m_session->transport();
        press(Qt::Key_Space);
        QTRY_VERIFY(document().currentTime() > 0.1);
        press(Qt::Key_Space);
        QVERIFY(!transport.isPlaying());
        VERIFY_NEAR(std::remainder(document().currentTime() * 30, 1), 0, 1e-9);

        clickItem("scrubber");
        QCOMPARE(document().currentTime(), 0.5);
        press(Qt::Key_Left);
        QCOMPARE(document().currentTime(), 14 / 30.0);
        press(Qt::Key_Up);
        QCOMPARE(document().currentTime(), 1.0);
        press(Qt::Key_Down);
        QCOMPARE(document().currentTime(), 0.0);

        chooseFromMenuBar({"speed", "×2"});
        transport.advance(0.625);
        QCOMPARE(document().currentTime(), 0.25);
        press(Qt::Key_L);
        press(Qt::Key_Space);
        QTRY_VERIFY(!transport.isPlaying());
        QCOMPARE(document().currentTime(), 1.0);
        QVERIFY(!document().isModified());
    }

    void animationsAreAddedRenamedDuplicatedAndDeleted()
    {
        clickItem("New");
        type("<b>Wave</b>");
        QCOMPARE(document().clipNames(), QStringList({"Lift", "Swell", "<b>Wave</b>"}));
        clickRow("animations", "Lift");
        clickItem("Duplicate");
        QCOMPARE(document().clips().size(), 4);
        QCOMPARE(document().clip().channels(), document().clips()[0].channels());
        press(Qt::Key_F2);
        type("Rise");
        clickRow("animations", "Swell");
        clickItem("Delete");
        QStringList names = document().clipNames();
        names.sort();
        QCOMPARE(names, QStringList({"<b>Wave</b>", "Lift", "Rise"}));
        press(QKeySequence::Undo);
        QCOMPARE(document().clip().name(), "Swell");
    }

    void aNewAnimationHasALength()
    {
        clickItem("New");
        type("Wave");
        QCOMPARE(item("length")->property("text"), "2");
        QVERIFY(document().clip().rig() == rig().model().rig());
    }

    void animationsAreFiltered()
    {
        enter("animationFilter", "swe");
        QCOMPARE(document().clip().name(), "Swell");
        settle();
        QVERIFY(!item("Lift", item("animations")));
        QVERIFY(item("animations")->height() > m_viewport->height() / 2);
    }

    void aTurnTypedInThePaneIsPlayedAsTyped()
    {
        open(Arm{.elbowRotation = {}}.write(path("straight.glb")));
        clickRow("hierarchy", "Elbow");
        press(Qt::Key_Right, Qt::ControlModifier);
        for (const int degrees : {360, 270}) {
            enter("pose4", QString::number(degrees));
            QCOMPARE(item("pose4")->property("text"), QString::number(degrees));
            VERIFY_NEAR(angleBetween(document().clip().valueAt("Rotation", 0.5, "Elbow"),
                                     {0, float(degrees) / 2, 0}),
                        0, 1);
            press(QKeySequence::Undo);
        }
    }

    void aModelWithoutASkinShowsNoBones()
    {
        QVERIFY(m_viewport->property("showsBones").toBool());
        Model::Parts parts = rig().model().parts();
        Rig::Parts nodes = parts.rig.parts();
        nodes.skins.clear();
        parts.rig = *Rig::create(nodes);
        parts.attachments[0].skin = -1;
        rig().setModel(*Model::create(parts));
        QVERIFY(!m_viewport->property("showsBones").toBool());
    }

    void aMotionThatIsSplitOverAnimationsCanBeMerged()
    {
        QVERIFY(!item("splitMotion"));
        QList<AnimationClip> parts = document().clips();
        for (AnimationClip &part : parts)
            part.setName({});
        document().reset(parts);
        QVERIFY(item("splitMotion"));
        press(Qt::Key_M, Qt::ControlModifier);
        QCOMPARE(document().clips().size(), 1);
        QCOMPARE(document().clip().channels(), parts[0].channels() + parts[1].channels());
        QVERIFY(!item("splitMotion"));

        clickItem("Duplicate");
        press(Qt::Key_M, Qt::ControlModifier);
        VERIFY_CONTAINS(document().errorString(), R"("Clip" is the second to move channel)");
        press(QKeySequence::Undo);
        press(QKeySequence::Undo);
        QCOMPARE(document().clips(), parts);
    }

    void theMotionPathFollowsTheSelectedNode()
    {
        clickRow("hierarchy", "Wrist");
        QVERIFY(m_viewport->path().points.isEmpty());
        press(Qt::Key_P);
        const QList<QVector3D> points = m_viewport->path().points;
        QVERIFY(points.size() > 2);
        VERIFY_POINT(points.first(), Arm().worldOf(Arm::Wrist, 0).map(QVector3D()), 1e-5);
        VERIFY_POINT(points.last(), Arm().worldOf(Arm::Wrist, 1).map(QVector3D()), 1e-5);
    }
};

CLIPKIT_TEST(PanesTest)
#include "panes_test.moc"
