#pragma once

#include <QtCore/QStringList>

namespace Testing {

struct Snippet
{
    QString language;
    QString code;
    /// Such as "docs/cpp.md:12".
    QString place;

    /// What the reader is to save it as, if its first line is a comment that says so.
    QString fileName() const;
};

/// README.md and docs/*.md, relative to the project's root.
QStringList pages();
QString pageText(const QString &page);
QList<Snippet> snippetsOf(const QString &page);
QList<Snippet> snippetsIn(const QString &language);
/// Makes each a row of the data-driven test, in the column "snippet".
void addSnippetRows(const QList<Snippet> &snippets);

/// The text under the heading with this anchor, its subsections included. Null if there is none.
QString section(const QString &page, const QString &anchor);
/// Where a link on a page leads, without its anchor, relative to the project's root.
QString linkedPath(const QString &page, const QString &link);

} // namespace Testing
