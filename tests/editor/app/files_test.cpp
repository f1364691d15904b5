#include "editor/app/appwindow.h"
#include "formats/files.h"
#include "support/qmlscene.h"

#include <QtCore/QMimeData>
#include <QtGui/QClipboard>
#include <QtTest/QSignalSpy>

#include <csignal>
#include <sys/resource.h>

/// The File menu, and all that keeps work from being lost.
class FilesTest : public AppWindowTest
{
    Q_OBJECT

    Files &files() { return *m_session->files(); }
    QString warnings() { return files().property("warnings").toString(); }

    void saveAs(const QString &name)
    {
        press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        chooseFile(path(name));
    }

    void exportAs(const QString &entry, const QString &name)
    {
        chooseFromMenuBar({"File", "Export", entry});
        chooseFile(path(name));
    }

    static float elbowXIn(const QString &path)
    {
        return readClipFile(path)->clips.value(0).valueAt("Location", 0, "Elbow").toVector3D().x();
    }

public:
    FilesTest() : AppWindowTest(false) { }

private slots:
    void aSavedFileFindsItsModelAfterBothHaveMoved()
    {
        typeElbowX("0.5");
        QCOMPARE(m_window->title(), "arm.glb* - ClipKit Editor");
        const QByteArray model = readFile(path("arm.glb"));
        QDir(path("")).mkdir("clips");
        press(QKeySequence::Save);
        chooseFile(path("clips/wave"));
        QCOMPARE(m_window->title(), "wave.clipkit - ClipKit Editor");
        QCOMPARE(readFile(path("arm.glb")), model);
        const QList<AnimationClip> saved = document().clips();

        press(QKeySequence::New);
        QVERIFY(rig().isStandIn());
        QDir(path("")).mkdir("moved");
        QVERIFY(QDir(path("")).rename("clips", "moved/clips"));
        QVERIFY(QDir(path("")).rename("arm.glb", "moved/arm.glb"));
        open(path("moved/clips/wave.clipkit"));
        QCOMPARE(document().clips(), saved);
        QVERIFY(!rig().isStandIn());
        QCOMPARE(warnings(), "");
    }

    void clipsWhoseModelIsGoneOpenAndTakeAnother()
    {
        saveAs("wave.clipkit");
        QVERIFY(QFile::rename(path("arm.glb"), path("other.glb")));
        open(path("wave.clipkit"));
        QVERIFY(rig().isStandIn());
        VERIFY_CONTAINS(warnings(), "arm.glb");
        chooseFromMenuBar({"File", "Choose Model…"});
        chooseFile(path("other.glb"));
        QVERIFY(!rig().isStandIn());
        QVERIFY(document().isModified());
        press(QKeySequence::Save);
        waitUntilIdle();
        QCOMPARE(readClipFile(path("wave.clipkit"))->modelPath, path("other.glb"));
    }

