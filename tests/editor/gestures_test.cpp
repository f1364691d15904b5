#include "editorwindow.h"

#include <QtCore/QRandomGenerator>
#include <QtGui/QClipboard>

class GesturesTest : public EditorWindowTest
{
    Q_OBJECT

private slots:
    void theValueBarScalesAboutItsOtherEnd()
    {
        m_document->selectCurves({X});
        const QPoint top = inWindow({scene().valueBar().center().x(), scene().valueBar().top()});
        drag(top, {top.x(), at(0, 6).y()});
        for (const auto &[index, value] : {std::pair{0, 0}, {1, 2}, {2, 6}, {3, 4}})
            VERIFY_NEAR(keysOf(*m_document, X)[index].value(), value, 2 * valuePerPixel());
        QCOMPARE(steps(), 1);
    }

    void clicksAndBoxesSelect()
    {
        const auto selects = [this](const Selection &keys) {
            return m_document->selection() == keys;
        };
        click(keyAt(X, 1));
        QVERIFY(selects({{X, {1}}}));
        click(keyAt(Y, 2), Qt::ShiftModifier);
        QVERIFY(selects({{X, {1}}, {Y, {2}}}));
        click(keyAt(X, 1), Qt::ShiftModifier);
        QVERIFY(selects({{Y, {2}}}));
        drag(at(0.5, 4), at(2.5, -3.5));
        QVERIFY(selects({{X, {1, 2}}, {Z, {1, 2}}}));
        drag(at(2.9, 4), at(3.05, 1), Qt::ShiftModifier);
        QVERIFY(selects({{X, {1, 2, 3}}, {Z, {1, 2}}}));
        drag(at(0.5, -1), at(2.5, -3.5), Qt::ControlModifier);
        QVERIFY(selects({{X, {1, 2, 3}}}));
        press(QKeySequence::Delete);
        QCOMPARE(timesOf(*m_document, X), QList<float>{0});
        press(QKeySequence::SelectAll);
        QCOMPARE(m_document->selectedKeyCount(), 9);
        click(at(0.5, 3));
        QVERIFY(selects({}));
    }

    void aDragShowsAtOnceAndIsOneStep()
    {
        startDrag(keyAt(X, 1), at(1.41, 2));
        QCOMPARE(keysOf(*m_document, X)[1].time(), 42.0F / 30);
        QCOMPARE(steps(), 0);
        QTest::mouseRelease(m_window, Qt::LeftButton, {}, at(1.41, 2));
        VERIFY_NEAR(keysOf(*m_document, X)[1].value(), 2, valuePerPixel());
        QCOMPARE(steps(), 1);
        const AnimationClip edited = m_document->clip();
        press(QKeySequence::Undo);
        QCOMPARE(m_document->clip(), hopClip());
        QCOMPARE(run("hostUndos").toInt(), 0);
        press(QKeySequence::Redo);
        QCOMPARE(m_document->clip(), edited);
    }

    void escapeAndUndoCancelADrag()
    {
        for (const bool escapes : {true, false}) {
            startDrag(keyAt(X, 1), at(1.5, 2));
            QVERIFY(m_document->clip() != hopClip());
            if (escapes)
                press(Qt::Key_Escape);
            else
                press(QKeySequence::Undo);
            QTest::mouseMove(m_window, at(1.6, 2));
            QTest::mouseRelease(m_window, Qt::LeftButton, {}, at(1.6, 2));
            QCOMPARE(m_document->clip(), hopClip());
            QCOMPARE(steps(), 0);
        }
    }

