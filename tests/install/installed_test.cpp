#include "install/programs.h"
#include "install/user.h"

#include <QtCore/QDir>

using namespace Testing;

/// Against `cmake --install`, after the prefix has been moved.
class InstalledTest : public QObject
{
    Q_OBJECT

    const QString m_programs = fixturePath("install/programs");
    QString m_build;

    static Outcome lint(const QString &path)
    {
        // Qt 3D's own type descriptions give warnings about imports.
        return runAsUser({QDir(Setup::QtTools).filePath("qmllint"), "--import", "disable", "-I",
                          Setup::Modules, path});
    }

private slots:
    void initTestCase()
    {
        m_build = freshFolder("installed");
        VERIFY_SUCCEEDS(buildProject(m_programs, m_build));
    }

    void programsPlayToTheEnd_data() { addProgramRows(Setup::HasFormats); }
    void programsPlayToTheEnd()
    {
        QFETCH(QString, name);
        QFETCH(QString, ending);
        verifyEnding({m_build + "/bin/" + name}, ending);
    }

    void qmlNeedsOnlyAnImportPath_data() { addProgramRows(Setup::HasFormats, true); }
    void qmlNeedsOnlyAnImportPath() { verifyEndingInQmlTool(Setup::Modules); }

    void qtsOwnLintTargetFindsTheModules()
    {
        const Outcome outcome =
            runAsUser({Setup::CMake, "--build", m_build, "--target", "items_qmllint"});
        VERIFY_SUCCEEDS(outcome);
        QVERIFY2(!outcome.output.contains("Warning"), qPrintable(outcome.output));
    }

    void qmllintKnowsTheTypes_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("property");
        QTest::newRow("ClipKit") << QString(readFile(m_programs + "/items/Main.qml")) << "running";
        if (Setup::HasQt3D) {
            QTest::newRow("ClipKit.Qt3D") << R"(import ClipKit.Qt3D
                ClipAnimator {
                    clip: AnimationClip { length: 2; NumberChannel { times: [0]; values: [1] } }
                    channelMapper: AutoChannelMapper { }
                })" << "length";
        }
        if (Setup::HasFormats) {
            QTest::newRow("ClipKit.Editor") << R"(import ClipKit.Editor
                CurveEditor { dopeSheet: true; document: ClipDocument { frameRate: 24 } })"
                                            << "frameRate";
        }
    }
    void qmllintKnowsTheTypes()
    {
        QFETCH(QString, source);
        QFETCH(QString, property);
        const QString path = freshFolder("lint") + "/Scene.qml";
        writeFile(path, source);
        const Outcome good = lint(path);
        QCOMPARE(good.output, "");
        QVERIFY(good.succeeded);

        writeFile(path, source.replace(property, "mistyped"));
        VERIFY_CONTAINS(lint(path).output, "\"mistyped\"");
    }

    void eachHeaderCompilesAlone()
    {
        VERIFY_SUCCEEDS(buildProject(fixturePath("install/headers"), freshFolder("headers")));
    }

    void theCommandFindsTheModules()
    {
        if (!Setup::HasFormats)
            QSKIP("The command was not built.");
        const QString path = freshFolder("command") + "/fade.qml";
        writeFile(path, R"(import ClipKit
            Clip { NumberChannel { name: "opacity"; times: [0, 2]; values: [1, 0] } })");
        const Outcome sampled =
            runAsUser({QDir(Setup::Programs).filePath("clipkit"), "sample", path, "--times=1"});
        QCOMPARE(sampled.output, "time,opacity\n1,0.5\n");
    }

    void nothingLeadsBackToTheBuild()
    {
        const QStringList files = filesBelow(Setup::Prefix, {"*.so*", "*.cmake", "qmldir"})
            + filesBelow(Setup::Programs, {"*"});
        QVERIFY(!files.isEmpty());
        for (const QString &path : files) {
            const bool isText = path.endsWith(".cmake") || path.endsWith("qmldir");
            const Outcome read =
                isText ? Outcome{true, readFile(path)} : runAsUser({"readelf", "-d", path});
            VERIFY_SUCCEEDS(read);
            QVERIFY2(!read.output.contains(Setup::Build), qPrintable(path));
        }
    }

    void aMissingComponentIsNamed()
    {
        const QString folder = freshFolder("component");
        writeFile(folder + "/CMakeLists.txt",
                  "cmake_minimum_required(VERSION 3.22)\nproject(User CXX)\n"
                  "find_package(ClipKit REQUIRED COMPONENTS Player)\n");
        const Outcome outcome = configureProject(folder, folder + "/build");
        QVERIFY(!outcome.succeeded);
        VERIFY_CONTAINS(outcome.output.simplified(),
                        "There is no component Player. This ClipKit has: Core");
    }
};

CLIPKIT_TEST(InstalledTest)
#include "installed_test.moc"