    void recentAndDroppedFilesOpen()
    {
        QMimeData dropped;
        dropped.setUrls(
            {QUrl::fromLocalFile(writeFile(path("w #1 é.anim"), readFile(dataPath("wave.anim"))))});
        QDragEnterEvent entering(QPoint(300, 300), Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent dropping({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QCoreApplication::sendEvent(m_window, &entering);
        QCoreApplication::sendEvent(m_window, &dropping);
        waitUntilIdle();
        QCOMPARE(files().name(), "w #1 é.anim");
        QVERIFY(rig().isStandIn());

        chooseFromMenuBar({"File", "Open Recent", path("arm.glb")});
        waitUntilIdle();
        QCOMPARE(files().name(), "arm.glb");
    }

    void everyExportHoldsTheEdit_data()
    {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("name");
        QTest::newRow("glTF") << "glTF…" << "out.gltf";
        QTest::newRow("cubic") << "GLB with Cubic Splines…" << "out.glb";
        QTest::newRow("Qt 3D JSON") << "Qt 3D JSON…" << "out.json";
        QTest::newRow("QML") << "QML for Qt Quick…" << "Out.qml";
        if (CanDrawMesh)
            QTest::newRow("QML for Qt 3D") << "QML for Qt 3D…" << "Out.qml";
    }
    void everyExportHoldsTheEdit()
    {
        QFETCH(QString, entry);
        QFETCH(QString, name);
        typeElbowX("0.5");
        exportAs(entry, name);
        QVERIFY2(!prompt().isOpen(), qPrintable(prompt().text()));
        QVERIFY(document().isModified());
        open(path(name));
        answer("Save the changes?", "Discard");
        QCOMPARE(files().name(), name);
        QCOMPARE(rig().isStandIn(), !name.contains(".gl"));
        QCOMPARE(document().clip().channels().last().valueAt(0).toVector3D(), QVector3D(0.5, 1, 0));
    }

    void copiedQmlCanStandInAScene()
    {
        chooseFromMenuBar({"Edit", "Copy as QML for Qt Quick"});
        waitUntilIdle();
        QmlScene scene("import QtQuick; import ClipKit; Item { property Clip pasted:\n"
                       + QGuiApplication::clipboard()->text() + "}");
        QVERIFY2(scene.root(), qPrintable(scene.errors()));
        QCOMPARE(scene.run("pasted.valueAt('Location', 0.25, 'Shoulder').y").toDouble(), 0.25);
    }

    void onlyAnUntouchedExportOfQmlIsReplaced()
    {
        const QUrl file = QUrl::fromLocalFile(path("Lift.qml"));
        QVERIFY(document().saveAs(file));
        typeElbowX("0.5");
        QVERIFY(document().saveAs(file));
        VERIFY_CONTAINS(readFile(path("Lift.qml")), "Elbow");

        for (const QByteArray &byHand : {QByteArray(readFile(path("Lift.qml")) + "// mine\n"),
                                         readFile(dataPath("hop.qml"))}) {
            writeFile(path("Lift.qml"), byHand);
            QVERIFY(!document().saveAs(file));
            exportAs("QML for Qt Quick…", "Lift.qml");
            VERIFY_CONTAINS(prompt().text(), "by hand");
            answer("Something would be lost", "Cancel");
            QCOMPARE(readFile(path("Lift.qml")), byHand);

            exportAs("QML for Qt Quick…", "Lift.qml");
            QCOMPARE(prompt().title(), "Something would be lost");
            press(Qt::Key_Return);
            waitUntilIdle();
            QVERIFY(!prompt().isOpen());
            QCOMPARE(readFile(path("Lift.qml")), byHand);
        }
        exportAs("QML for Qt Quick…", "Lift.qml");
        answer("Something would be lost", "Replace Anyway");
        VERIFY_CONTAINS(readFile(path("Lift.qml")), "Elbow");
    }

    void savingWhatCameFromQmlWritesBackOrOffersACopy()
    {
        QByteArray byHand = "import ClipKit\nClip { // mine\n NumberChannel { name: 'x'; times: "
                            "[0, 1]; values: [2 * 2, 5] } }";
        open(writeFile(path("hop.qml"), byHand));
        QCOMPARE(document().locks()[X][0].value, "2 * 2");
        document().select({{X, {1}}});
        enter("field1", "7");
        press(QKeySequence::Save);
        QCOMPARE(readFile(path("hop.qml")), byHand.replace("5]", "7]"));
        QVERIFY(!document().isModified());

        writeFile(path("hop.qml"), byHand += "// theirs");
        enter("field1", "9");
        press(QKeySequence::Save);
        VERIFY_CONTAINS(prompt().text(), "hop.qml has changed");
        answer("The QML was not saved", "Copy as QML");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "value: 9");
        press(QKeySequence::Save);
        answer("The QML was not saved", "Save As…");
        chooseFile(path("hop"));
        QCOMPARE(files().name(), "hop.clipkit");
        QVERIFY(document().locks().isEmpty());
        QCOMPARE(readFile(path("hop.qml")), byHand);
    }

    void aBrokenFileLeavesTheDocumentAlone_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"cut.glb", "cut.clipkit", "cut.qml", "cut.png", "missing.gltf"})
            QTest::newRow(name) << name;
    }
    void aBrokenFileLeavesTheDocumentAlone()
    {
        QFETCH(QString, name);
        if (name.startsWith("cut"))
            writeFile(path(name), readFile(path("arm.glb")).left(300));
        typeElbowX("0.5");
        const QList<AnimationClip> work = document().clips();
        open(path(name));
        answer("Save the changes?", "Discard");
        VERIFY_CONTAINS(prompt().text(), name);
        answer("The file cannot be opened", "OK");
        QCOMPARE(document().clips(), work);
        QVERIFY(document().isModified() && document().canUndo() && !rig().isStandIn());
    }

    void aFullDiskKeepsTheOldFileAndTheWork()
    {
        saveAs("wave.clipkit");
        const QByteArray before = readFile(path("wave.clipkit"));
        typeElbowX("0.5");

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        press(QKeySequence::Save);
        waitUntilIdle();
        setrlimit(RLIMIT_FSIZE, &usual);

        VERIFY_CONTAINS(prompt().text(), "wave.clipkit");
        VERIFY_CONTAINS(prompt().text(), strerror(EFBIG));
        QCOMPARE(readFile(path("wave.clipkit")), before);
        QCOMPARE(QDir(path("")).entryList(QDir::Files | QDir::Hidden),
                 QStringList({"arm.glb", "wave.clipkit"}));
        QVERIFY(document().isModified());
        answer("The file was not saved", "Save As…");
        chooseFile(path("second.clipkit"));
        QCOMPARE(elbowXIn(path("second.clipkit")), 0.5F);
    }

    void aFailedSaveStopsTheWindowFromClosing()
    {
        QDir(path("")).mkdir("stick");
        saveAs("stick/wave.clipkit");
        typeElbowX("0.5");
        QDir(path("stick")).removeRecursively();
        const QSignalSpy approvals(&files(), &Files::closeApproved);
        press(Qt::Key_Q, Qt::ControlModifier);
        answer("Save the changes?", "Save");
        VERIFY_CONTAINS(prompt().text(), "stick");
        answer("The file was not saved", "Cancel");
        QVERIFY(approvals.isEmpty() && document().isModified());
    }

    void closingWithChangesAsksFirst()
    {
        saveAs("wave.clipkit");
        typeElbowX("0.5");
        const QSignalSpy approvals(&files(), &Files::closeApproved);
        m_window->close();
        QVERIFY(m_window->isVisible());
        QCOMPARE(prompt().title(), "Save the changes?");
        press(Qt::Key_Escape);
        QVERIFY(!prompt().isOpen() && approvals.isEmpty() && document().isModified());
        m_window->close();
        answer("Save the changes?", "Save");
        QCOMPARE(approvals.size(), 1);
        QCOMPARE(elbowXIn(path("wave.clipkit")), 0.5F);
    }

    void aNumberThatIsStillBeingTypedCountsAsAChange()
    {
        clickRow("hierarchy", "Elbow");
        clickItem("pose0");
        press(QKeySequence::SelectAll);
        press(Qt::Key_7);
        m_window->close();
        QCOMPARE(prompt().title(), "Save the changes?");
    }

    void aFileThatAnotherProgramWroteIsNotReplacedUnasked()
    {
        saveAs("wave.clipkit");
        QFile theirs(path("wave.clipkit"));
        QVERIFY(theirs.open(QIODevice::ReadWrite));
        theirs.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime);
        typeElbowX("0.5");
        press(QKeySequence::Save);
        answer("The file has changed", "Replace");
        QCOMPARE(elbowXIn(path("wave.clipkit")), 0.5F);
    }

    void recoveredWorkStillKnowsThatItsFileHasChanged()
    {
        saveAs("wave.clipkit");
        const QDateTime age = QFileInfo(path("wave.clipkit")).lastModified();
        {
            Session crashed;
            crashed.files()->open(path("wave.clipkit"));
            QTRY_VERIFY(!crashed.task()->isBusy());
            QFile theirs(path("wave.clipkit"));
            QVERIFY(theirs.open(QIODevice::ReadWrite));
            theirs.setFileTime(age.addMSecs(1), QFile::FileModificationTime);
            crashed.document()->renameClip("Unsaved");
        }
        files().start({});
        answer("Recover unsaved work?", "Recover");
        QCOMPARE(document().clip().name(), "Unsaved");
        press(QKeySequence::Save);
        answer("The file has changed", "Cancel");

        press(QKeySequence::New);
        answer("Save the changes?", "Discard");
        QCOMPARE(m_window->title(), "Untitled - ClipKit Editor");
    }

    void reopeningAndRecoveryShowTheSameAnimation()
    {
        clickRow("animations", "Swell");
        press(QKeySequence::New);
        open(path("arm.glb"));
        QCOMPARE(document().clip().name(), "Swell");
        {
            Session crashed;
            crashed.document()->addClip("Second");
            crashed.document()->addClip("Third");
            crashed.document()->setClipIndex(1);
        }
        files().start({});
        answer("Recover unsaved work?", "Recover");
        QCOMPARE(document().clip().name(), "Second");
    }

    void oneAnimationIsSavedAlone()
    {
        saveAs("all.clipkit");
        clickRow("animations", "Swell");
        chooseFromMenuBar({"File", "Save This Animation Alone…"});
        chooseFile(path("one.clipkit"));
        exportAs("GLB with This Animation Alone…", "one.glb");
        QCOMPARE(readClipFile(path("one.clipkit"))->clips, QList{document().clip()});
        QCOMPARE(readClipFile(path("one.clipkit"))->modelPath, path("arm.glb"));
        QCOMPARE(readClipFile(path("one.glb"))->clips.size(), 1);
        QCOMPARE(files().name(), "all.clipkit");

        chooseFromMenuBar({"File", "Save This Animation Alone…"});
        chooseFile(path("all.clipkit"));
        answer("Something would be lost", "Replace Anyway");
        QVERIFY(document().isModified());
    }

    void everyQuestionTakesTheKeyboard()
    {
        typeElbowX("0.5");
        press(QKeySequence::New);
        for (int i = 0; i < 3; ++i)
            press(Qt::Key_Tab);
        press(Qt::Key_Return);
        QVERIFY(!prompt().isOpen() && document().isModified());
        press(QKeySequence::New);
        QVERIFY(prompt().isOpen());
        press(Qt::Key_Escape);
        QVERIFY(!prompt().isOpen());
    }

    void closingDuringASaveClosesAfterIt()
    {
        saveAs("wave.clipkit");
        typeElbowX("0.5");
        const QSignalSpy approvals(&files(), &Files::closeApproved);
        files().save();
        files().requestClose();
        QTRY_COMPARE(approvals.size(), 1);
        QCOMPARE(elbowXIn(path("wave.clipkit")), 0.5F);
    }

    void aLargeFileShowsProgressAndCanBeCancelled()
    {
        // With handles, because plain keys are read too fast to be interrupted.
        QList<KeyFrame> keys;
        for (float time = 0; keys.size() < 20'000; ++time)
            keys.append(KeyFrame({time, time}, {time - 0.25F, time}, {time + 0.25F, time}));
        QList<Channel> channels;
        for (int i = 0; i < 20; ++i)
            channels.append(Channel(QString("c%1").arg(i), {ChannelComponent({}, keys)}));
        QVERIFY(writeClipFile(path("large.clipkit"), {{AnimationClip(channels)}}).isEmpty());

        // The window takes input while the file is read, or Escape could not stop it.
        files().open(path("large.clipkit"));
        QVERIFY(item("progress"));
        press(Qt::Key_Escape);
        QVERIFY(!m_session->task()->isBusy());

        const QSignalSpy steps(m_session->task(), &Task::progressChanged);
        QCOMPARE(files().name(), "arm.glb");
        open(path("large.clipkit"));
        QCOMPARE(document().clip().channels(), channels);
        QVERIFY(steps.size() > 5);
    }
};

CLIPKIT_TEST(FilesTest)
#include "files_test.moc"
