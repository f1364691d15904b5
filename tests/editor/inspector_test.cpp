#include "ClipKit/Editor/Impl/curveview.h"
#include "ClipKit/Editor/Impl/inspection.h"
#include "editor/windowtest.h"
#include "editorfixtures.h"
#include "formats/files.h"

#include <QtGui/QClipboard>
#include <QtQml/QQmlApplicationEngine>
#include <QtQml/QQmlExpression>

/// ClipInspector in a running copy of the gallery, by the X server's own mouse and keys.
class InspectorTest : public WindowTest
{
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<QQmlApplicationEngine> m_engine;
    std::unique_ptr<WarningLog> m_warnings;
    QString m_page;

    /// With `source`, the page has that in it.
    void openPage(const QString &name, const QByteArray &source = {})
    {
        m_folder = std::make_unique<QTemporaryDir>();
        const QString gallery = copyOfGallery(m_folder->path());
        m_page = gallery + "/pages/" + name;
        if (!source.isEmpty())
            writeFile(m_page, source);
        const QVariantMap page{{"title", name},
                               {"group", "Pages"},
                               {"url", QUrl::fromLocalFile(m_page)},
                               {"source", QString(readFile(m_page))}};
        m_engine->setInitialProperties(
            {{"cpuClock", {}}, {"pages", QVariantList{page}}, {"pageIndex", 0}});
        m_engine->load(gallery + "/Main.qml");
        m_window = qobject_cast<QQuickWindow *>(m_engine->rootObjects().last());
        m_window->requestActivate();
        QVERIFY(QTest::qWaitForWindowActive(m_window, 30'000));
        press(Qt::Key_F12);
        QTRY_VERIFY(m_window->findChild<Qml::Inspection *>() && works().playerCount() > 0);
    }

    Qml::Inspection &works() { return *m_window->findChild<Qml::Inspection *>(); }
    const Scene &scene() { return m_window->findChild<Qml::CurveView *>()->scene(); }
    QPoint inCurves(QPointF point)
    {
        return m_window->findChild<Qml::CurveView *>()->mapToScene(point).toPoint();
    }
    QPoint keyAt(CurveId id, qsizetype index)
    {
        settle();
        return inCurves(scene().keyPoint(id, index));
    }

    /// In the page, where its ids are known.
    QVariant run(const QString &script)
    {
        auto *page = QQmlExpression(qmlContext(m_window), m_window, "stage.item")
                         .evaluate()
                         .value<QObject *>();
        return QQmlExpression(qmlContext(page->findChild<ClipPlayer *>()), page, script).evaluate();
    }

    QVariantMap row(const QString &role)
    {
        for (const QVariant &each : works().property("rows").toList()) {
            if (each.toMap()["role"] == role)
                return each.toMap();
        }
        return {};
    }

    /// Those of the page that are no longer as they were.
    QByteArrayList changedLines(const QByteArray &before)
    {
        const QByteArrayList old = before.split('\n');
        QByteArrayList lines = readFile(m_page).split('\n');
        for (qsizetype i = lines.size() == old.size() ? lines.size() - 1 : -1; i >= 0; --i) {
            if (lines[i] == old[i])
                lines.remove(i);
        }
        return lines;
    }

    void takePicture(const QString &name)
    {
        if (const QString folder = qEnvironmentVariable("CLIPKIT_SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(300);
            settle().save(QDir(folder).filePath(name + ".png"));
        }
    }

public:
    InspectorTest()
    {
        QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
        useRealInput();
    }

private slots:
    // One engine, since Qt 6.7 breaks a CurveEditor in a second.
    void initTestCase()
    {
        m_engine = std::make_unique<QQmlApplicationEngine>();
        m_engine->addImportPath(CLIPKIT_QML_PATH);
    }
    void init() { m_warnings = std::make_unique<WarningLog>(); }
    void cleanup()
    {
        if (QTest::currentTestFailed())
            takePicture(QString("failed-") + QTest::currentTestFunction());
        delete std::exchange(m_window, nullptr);
        const QString warnings = m_warnings->take().join('\n');
        m_warnings.reset();
        QVERIFY2(warnings.isEmpty(), qPrintable(warnings));
    }
    void cleanupTestCase() { m_engine.reset(); }

    void itSaysWhyALayerIsNotShowing()
    {
        openPage("62-mixing-in-2D.qml");
        const int line =
            int(readFile(m_page).first(readFile(m_page).indexOf("ClipPlayer {")).count('\n')) + 1;
        QTRY_VERIFY(item(QString("62-mixing-in-2D.qml:%1").arg(line), item("players")));
        QTRY_VERIFY(item("Not showing: its weight is 0, from glowing.checked ? 1 : 0"));
        VERIFY_NEAR(row("At 1")["weight"].toDouble(), 0.6, 1e-6);
        takePicture("layer");
        clickItem("Glow");
        QTRY_COMPARE(row("Layer")["weight"].toDouble(), 1);
        QCOMPARE(row("Layer")["remark"], "");
    }

    void aDraggedKeyShowsAtOnceAndIsSavedAsOneLine()
    {
        openPage("62-mixing-in-2D.qml");
        const QByteArray before = readFile(m_page);
        clickItem("Asleep");
        QTRY_VERIFY(row("State asleep")["time"].toDouble() > 1);
        clickItem("Pause");
        clickItem("State asleep: Clip");
        QTRY_COMPARE(item("length")->property("text"), "3");
        const double scale = run("box.scale").toDouble();
        const QPoint to = keyAt(X, 1) + QPoint(0, 25);
        startDrag(keyAt(X, 1), to);
        QTRY_VERIFY(run("box.scale").toDouble() < scale - 1e-4);
        xdotool({"mouseup", "1"});
        if (!hasRealInput())
            QTest::mouseRelease(m_window, Qt::LeftButton, {}, to);
        QTRY_VERIFY(works().document()->isModified());
        takePicture("tuning");
        QCOMPARE(readFile(m_page), before);
        press(QKeySequence::Save);
        QTRY_VERIFY(!works().document()->isModified());
        const QByteArrayList diff = changedLines(before);
        QCOMPARE(diff.size(), 1);
        qInfo() << diff[0].trimmed();
        VERIFY_CONTAINS(
            diff[0],
            QRegularExpression(R"(times: \[0, 1.5, 3\]; values: \[1, 0\.\d{1,4}, 1\] \} \}$)"));

        // Both hops are instances of one component, whose middle key is all bindings.
        clickItem("At 0: Hop");
        drag(keyAt(X, 1), keyAt(X, 1) + QPoint(20, -20));
        QTRY_VERIFY(works().document()->errorString().contains("locked"));
        takePicture("locked");
        click(keyAt(X, 0));
        clickItem("field1");
        press(QKeySequence::SelectAll);
        type("-7");
        QTRY_COMPARE(run("moods.states[0].clip.points[1].clip.valueAt('y', 0)").toDouble(), -7);
        run("moods.states[0].clip.points[1].clip.height = 200");
        VERIFY_NEAR(run("moods.states[0].clip.points[1].clip.valueAt('y', 0.55)").toDouble(), -200,
                    1e-3);
        clickItem("Save");
        QTRY_COMPARE(changedLines(before).size(), 2);

        // Somebody else has the file open too.
        const QByteArray theirs = readFile(m_page) + "// theirs\n";
        writeFile(m_page, theirs);
        drag(keyAt(X, 0), keyAt(X, 0) + QPoint(0, 20));
        clickItem("Save");
        QTRY_VERIFY(works().document()->errorString().contains(
            "has changed since it was loaded. Copy as QML"));
        QCOMPARE(readFile(m_page), theirs);
        clickItem("Copy as QML");
        QTRY_VERIFY(QGuiApplication::clipboard()->text().startsWith("Clip {"));
    }

    void itRewindsToAChangeOfState()
    {
        openPage("62-mixing-in-2D.qml");
        QTRY_VERIFY(works().now() > 1);
        clickItem("Asleep");
        QTRY_VERIFY(row("State asleep")["time"].toDouble() > 1.2);
        QVERIFY(run("box.scale").toDouble() < 0.97);
        clickItem("awake → asleep");
        QTRY_VERIFY(works().secondsBack() > 1);
        QVERIFY(row("State asleep")["time"].toDouble() < 0.5);
        QVERIFY(run("box.scale").toDouble() > 0.98);
        takePicture("rewound");

        const QQuickItem *bar = item("rewind");
        click(bar->mapToScene({bar->width() * (1 - (works().secondsBack() + 0.3) / 10), 10})
                  .toPoint());
        QTRY_COMPARE(row("State awake")["weight"].toDouble(), 1);
        QVERIFY(run("box.y").toDouble() < 0);
        const double back = works().secondsBack();
        clickItem("Step");
        QTRY_VERIFY(works().secondsBack() < back);
        clickItem("Resume");
        QTRY_COMPARE(row("State asleep")["weight"].toDouble(), 1);
        QCOMPARE(run("box.y").toDouble(), 0);
    }

    void aBarIsMovedAndThoseBoundToItFollow()
    {
        openPage("23-a-title-sequence.qml");
        const QByteArray before = readFile(m_page);
        clickItem("Clip", {}, item("activities"));
        QTRY_VERIFY(works().document());
        settle();
        QCOMPARE(scene().bars.size(), 7);
        const double lineStart = run("line.at").toDouble();
        const QPoint from = inCurves(scene().barRect(0).center());
        drag(from, from + QPoint(qRound(0.5 * scene().time.scale()), 0));
        QTRY_VERIFY(works().document()->isModified());
        VERIFY_NEAR(run("title.at").toDouble(), 0.5, 0.011);
        VERIFY_NEAR(run("line.at").toDouble(), lineStart + 0.5, 0.011);
        VERIFY_NEAR(scene().bars[1].start(), lineStart + 0.5, 0.011);
        takePicture("bars");
        press(QKeySequence::Save);
        QTRY_COMPARE(changedLines(before).size(), 1);
        VERIFY_CONTAINS(changedLines(before)[0], "stagger: 0.08; at: 0.");
        press(QKeySequence::Undo);
        QTRY_COMPARE(run("line.at").toDouble(), lineStart);
    }

    void itListsMarkersAndWhatFoundNoTarget()
    {
        openPage("10-faults.qml", R"(import QtQuick; import ClipKit
Item {
    id: box
    ClipPlayer {
        id: hopper; target: box; running: true; loops: -1
        layers: ClipLayer { mask: ["x"]; Clip { NumberChannel { name: "y"; times: [0]; values: [1] } } }
        Clip { markers: ClipMarker { name: "land"; time: 0.2 } NumberChannel { name: "opacty"; times: [0, 1]; values: [0, 1] } }
    }
    ClipAnimation { id: idle; target: box; Clip { NumberChannel { name: "x"; times: [0, 1]; values: [0, 1] } } }
})");
        QTRY_VERIFY(item("idle (stopped)") && item("hopper"));
        clickItem("hopper");
        QTRY_VERIFY(item("land", item("events")));
        VERIFY_CONTAINS(item("faults")->property("text").toString(), "opacty");
        QVERIFY(item("Not showing: its mask lets none of its channels through"));
        takePicture("faults");
        clickItem("playerFilter");
        type("qml:9");
        QTRY_COMPARE(works().playerCount(), 1);
        VERIFY_CONTAINS(m_warnings->take().join(' '), "opacty");
    }
};

CLIPKIT_TEST(InspectorTest)
#include "inspector_test.moc"
