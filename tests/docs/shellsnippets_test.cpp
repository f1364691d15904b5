#include "docs/markdown.h"
#include "docs/samplefiles.h"
#include "install/user.h"

#include <QtCore/QFileInfo>

using namespace Testing;

/// Follows each page as a reader would: saves the files that it names, and runs its commands.
class ShellSnippetsTest : public QObject
{
    Q_OBJECT

    static bool matches(const QString &line, const char *pattern)
    {
        return line.contains(QRegularExpression(pattern));
    }

    /// Commands that build or install ClipKit itself are not run, but what they name has to exist.
    static void verifyCheckoutCommand(const QString &line)
    {
        for (const QString &script : captures(line, R"(^(scripts/\S+))"))
            QVERIFY2(QFileInfo(CLIPKIT_SOURCE_DIR "/" + script).isExecutable(), qPrintable(line));
        for (const QString &name : captures(line, R"(^scripts/benchmark (\w+))"))
            QVERIFY2(QFile::exists(CLIPKIT_SOURCE_DIR "/benchmarks/" + name), qPrintable(line));
        for (const QString &preset : captures(line, R"((?:--preset |build/)(\w+))"))
            VERIFY_CONTAINS(pageText("CMakePresets.json"),
                            "\"configurePreset\": \"" + preset + '"');
    }

    /// With the test's folders for the reader's.
    static QStringList shellCommand(QString line)
    {
        const auto quoted = [](const QString &path) { return '\'' + path + '\''; };
        line.replace("-DCMAKE_PREFIX_PATH=$HOME/clipkit", "-C " + quoted(Setup::UserCache));
        line.replace("~/clipkit/lib/qt6/qml", quoted(Setup::Modules));
        line.replace("/usr/lib/qt6/bin", quoted(Setup::QtTools));
        line.replace(QRegularExpression("^cmake"), quoted(Setup::CMake));
        return {"sh", "-c", "PATH=" + quoted(Setup::Programs) + ":$PATH; exec " + line};
    }

    static void verifyWindowOpensQuietly(const QString &line, const QString &folder)
    {
        QProcess process;
        startAsUser(process, shellCommand(line), folder);
        const bool hasFailed = process.waitForFinished(4000)
            && (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0);
        process.kill();
        process.waitForFinished();
        QCOMPARE(remarks(process.readAll()).join('\n'), "");
        QVERIFY2(!hasFailed, qPrintable(line));
    }

    static void follow(const QString &line, const QString &folder)
    {
        if (matches(line, "^(scripts/|sudo apt |cmake .*--(preset|install) )"))
            verifyCheckoutCommand(line);
        else if (matches(line, "^(clipkit|cmake) "))
            VERIFY_SUCCEEDS(runAsUser(shellCommand(line), folder));
        else if (!matches(line, R"(^(clipkit-editor\b|\./build/|/usr/lib/qt6/bin/qml ))"))
            QFAIL(qPrintable("This test does not know how to try: " + line));
        // The qml program cannot load such plugins.
        else if (!(Setup::HasSanitizer || Setup::IsStatic) || !line.contains("bin/qml "))
            verifyWindowOpensQuietly(line, folder);
    }

private slots:
    void commandsSucceed_data()
    {
        QTest::addColumn<QString>("page");
        for (const QString &page : pages()) {
            if (pageText(page).contains("```sh"))
                QTest::newRow(qPrintable(page)) << page;
        }
    }
    void commandsSucceed()
    {
        QFETCH(QString, page);
        const QString folder = folderWithSampleFiles(QFileInfo(page).baseName());
        for (Snippet snippet : snippetsOf(page)) {
            if (!snippet.fileName().isEmpty())
                writeFile(folder + '/' + snippet.fileName(), snippet.code);
            if (snippet.language != "sh")
                continue;
            for (const QString &line : captures(snippet.code.remove("\\\n"), "^([^#\n].*)"))
                follow(line, folder);
        }
    }
};

CLIPKIT_TEST(ShellSnippetsTest)
#include "shellsnippets_test.moc"
