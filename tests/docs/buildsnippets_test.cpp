#include "docs/markdown.h"
#include "docs/samplefiles.h"
#include "install/user.h"

using namespace Testing;

/// C++ and CMake snippets, against the installed ClipKit. Those that name their file make up a
/// project, which their page's shell commands build.
class BuildSnippetsTest : public QObject
{
    Q_OBJECT

    const QString m_preamble = "cmake_minimum_required(VERSION 3.22)\nproject(Snippets CXX)\n";

    static QList<Snippet> unnamedIn(const QString &language)
    {
        QList<Snippet> snippets = snippetsIn(language);
        snippets.removeIf([](const Snippet &snippet) { return !snippet.fileName().isEmpty(); });
        return snippets;
    }

private slots:
    void cppLinksAndWholeProgramsSucceed()
    {
        const QString folder = folderWithSampleFiles("cpp");
        QString project = m_preamble
            + "find_package(ClipKit REQUIRED)\nlink_libraries(ClipKit::Formats ClipKit::Qt3D)\n";
        QStringList programs;
        for (Snippet snippet : unnamedIn("cpp")) {
            const QString name = snippet.place.replace(QRegularExpression(R"(\W)"), "_");
            if (snippet.code.contains("int main("))
                programs.append(folder + "/build/" + name);
            else
                snippet.code += "int main() { }\n";
            writeFile(folder + '/' + name + ".cpp", snippet.code);
            project += QStringLiteral("add_executable(%1 %1.cpp)\n").arg(name);
        }
        writeFile(folder + "/CMakeLists.txt", project);
        VERIFY_SUCCEEDS(buildProject(folder, folder + "/build"));
        QVERIFY(!programs.isEmpty());
        for (const QString &program : std::as_const(programs)) {
            const Outcome outcome = runAsUser({program}, folder);
            QCOMPARE(outcome.output, "");
            QVERIFY2(outcome.succeeded, qPrintable(program));
        }
    }

    void cmakeConfigures_data() { addSnippetRows(unnamedIn("cmake")); }
    void cmakeConfigures()
    {
        QFETCH(Snippet, snippet);
        const QString folder = freshFolder("docs/cmake");
        writeFile(folder + "/main.cpp", "int main() { }\n");
        writeFile(folder + "/CMakeLists.txt",
                  m_preamble + "add_executable(app main.cpp)\n" + snippet.code);
        VERIFY_SUCCEEDS(configureProject(
            folder, folder + "/build", {"-DFETCHCONTENT_SOURCE_DIR_CLIPKIT=" CLIPKIT_SOURCE_DIR}));
    }
};

CLIPKIT_TEST(BuildSnippetsTest)
#include "buildsnippets_test.moc"
