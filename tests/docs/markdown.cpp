#include "docs/markdown.h"

#include "install/user.h"

#include <QtCore/QDir>

namespace Testing {

static const QRegularExpression fence(R"(^ *```(\w*)\n((?s:.*?))^ *```$)",
                                      QRegularExpression::MultilineOption);

QString Snippet::fileName() const
{
    return captures(code, R"(\A(?://|#) (\w+\.\w+)$)").value(0);
}

QStringList pages()
{
    QStringList found{"README.md"};
    for (const QString &name : QDir(CLIPKIT_SOURCE_DIR "/docs").entryList({"*.md"}))
        found.append("docs/" + name);
    return found;
}

QString pageText(const QString &page)
{
    return readFile(CLIPKIT_SOURCE_DIR "/" + page);
}

QList<Snippet> snippetsOf(const QString &page)
{
    QList<Snippet> snippets;
    const QString text = pageText(page);
    for (const QRegularExpressionMatch &match : fence.globalMatch(text)) {
        const qsizetype line = text.left(match.capturedStart()).count('\n') + 1;
        snippets.append({match.captured(1), match.captured(2), page + ':' + QString::number(line)});
    }
    return snippets;
}

QList<Snippet> snippetsIn(const QString &language)
{
    QList<Snippet> snippets;
    for (const QString &page : pages())
        snippets += snippetsOf(page);
    snippets.removeIf([&](const Snippet &snippet) { return snippet.language != language; });
    return snippets;
}

void addSnippetRows(const QList<Snippet> &snippets)
{
    QTest::addColumn<Snippet>("snippet");
    for (const Snippet &snippet : snippets)
        QTest::newRow(qPrintable(snippet.place)) << snippet;
}

QString section(const QString &page, const QString &anchor)
{
    QString text;
    qsizetype level = 0;
    for (const QString &line : pageText(page).remove(fence).split('\n')) {
        const qsizetype depth = captures(line, "^(#+) ").value(0).size();
        if (depth > 0 && depth <= level)
            break;
        const QString title =
            line.mid(depth + 1).toLower().remove(QRegularExpression(R"([^\w -])"));
        if (depth > 0 && level == 0 && QString(title).replace(' ', '-') == anchor)
            level = depth;
        if (level > 0)
            text += line + '\n';
    }
    return text;
}

QString linkedPath(const QString &page, const QString &link)
{
    const QString path = link.section('#', 0, 0);
    return path.isEmpty() ? page : QDir::cleanPath(QFileInfo(page).path() + '/' + path);
}

} // namespace Testing
