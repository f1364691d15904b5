#include "docs/markdown.h"
#include "install/user.h"

#include <ClipKit/ClipFile>

#include <QtCore/QJsonDocument>

using namespace Testing;

/// The pages against each other, and against the listing of the installed surface.
class PagesTest : public QObject
{
    Q_OBJECT

    const QString m_listing = readFile(fixturePath("surface/listing.txt"));

    /// Those of the names that the text does not have in code font.
    static QStringList missingFrom(const QString &text, QStringList names)
    {
        const QString code = captures(text, "`([^`\n]+)`").join(' ');
        names.removeIf([&](const QString &name) {
            return code.contains(QRegularExpression(R"((?<![\w-]))" + name + R"((?![\w-]))"));
        });
        return names;
    }

    static void addPageRows()
    {
        QTest::addColumn<QString>("page");
        for (const QString &page : pages())
            QTest::newRow(qPrintable(page)) << page;
    }

private slots:
    void linksLeadSomewhere_data() { addPageRows(); }
    void linksLeadSomewhere()
    {
        QFETCH(QString, page);
        for (const QString &link : captures(pageText(page), R"(\]\((?!https?:)([^) ]+)\))")) {
            const QString path = linkedPath(page, link);
            QVERIFY2(QFile::exists(CLIPKIT_SOURCE_DIR "/" + path), qPrintable(link));
            if (link.contains('#'))
                QVERIFY2(!section(path, link.section('#', 1)).isNull(), qPrintable(link));
        }
        for (const QString &path : captures(
                 pageText(page),
                 R"(`((?:benchmarks|cmake|examples|imports|scripts|src|tests)/[a-z0-9_./-]+)[` ])"))
            QVERIFY2(QFile::exists(CLIPKIT_SOURCE_DIR "/" + path), qPrintable(path));
        QVERIFY(page == "README.md" || pageText("README.md").contains("](" + page + ')'));
    }

    void noSnippetEscapesTheTests_data() { addPageRows(); }
    void noSnippetEscapesTheTests()
    {
        QFETCH(QString, page);
        const QStringList known{"cmake", "cpp", "json", "qml", "sh", "text"};
        QString prose = pageText(page);
        for (const Snippet &snippet : snippetsOf(page)) {
            QVERIFY2(known.contains(snippet.language), qPrintable(snippet.place));
            prose.remove(snippet.code);
        }
        const QStringList indented = captures(prose, "\n\n    (.*)");
        QCOMPARE(indented.value(0), "");
    }

    void jsonCanBeRead_data() { addSnippetRows(snippetsIn("json")); }
    void jsonCanBeRead()
    {
        QFETCH(Snippet, snippet);
        const QJsonDocument document = QJsonDocument::fromJson(snippet.code.toUtf8());
        QVERIFY(document.isObject());
        if (document["format"] == "clipkit") {
            const auto file =
                ClipKit::readClipData(snippet.code.toUtf8(), ClipKit::ClipFormat::Native);
            VERIFY_OK(file);
            QCOMPARE(file.diagnostics(), ClipKit::Diagnostics());
        }
    }

    void theReferenceHasEveryQmlMember_data()
    {
        QTest::addColumn<QString>("type");
        for (const QString &type : captures(m_listing, R"(^qml \S+ (\w+)$)"))
            QTest::newRow(qPrintable(type)) << type;
    }
    void theReferenceHasEveryQmlMember()
    {
        QFETCH(QString, type);
        const QString reference = "docs/qml.md";
        const QString index = pageText(reference).section("\n## ", 0, 0);
        const QString link = captures(index, R"(^- \[.+\]\((.+)\):.*`)" + type + '`').value(0);
        QVERIFY2(!link.isEmpty(), "The index at the top does not have this type.");
        const QStringList members = captures(m_listing, R"(^qml \S+ )" + type + R"(\.(\w+))");
        QVERIFY(!members.isEmpty());
        QCOMPARE(missingFrom(section(linkedPath(reference, link), link.section('#', 1)), members)
                     .join(' '),
                 "");
    }

    void theOtherNamesHaveTheirPages_data()
    {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("entries");
        QTest::newRow("headers") << "docs/cpp.md" << R"(^header ClipKit/(\w+)$)";
        QTest::newRow("CMake") << "docs/installing.md" << R"(^cmake \w+ (\S+))";
        QTest::newRow("editor") << "docs/editor.md"
                                << R"(^command clipkit-editor (?!--help|--version)(\S+))";
        QTest::newRow("clipkit") << "docs/command-line.md" << R"(^command clipkit (\S+))";
    }
    void theOtherNamesHaveTheirPages()
    {
        QFETCH(QString, page);
        QFETCH(QString, entries);
        const QStringList names = captures(m_listing, entries);
        QVERIFY(!names.isEmpty());
        QCOMPARE(missingFrom(pageText(page), names).join(' '), "");
    }
};

CLIPKIT_TEST(PagesTest)
#include "pages_test.moc"
