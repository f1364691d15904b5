#include "install/programs.h"
#include "install/user.h"

#include <QtCore/QDir>

using namespace Testing;

/// Through FetchContent. It leaves the formats out, which saves time and tries that option too.
class FetchedTest : public QObject
{
    Q_OBJECT

    QString m_build;

    /// Commits the source tree as it stands, which need not be a checkout, to a repository.
    static Outcome publish(const QString &repository)
    {
        const QStringList git{"git",
                              "--git-dir=" + repository,
                              "--work-tree=" + QString(CLIPKIT_SOURCE_DIR),
                              "-c",
                              "user.name=Test",
                              "-c",
                              "user.email=test@example.invalid",
                              "-c",
                              "commit.gpgSign=false"};
        Outcome outcome = runAsUser({"git", "init", "--bare", "--initial-branch=main", repository});
        for (const char *step : {"add CMakeLists.txt LICENSE benchmarks cmake examples imports qml "
                                 "src tests tools",
                                 "commit --no-verify -m ClipKit"}) {
            if (outcome.succeeded)
                outcome = runAsUser(git + QString(step).split(' '), CLIPKIT_SOURCE_DIR);
        }
        return outcome;
    }

private slots:
    void initTestCase()
    {
        const QString repository = freshFolder("clipkit.git");
        VERIFY_SUCCEEDS(publish(repository));
        m_build = freshFolder("fetched");
        VERIFY_SUCCEEDS(buildProject(
            fixturePath("install/programs"), m_build,
            {"-DCLIPKIT_GIT_URL=file://" + repository, "-DCLIPKIT_FORMATS=OFF",
             "-DCLIPKIT_HOST_PROGRAM="
                 + (Setup::HasFormats ? QDir(Setup::Programs).filePath("clipkit") : QString()),
             Setup::HasQt3D ? "-DCLIPKIT_QT3D=ON" : "-DCLIPKIT_QT3D=OFF",
             Setup::IsStatic ? "-DBUILD_SHARED_LIBS=OFF" : "-DBUILD_SHARED_LIBS=ON",
             "-DCLIPKIT_QUICK3D=OFF", "-DCMAKE_UNITY_BUILD=ON",
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"}));
    }

    void programsPlayToTheEnd_data() { addProgramRows(false); }
    void programsPlayToTheEnd()
    {
        QFETCH(QString, name);
        QFETCH(QString, ending);
        verifyEnding({m_build + "/bin/" + name}, ending);
    }

    void ourTestsExamplesAndPackagingStayOut()
    {
        const QDir ours(m_build + "/_deps/clipkit-build");
        QVERIFY(ours.exists("src"));
        for (const char *name : {"tests", "examples", "benchmarks"})
            QVERIFY2(!ours.exists(name), name);
        QCOMPARE(filesBelow(m_build, {"CPackConfig.cmake"}), QStringList());
        VERIFY_CONTAINS(runAsUser({Setup::CTest, "-N"}, m_build).output, "Total Tests: 0");
    }

    void ourFlagsStayOut()
    {
        const QStringList commands =
            captures(readFile(m_build + "/compile_commands.json"), R"(^ *"command": (.*))");
        const QString usersOwn = readFile(Setup::UserCache);
        int ofTheUser = 0;
        for (const QString &command : commands) {
            QStringList flags{" -Wall", " -Wextra", " -Wpedantic", " -Werror"};
            if (!command.contains(" -o _deps/") && !command.contains("CMakeFiles/ClipKit")) {
                flags += {"QT_NO_KEYWORDS", "-fvisibility=", "clipkit-src"};
                ++ofTheUser;
            }
            for (const QString &flag : std::as_const(flags))
                QVERIFY2(!command.contains(flag) || usersOwn.contains(flag), qPrintable(command));
        }
        QVERIFY(ofTheUser > 0);
    }
};

CLIPKIT_TEST(FetchedTest)
#include "fetched_test.moc"