    void shiftLocksTheAxisAndControlReversesSnapping()
    {
        drag(keyAt(X, 1), at(1.5, 1.4), Qt::ShiftModifier);
        QCOMPARE(keysOf(*m_document, X)[1].coords(), QVector2D(1.5, 1));
        drag(keyAt(X, 1), at(1.6, 4), Qt::ShiftModifier);
        QCOMPARE(keysOf(*m_document, X)[1].time(), 1.5F);
        VERIFY_NEAR(keysOf(*m_document, X)[1].value(), 4, valuePerPixel());
        drag(keyAt(X, 1), at(1.215, 4), Qt::ControlModifier);
        VERIFY_NEAR(keysOf(*m_document, X)[1].time(), 1.215, 1 / scene().time.scale());
    }

    void aKeyPassesItsNeighbourAndReplacesOneItLandsOn()
    {
        drag(keyAt(X, 1), at(2.5, 1), Qt::ShiftModifier);
        QCOMPARE(timesOf(*m_document, X), QList<float>({0, 2, 2.5, 3}));
        drag(keyAt(X, 2), at(2, 1), Qt::ShiftModifier);
        QCOMPARE(timesOf(*m_document, X), QList<float>({0, 2, 3}));
        QCOMPARE(keysOf(*m_document, X)[1].value(), 1);
        press(QKeySequence::Undo);
        press(QKeySequence::Undo);
        QCOMPARE(m_document->clip(), hopClip());
    }

    void handlesStayAlignedUntilBroken()
    {
        click(keyAt(X, 1));
        drag(handleOf(X, 1, Side::Right), at(1.5, 0));
        VERIFY_NEAR(slopeBeside(*m_document, X, 1, 1), -2, 0.1);
        VERIFY_NEAR(slopeBeside(*m_document, X, 1, -1), -2, 0.1);
        VERIFY_NEAR(keysOf(*m_document, X)[1].outWeight(), 0.5, 0.01);
        drag(handleOf(X, 1, Side::Right), at(1.5, 3), Qt::AltModifier);
        VERIFY_NEAR(slopeBeside(*m_document, X, 1, 1), 4, 0.1);
        VERIFY_NEAR(slopeBeside(*m_document, X, 1, -1), -2, 0.1);
        drag(handleOf(X, 1, Side::Left), at(0.5, 1));
        VERIFY_NEAR(slopeBeside(*m_document, X, 1, 1), 4, 0.1);
        VERIFY_NEAR(slopeBeside(*m_document, X, 1, -1), 0, 0.1);
        QCOMPARE(steps(), 3);
    }

    void theRangeBarScalesAndMovesTheSelection()
    {
        drag(at(0.5, 4), at(3.05, 0.5));
        drag(along(scene().rangeBar(), 3), along(scene().rangeBar(), 2));
        QCOMPARE(timesOf(*m_document, X), QList<float>({0, 1, 1.5, 2}));
        drag(along(scene().rangeBar(), 1.2), along(scene().rangeBar(), 1.7));
        QCOMPARE(timesOf(*m_document, X), QList<float>({0, 1.5, 2, 2.5}));
        QCOMPARE(timesOf(*m_document, Y), QList<float>({0, 1, 2, 3}));
    }

    void aMiddleClickAddsAKeyAndAMiddleDragPans()
    {
        click(at(1.5, 7.2), {}, Qt::MiddleButton);
        QCOMPARE(timesOf(*m_document, Y), QList<float>({0, 1, 1.5, 2, 3}));
        VERIFY_NEAR(m_document->clip().valueAt("Location", 1.5)[1], 7.2, valuePerPixel());
        const QPoint before = keyAt(X, 1);
        drag(at(1, 3), at(1, 3) + QPoint(80, -40), {}, Qt::MiddleButton);
        QCOMPARE(keyAt(X, 1), before + QPoint(80, -40));
        QCOMPARE(steps(), 1);
    }

    void aDoubleClickInsertsAKeyWithoutChangingTheShape()
    {
        doubleClick(at(1.4, hopClip().valueAt("Location", 1.4)[0]));
        QCOMPARE(timesOf(*m_document, X), QList<float>({0, 1, 1.4F, 2, 3}));
        for (int i = 0; i <= 60; ++i) {
            VERIFY_NEAR(m_document->clip().valueAt("Location", i / 20.0)[0],
                        hopClip().valueAt("Location", i / 20.0)[0], 1e-6);
        }
    }

