#include "editorwindow.h"

#include <ClipKit/ClipFile>

#include <QtCore/QTemporaryDir>

class ControlsTest : public EditorWindowTest
{
    Q_OBJECT

    void enter(const QString &field, const QString &text)
    {
        clickItem(field);
        type(text);
    }

    /// The strongest colour on the screen round a point.
    QColor colorNear(QPoint point)
    {
        const QImage image = settle();
        QColor strongest = Qt::gray;
        for (int y = -2; y <= 2; ++y) {
            const QColor color =
                image.pixelColor((point + QPoint(0, y)) * image.devicePixelRatio());
            if (color.saturation() > strongest.saturation())
                strongest = color;
        }
        return strongest;
    }

private slots:
    void theInspectorTakesExactNumbers()
    {
        click(keyAt(X, 1));
        QCOMPARE(item("field1")->property("text"), "1");
        enter("field0", "1.31");
        QCOMPARE(keysOf(*m_document, X)[1].time(), 1.3F);
        enter("playhead", "0.51");
        QCOMPARE(m_document->currentTime(), 0.5);
        clickItem("Snap");
        enter("field0", "1.25");
        enter("field1", "-0.125");
        QCOMPARE(keysOf(*m_document, X)[1].coords(), QVector2D(1.25, -0.125));
        enter("field4", "3");
        enter("field5", "0.5");
        VERIFY_NEAR(slopeBeside(*m_document, X, 1.25, -1), 3, 0.01);
        QCOMPARE(keysOf(*m_document, X)[1].outWeight(), 0.5F);
        clickItem("seconds");
        enter("frameRate", "24");
        enter("field0", "12");
        QCOMPARE(keysOf(*m_document, X)[1].time(), 0.5F);
        enter("playhead", "48");
        QCOMPARE(m_document->currentTime(), 2);
    }

