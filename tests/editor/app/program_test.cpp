#include "editor/app/arm.h"
#include "editor/windowtest.h"
#include "formats/files.h"

#include <QtCore/QDir>
#include <QtCore/QProcess>
#include <QtCore/QTemporaryDir>
#include <QtGui/QGuiApplication>
#include <QtGui/QPixmap>
#include <QtGui/QScreen>

using namespace ClipKit;
using namespace Testing;

namespace {

constexpr int Patience = 60'000; // milliseconds

} // namespace

/// clipkit-editor as a process of its own, worked through the X server.
class RunningEditor
{
public:
    RunningEditor(const QTemporaryDir &home, const QStringList &arguments,
                  const QStringList &variables = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("QML_IMPORT_PATH");
        environment.insert("QT_FORCE_STDERR_LOGGING", "1");
        environment.insert("XDG_DATA_HOME", home.path());
        for (const QString &variable : variables)
            environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
        process.setProcessEnvironment(environment);
        process.start(CLIPKIT_EDITOR, arguments);
    }
    ~RunningEditor() { kill(); }
    Q_DISABLE_COPY_MOVE(RunningEditor)

    /// Waits for the window to have this document, and gives it the keyboard.
    bool shows(const QString &name)
    {
        const QString title = '^' + QString(name).replace('*', "[*]") + " - ClipKit Editor$";
        const auto found = [&] {
            m_window = xdotool({"search", "--all", "--onlyvisible", "--pid",
                                QString::number(process.processId()), "--name", title});
            return !m_window.isEmpty() || process.state() == QProcess::NotRunning;
        };
        if (!QTest::qWaitFor(found, Patience) || m_window.isEmpty())
            return false;
        xdotool({"windowfocus", "--sync", m_window});
        return true;
    }

    static void press(const QString &keys) { xdotool(QStringList{"key"} + keys.split(' ')); }

    /// The middle of the viewport, in the default layout.
    QImage view() const
    {
        return QGuiApplication::primaryScreen()
            ->grabWindow(m_window.toULongLong(), 270, 140, 780, 330)
            .toImage();
    }

    void kill()
    {
        process.kill();
        process.waitForFinished();
    }

    /// What it wrote to stderr, and how it ended if that was not well.
    QString quit()
    {
        press("ctrl+q");
        const bool isWell = process.waitForFinished(Patience)
            && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
        return process.readAllStandardError() + (isWell ? "" : "It did not end well.");
    }

    QProcess process;

private:
    QString m_window;
};

class ProgramTest : public QObject
{
    Q_OBJECT

    static QStringList recoveryFiles(const QTemporaryDir &home)
    {
        return QDir(home.filePath("ClipKit/clipkit-editor/recovery")).entryList({"*.clipkit"});
    }

    static void verifyPlaysQuietly(const QString &path, const QStringList &variables = {})
    {
        const QTemporaryDir home;
        RunningEditor editor(home, {path},
                             variables + QStringList{"XDG_CONFIG_HOME=" + home.path()});
        QVERIFY(editor.shows(QFileInfo(path).fileName()));
        // The first of this file's 19 animations stands still.
        const bool isSplit = path.endsWith("RiggedFigure.gltf");
        RunningEditor::press(isSplit ? "ctrl+m space" : "space");
        QList<QImage> pictures;
        const auto hasMoved = [&] {
            if (const QImage picture = editor.view(); !pictures.contains(picture))
                pictures.append(picture);
            return pictures.size() > 8;
        };
        QVERIFY(QTest::qWaitFor(hasMoved, Patience));
        if (isSplit)
            RunningEditor::press("ctrl+z");
        QCOMPARE(editor.quit(), "");
    }

private slots:
    void initTestCase()
    {
        if (QGuiApplication::platformName() != "xcb")
            QSKIP("These need an X server.");
    }

    void modelsPlayQuietly_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name :
             {"Fox.glb", "RiggedFigure.gltf", "BoxAnimated.gltf", "AnimatedMorphCube.gltf"})
            QTest::newRow(name) << name;
    }
    void modelsPlayQuietly()
    {
        SKIP_WITHOUT_SHARED_DATA();
#ifndef CLIPKIT_HAS_QT3D
        QSKIP("This build draws no mesh.");
#endif
        QFETCH(QString, name);
        verifyPlaysQuietly(sharedPath("data/gltf/" + name));
    }

    void itRunsWithAndWithoutOpenGl_data()
    {
        QTest::addColumn<QStringList>("variables");
        QTest::newRow("with") << QStringList();
        QTest::newRow("no integration") << QStringList{"QT_XCB_GL_INTEGRATION=none"};
        QTest::newRow("too old") << QStringList{"MESA_GL_VERSION_OVERRIDE=1.4"};
    }
    void itRunsWithAndWithoutOpenGl()
    {
        QFETCH(QStringList, variables);
        const QTemporaryDir folder;
        verifyPlaysQuietly(Arm().write(folder.filePath("arm.glb")), variables);
    }

    void workIsOfferedBackAfterAKill()
    {
        const QTemporaryDir home;
        const QString path = home.filePath("wave.clipkit");
        QVERIFY(
            writeClipFile(path, *readClipFile(Arm().write(home.filePath("arm.glb")))).isEmpty());
        const QByteArray saved = readFile(path);

        RunningEditor first(home, {path});
        QVERIFY(first.shows("wave.clipkit"));
        RunningEditor::press("ctrl+f e l b Return Right Right Right k");
        QVERIFY(first.shows("wave.clipkit*"));
        QTRY_COMPARE_WITH_TIMEOUT(recoveryFiles(home).size(), 1, Patience);
        {
            // Work whose editor still runs is not offered; Ctrl+Q would not get past the question.
            RunningEditor other(home, {});
            QVERIFY(other.shows("Untitled"));
            QCOMPARE(other.quit(), "");
        }
        first.kill();
        QCOMPARE(readFile(path), saved);

        RunningEditor second(home, {});
        QVERIFY(second.shows("Untitled"));
        RunningEditor::press("Return");
        QVERIFY(second.shows("wave.clipkit*"));
        RunningEditor::press("ctrl+s");
        QVERIFY(second.shows("wave.clipkit"));
        QCOMPARE(second.quit(), "");

        const auto file = readClipFile(path);
        VERIFY_OK(file);
        QCOMPARE(file->modelPath, home.filePath("arm.glb"));
        QCOMPARE(file->clips[0].channels().size(), 4);
        const Channel key = file->clips[0].channels().last();
        QCOMPARE(key.node(), "Elbow");
        VERIFY_NEAR(key.endTime(), 0.1, 1e-6);
        VERIFY_VALUE(key.valueAt(0), Arm().elbowRotation);
        QCOMPARE(recoveryFiles(home), QStringList());
    }

    void badUsageHasStatusTwo()
    {
        const QTemporaryDir home;
        for (const QStringList &arguments :
             {QStringList{"--frobnicate"}, QStringList{"a.glb", "b.glb"}}) {
            RunningEditor editor(home, arguments);
            QVERIFY(editor.process.waitForFinished(Patience));
            QCOMPARE(editor.process.exitCode(), 2);
            VERIFY_CONTAINS(editor.process.readAllStandardError(), "clipkit-editor: ");
        }
    }
};

CLIPKIT_TEST(ProgramTest)
#include "program_test.moc"