    void theWheelZoomsEachAxisAboutThePointer()
    {
        const QPoint pointer = keyAt(X, 1);
        const auto zoomsBy = [&](Qt::KeyboardModifiers modifiers, double time, double value) {
            const Scene before = scene();
            wheel(pointer, {0, 1}, modifiers);
            QCOMPARE(scene().time.scale() / before.time.scale(), time);
            QCOMPARE(scene().value.scale() / before.value.scale(), value);
            QVERIFY((keyAt(X, 1) - pointer).manhattanLength() <= 2);
        };
        zoomsBy({}, 1.2, 1.2);
        zoomsBy(Qt::ControlModifier, 1.2, 1);
        zoomsBy(Qt::ShiftModifier, 1, 1.2);
        const int x = keyAt(X, 1).x();
        wheel(pointer, {1, 0});
        QCOMPARE(keyAt(X, 1).x(), x + 60);
    }

    void extremeZoomStillDrawsEditsAndFramesAgain()
    {
        const QPoint home = keyAt(Y, 2);
        for (const int notches : {40, -40}) {
            const QPoint pointer = at(1.5, 3);
            for (int i = 0; i < 20; ++i)
                wheel(pointer, {0, notches});
            click(pointer, Qt::ControlModifier, Qt::MiddleButton);
            QVERIFY(!settle().isNull());
            drag(pointer, pointer + QPoint(50, -50));
            QVERIFY(!hasErrors(m_document->clip().validate()));
            QCOMPARE(steps(), 2);
            press(QKeySequence::Undo);
            press(QKeySequence::Undo);
            QCOMPARE(m_document->clip(), hopClip());
            press(Qt::Key_A);
            QCOMPARE(keyAt(Y, 2), home);
        }
    }

    void frameSelectionFillsTheViewWithIt()
    {
        drag(at(0.5, 4), at(2.5, 0.5));
        press(Qt::Key_F);
        QVERIFY(scene().time.range().low > 0.8 && scene().time.range().low < 1);
        QVERIFY(scene().time.range().high > 2 && scene().time.range().high < 2.2);
        QVERIFY(scene().value.range().low > 0 && scene().value.range().high < 4);
    }