    void theInspectorReadsTheLocalesCommaAndAPoint()
    {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::system()); });
        click(keyAt(X, 1));
        enter("field0", "1,5");
        enter("field1", "1.125");
        QCOMPARE(keysOf(*m_document, X)[1].coords(), QVector2D(1.5, 1.125));
        QCOMPARE(item("field1")->property("text"), "1,125");
    }

    void nonsenseInTheInspectorChangesNothing()
    {
        click(keyAt(X, 1));
        for (const QString field : {"field0", "field1", "field4", "field5", "frameRate"}) {
            const QVariant shown = item(field)->property("text");
            for (const QString text : {"a dim fan", "nan", "1e99"}) {
                m_document->clearError();
                enter(field, text);
                QVERIFY2(item("error"), qPrintable(field + text));
                QCOMPARE(item(field)->property("text"), shown);
                QCOMPARE(m_document->clip(), hopClip());
            }
        }
        enter("field1", "2");
        press(QKeySequence::Undo);
        QCOMPARE(steps(), 1);
        QCOMPARE(m_document->clip(), hopClip());
    }

    void theMenuSetsInterpolationEasingAndHandles()
    {
        const auto valueAt = [this](double time) {
            return m_document->clip().valueAt("Location", time)[0];
        };
        chooseFromMenu(keyAt(X, 1), {"Interpolation", "Linear"});
        QCOMPARE(valueAt(1.25), 1.5);
        chooseFromMenu(keyAt(X, 1), {"Interpolation", "Ease Out", "Bounce"});
        QCOMPARE(valueAt(1.25),
                 1 + 2 * QEasingCurve(QEasingCurve::OutBounce).valueForProgress(0.25));
        clickItem("OutBounce");
        clickItem("Constant");
        QCOMPARE(valueAt(1.9), 1);
        chooseFromMenu(keyAt(Y, 1), {"Handles", "Vector"});
        VERIFY_NEAR(slopeBeside(*m_document, Y, 1, -1), 2, 0.01);
        VERIFY_NEAR(slopeBeside(*m_document, Y, 1, 1), -1, 0.01);
        chooseFromMenu(keyAt(Y, 1), {"Handles", "Aligned"});
        VERIFY_NEAR(slopeBeside(*m_document, Y, 1, 1), 0.5, 0.01);
        chooseFromMenu(keyAt(Y, 1), {"After the Last Key", "Ping-Pong"});
        QCOMPARE(valueAt(4), 3);
        press(QKeySequence::Undo);
        QCOMPARE(valueAt(4), 2);
    }

    void anEasingsNumbersCanBeTyped()
    {
        chooseFromMenu(keyAt(X, 1), {"Interpolation", "Ease Out", "Elastic"});
        enter("field6", "2");
        enter("field7", "0.5");
        QVERIFY(!item("field8"));
        QEasingCurve elastic(QEasingCurve::OutElastic);
        elastic.setAmplitude(2);
        elastic.setPeriod(0.5);
        VERIFY_NEAR(m_document->clip().valueAt("Location", 1.25)[0],
                    1 + 2 * elastic.valueForProgress(0.25), 1e-6);
        enter("field7", "0");
        QVERIFY(item("error"));
    }

    void keysAndThePlayheadComeIntoView()
    {
        click(keyAt(X, 1));
        enter("field0", "20");
        enter("field1", "500");
        QVERIFY(scene().plot().contains(scene().keyPoint(X, 3)));
        enter("playhead", "2");
        QVERIFY(m_view->playheadX() > scene().plot().left()
                && m_view->playheadX() < scene().plot().right());
    }

    void morphsGoByTheirNames()
    {
        AnimationClip clip{channelFromArrays("Weights", ChannelType::List, {0}, {0, 1})};
        QList<Channel> channels = clip.channels();
        channels[0].setNode("Face");
        clip.setChannels(channels);
        clip.setRig(*Rig::create({{{"Face", {}, {}, {{"Smile"}, {"Blink"}}}}}));
        m_document->reset({clip});
        settle();
        QVERIFY(item("Smile") && item("Blink"));
    }

    void aFieldAndTheRulersMenuSetTheLength()
    {
        enter("length", "4");
        QCOMPARE(m_document->clip().length(), 4);
        chooseFromMenu(along(scene().ruler(), 2), {"End Clip Here"});
        QCOMPARE(m_document->clip().length(), 2);
        chooseFromMenu(along(scene().ruler(), 2), {"End Clip at Last Key"});
        QCOMPARE(m_document->clip(), hopClip());
    }

    void theMenuSimplifies()
    {
        QList<KeyFrame> keys;
        for (int i = 0; i <= 90; ++i)
            keys.append(KeyFrame(i / 30.0, std::sin(i / 15.0)));
        m_document->reset({{Channel("x", {ChannelComponent("", keys)})}});
        chooseFromMenu(at(0.5, 0), {"Simplify", "Medium: 1%, 0.5°"});
        QVERIFY(keysOf(*m_document, X).size() < 12);
        for (const KeyFrame &key : keys)
            VERIFY_NEAR(m_document->clip().valueAt("x", key.time())[0], key.value(), 0.02);
    }

    void hiddenAndFilteredCurvesAreOutOfReach()
    {
        press(QKeySequence::SelectAll);
        clickItem("eye", {}, item("Y"));
        press(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(timesOf(*m_document, X).first(), 1.0F / 30);
        QCOMPARE(timesOf(*m_document, Y).first(), 0);
        clickItem("eye", Qt::ControlModifier, item("Y"));
        QVERIFY(scene().shown == QList{Y});
        clickItem("eye", Qt::ControlModifier, item("Y"));
        enter("filter", "loc z");
        QVERIFY(scene().shown == QList{Z});
        settle();
        QVERIFY(!item("X"));
        press(QKeySequence::SelectAll);
        press(Qt::Key_Backspace);
        QCOMPARE(m_document->clip().channels()[0].keyFrameCount(), 9);
        clickItem("fold", {}, item("Location"));
        settle();
        QVERIFY(!item("Z"));
    }

    void theListChoosesTheCurveThatAMiddleClickKeys()
    {
        clickItem("Z");
        click(at(0.5, 3), {}, Qt::MiddleButton);
        VERIFY_NEAR(m_document->clip().valueAt("Location", 0.5)[2], 3, valuePerPixel());
    }

    void theListCanFollowTheSelectedNode()
    {
        m_document->setKey("opacity", ChannelValue(1.0), "Arm");
        m_document->setKey("opacity", ChannelValue(1.0), "Leg");
        run("editor.selectedNodeOnly = true; doc.selectedNode = 'Leg'");
        QVERIFY(scene().shown == QList<CurveId>({{2, 0}}));
        run("doc.selectedNode = ''");
        QCOMPARE(scene().shown.size(), 5);
        clickItem("Arm");
        QCOMPARE(m_document->selectedNode(), "Arm");
    }

    void anotherClipCanBeChosen()
    {
        m_document->renameClip("Hop");
        m_document->addClip("Idle");
        QVERIFY(item("No curves to show"));
        clickItem("clips");
        clickItem("Hop");
        QCOMPARE(m_document->clipIndex(), 0);
        QCOMPARE(scene().shown.size(), 3);
    }

    void thousandsOfClipsMakeOnlyTheRowsThatShow()
    {
        const auto itemCount = [this] { return m_window->findChildren<QObject *>().size(); };
        const qsizetype before = itemCount();
        QList<AnimationClip> clips(5000);
        clips[1].setName("Second");
        m_document->reset(clips);
        clickItem("clips");
        settle();
        QVERIFY(itemCount() < before + 1000);
        press(Qt::Key_Down);
        press(Qt::Key_Return);
        QCOMPARE(m_document->clip().name(), "Second");
    }

    void typingGoesToAMenusItem()
    {
        const float first = keysOf(*m_document, X).first().value();
        m_document->selectCurves({X});
        click(keyAt(X, 1), {}, Qt::RightButton);
        settle();
        type("rev");
        QCOMPARE(m_document->undoText(), "Reverse Keys");
        QCOMPARE(keysOf(*m_document, X).last().value(), first);
    }

    void keysThatComeBackHiddenAreNotSelected()
    {
        m_document->select({{X, {1}}});
        m_document->copy();
        run("editor.filter = 'y'");
        m_document->setCurrentTime(1.5);
        QVERIFY(m_document->paste());
        QCOMPARE(keysOf(*m_document, X).size(), 5);
        QCOMPARE(m_document->selectedKeyCount(), 0);
    }

    void curvesAreRedGreenAndBlueOnEitherPalette()
    {
        for (const QString base : {"#ffffff", "#202020"}) {
            run(QString("editor.palette.base = '%1'").arg(base));
            const QImage image = settle();
            QCOMPARE(image.pixelColor(at(0.63, 3.3) * image.devicePixelRatio()), QColor(base));
            for (const auto &[id, hue] : {std::pair{X, 358}, {Y, 128}, {Z, 217}}) {
                const double value = hopClip().valueAt("Location", 1.3)[id.component];
                VERIFY_NEAR(colorNear(at(1.3, value)).hue(), hue, 6);
            }
        }
    }

    void theSheetListsShortcutsAndTooltipsAppear()
    {
        press(Qt::Key_Question, Qt::ShiftModifier);
        QVERIFY(item(QKeySequence(QKeySequence::Paste).toString(QKeySequence::NativeText)));
        press(Qt::Key_Escape);
        QVERIFY(!item("Keyboard"));
        QTest::mouseMove(m_window, keyAt(Y, 1) + QPoint(2, 2));
        QTest::mouseMove(m_window, keyAt(Y, 1));
        QTRY_VERIFY(item("Location Y: 7 at 1 s"));
        QTest::mouseMove(m_window, item("Fit All")->mapToScene({5, 5}).toPoint());
        QTRY_VERIFY(item("Fit All (A)"));
    }

    void anEditorOutlivesItsDocument()
    {
        run("editor.document = Qt.createQmlObject('import ClipKit.Editor; ClipDocument {}', "
            "loader);"
            "editor.document.setKey('x', 1)");
        QCOMPARE(scene().shown.size(), 1);
        delete run("editor.document").value<QObject *>();
        drag(at(0, 1), at(1, 0));
        QVERIFY(item("No curves to show"));
    }

    void anEditorWorksAfterAnotherEngineHasGone()
    {
        QVERIFY(QmlScene("import ClipKit.Editor\nCurveEditor {}").root());
        cleanup();
        init();
        click(keyAt(X, 1));
        press(Qt::Key_Backspace);
        QCOMPARE(keysOf(*m_document, X).size(), 3);
        clickItem("Undo");
        QCOMPARE(m_document->clip(), hopClip());
    }

    void theManualsExampleRuns()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("slide.clipkit");
        QVERIFY(!hasErrors(writeClipFile(
            path, {{{channelFromArrays("x", ChannelType::Number, {0, 1}, {50, 90})}}})));
        QString source = readFile(fixturePath("../docs/curve-editor.md"));
        source = source.section("```qml", 1).section("```", 0, 0).replace("slide.clipkit", path);
        QmlScene example(source.replace("visible: true", ""));
        QTRY_VERIFY(example.run("box.x").toDouble() >= 50);
    }
};

CLIPKIT_TEST(ControlsTest)
#include "controls_test.moc"