    void theRulerScrubsAndKeysStep()
    {
        drag(along(scene().ruler(), 0.3), along(scene().ruler(), 1.5));
        QCOMPARE(m_document->currentTime(), 1.5);
        press(Qt::Key_Right);
        QCOMPARE(m_document->currentTime(), 46.0 / 30);
        press(Qt::Key_Up);
        QCOMPARE(m_document->currentTime(), 2);
        press(Qt::Key_Left);
        press(Qt::Key_I);
        press(Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(keysOf(*m_document, Z)[2].time(), 58.0F / 30);
    }

    void markersAreAddedNamedMovedAndDeleted()
    {
        const QRectF lane = scene().markerLane();
        doubleClick(along(lane, 1));
        type("<b>Step");
        click(along(scene().ruler(), 0));
        press(Qt::Key_M);
        press(Qt::Key_Escape);
        drag(along(lane, 0), along(lane, 2));
        QVERIFY(m_document->clip().markers() == QList<Marker>({{"<b>Step", 1}, {"Marker", 2}}));
        chooseFromMenu(along(lane, 2), {"Rename Marker"});
        type("Land");
        chooseFromMenu(along(lane, 1), {"Delete Marker"});
        QVERIFY(m_document->clip().markers() == QList<Marker>({{"Land", 2}}));
    }

    void copiedKeysPasteAtThePlayheadAndForeignTextDoesNot()
    {
        drag(at(0.5, 4), at(2.5, 0.5));
        press(QKeySequence::Copy);
        click(along(scene().ruler(), 2.5));
        press(QKeySequence::Paste);
        QCOMPARE(timesOf(*m_document, X), QList<float>({0, 1, 2, 2.5, 3, 3.5}));
        QCOMPARE(keysOf(*m_document, X).last().value(), 3);
        const QString keys = QGuiApplication::clipboard()->text();
        for (const QString &text :
             {QString("Dear diary"), QString("{}"), keys.left(keys.size() / 2)}) {
            QGuiApplication::clipboard()->setText(text);
            press(QKeySequence::Paste);
            QVERIFY(item("The clipboard holds no keys."));
        }
        press(QKeySequence::Undo);
        QCOMPARE(m_document->clip(), hopClip());
    }

    void draggingAnAngleTurnsTheRotation()
    {
        m_document->reset({{turnChannel({{0, 0, 0}, {20, 80, -30}, {0, 0, 0}})}});
        drag(keyAt(Y, 1), at(1, 50), Qt::ShiftModifier);
        VERIFY_NEAR(angleBetween(m_document->clip().valueAt("Rotation", 1), {20, 50, -30}), 0,
                    valuePerPixel());
        clickItem("Euler");
        QCOMPARE(scene().shown.size(), 4);
        drag(keyAt({0, 0}, 1), at(1, 0.6), Qt::ShiftModifier);
        VERIFY_NEAR(keysOf(*m_document, {0, 0})[1].value(), 0.6, valuePerPixel());
    }

    void theNormalizedViewMovesEachCurveInItsOwnUnits()
    {
        m_document->reset({{channelFromArrays("far", ChannelType::Number, {0, 1, 2}, {0, 1000, 0}),
                            channelFromArrays("fine", ChannelType::Number, {0, 2}, {0, 0.01})}});
        press(Qt::Key_N);
        QCOMPARE(keyAt(X, 1).y(), keyAt({1, 0}, 1).y());
        click(keyAt({1, 0}, 1));
        drag(keyAt(X, 1), at(1, 500), Qt::ShiftModifier);
        VERIFY_NEAR(m_document->clip().valueAt("far", 1)[0], 500, 5);
        VERIFY_NEAR(m_document->clip().valueAt("fine", 2)[0], 0.005, 5e-5);
    }

    void randomInputLeavesAValidClipAndAWorkingUndo()
    {
        AnimationClip original = hopClip();
        original.appendChannel(turnChannel({{0, 0, 0}, {3, 8, -2}, {0, 1, 0}}));
        m_document->reset({original});
        QRandomGenerator random(7);
        const auto pick = [&random](const auto &list) {
            return list[random.bounded(int(list.size()))];
        };
        const auto anyPoint = [&] {
            const QList<CurveId> ids = scene().shown;
            if (!ids.isEmpty() && random.bounded(2) == 0) {
                const CurveId id = pick(ids);
                const QPointF key =
                    scene().keyPoint(id, random.bounded(int(scene().curves[id].keyCount())));
                if (scene().plot().contains(key))
                    return inWindow(key);
            }
            return inWindow(
                {random.bounded(m_view->width() - 1), random.bounded(m_view->height() - 1)});
        };
        const QList<Qt::KeyboardModifiers> modifiers{
            {}, {}, Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier};
        const QList<Qt::Key> keys{Qt::Key_A,  Qt::Key_C,    Qt::Key_D,      Qt::Key_F,
                                  Qt::Key_I,  Qt::Key_N,    Qt::Key_V,      Qt::Key_Z,
                                  Qt::Key_Up, Qt::Key_Left, Qt::Key_Delete, Qt::Key_Escape};
        for (int i = 0; i < 150; ++i) {
            const Qt::MouseButton button =
                random.bounded(4) == 0 ? Qt::MiddleButton : Qt::LeftButton;
            const QPoint from = anyPoint();
            const QPoint to = random.bounded(4) == 0 ? from : anyPoint();
            startDrag(from, to, pick(modifiers), button);
            // Interruptions in mid-drag are what finds stale indices.
            if (const int interruption = random.bounded(12); interruption == 0)
                wheel(to, {0, random.bounded(-3, 4)});
            else if (interruption == 1)
                m_document->setShowsAngles(!m_document->showsAngles());
            else if (interruption < 5)
                press(pick(keys), Qt::ControlModifier);
            QTest::mouseMove(m_window, anyPoint());
            QTest::mouseRelease(m_window, button, {}, to);
            const Qt::Key key = pick(keys);
            press(key, pick(modifiers));
            if (i % 15 == 0)
                settle();
            QVERIFY(!m_document->isEditing());
            QVERIFY(!hasErrors(m_document->clip().validate()));
        }
        QVERIFY(steps() > 10);
        m_document->undoStack()->setIndex(0);
        QCOMPARE(m_document->clip(), original);
    }

    void theDopeSheetRetimesWholeRows()
    {
        clickItem("Dope Sheet");
        QCOMPARE(scene().rows.size(), 2);
        settle();
        clickItem("fold", {}, item("Location"));
        drag(along(scene().rowRect(0), 1), along(scene().rowRect(2), 1.5));
        for (const CurveId id : {X, Y, Z})
            QCOMPARE(timesOf(*m_document, id), QList<float>({0, 1.5, 2, 3}));
        QCOMPARE(keysOf(*m_document, Y)[1].value(), 7);
        drag(along(scene().rowRect(6), 1.2), along(scene().rowRect(4), 2.2));
        drag(along(scene().rowRect(4), 2), along(scene().rowRect(4), 2.5));
        QCOMPARE(timesOf(*m_document, Z), QList<float>({0, 2, 2.5, 3}));
        doubleClick(along(scene().rowRect(2), 0.5));
        QCOMPARE(timesOf(*m_document, X), QList<float>({0, 0.5, 1.5, 2, 3}));
        const QQuickItem *row = item("Y");
        VERIFY_NEAR(row->mapToScene(row->boundingRect().center()).y(),
                    along(scene().rowRect(3), 0).y(), 0.5);
    }

    void theDopeSheetScrollsUnderABox()
    {
        AnimationClip clip;
        for (int bone = 0; bone < 60; ++bone) {
            Channel channel = hopClip().channels()[0];
            channel.setNode(QString("bone %1").arg(bone));
            clip.appendChannel(channel);
        }
        m_document->reset({clip});
        clickItem("Dope Sheet");
        QCOMPARE(scene().rows.size(), 61);
        const QPoint below = inWindow({scene().time.toPixel(1.5), scene().plot().bottom() + 25});
        startDrag(along(scene().rowRect(3), 0.5), below);
        QTRY_COMPARE_WITH_TIMEOUT(m_document->selectedKeyCount(), 58 * 3, 30'000);
        QTest::mouseRelease(m_window, Qt::LeftButton, {}, below);
        QVERIFY(scene().rowOffset > 0);

        // The summary row is still there, for a click and for a box.
        m_document->clearSelection();
        const double offset = scene().rowOffset;
        click(along(scene().summaryRect(), 1));
        QCOMPARE(scene().rowOffset, offset);
        QCOMPARE(m_document->selectedKeyCount(), 60 * 3);
        drag(along(scene().summaryRect(), 1.5), along(scene().summaryRect(), 3.05));
        QCOMPARE(m_document->selectedKeyCount(), 2 * 60 * 3);

        m_document->clearSelection();
        for (const int bone : {7, 50}) {
            m_document->selectNode(QString("bone %1").arg(bone));
            QVERIFY(scene().rowRect(bone + 1).top() >= scene().summaryRect().bottom());
            QVERIFY(scene().rowRect(bone + 1).bottom() <= scene().plot().bottom());
        }
    }
};

CLIPKIT_TEST(GesturesTest)
#include "gestures_test.moc"
