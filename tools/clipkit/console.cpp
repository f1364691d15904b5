#include "tools/clipkit/console.h"

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace ClipKit::Cli {

bool isTerminal(FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

void print(const QByteArray &text)
{
    if (std::fwrite(text.constData(), 1, size_t(text.size()), stdout) != size_t(text.size()))
        finishPrinting();
}

void finishPrinting()
{
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        throw Failure{QStringLiteral("the output cannot be written")};
}

void complain(const QString &message)
{
    for (const QString &line : message.split(u'\n', Qt::SkipEmptyParts))
        std::fprintf(stderr, "clipkit: %s\n", printable(line).toUtf8().constData());
}

void report(const Diagnostics &diagnostics, const QString &prefix)
{
    if (hasErrors(diagnostics))
        throw Failure{prefix + errorString(diagnostics)};
    for (const Diagnostic &warning : diagnostics)
        complain("warning: " + prefix + warning.message);
}

QString printable(QString text)
{
    for (QChar &c : text) {
        if (c.category() == QChar::Other_Control || c.isNonCharacter())
            c = QChar::ReplacementCharacter;
    }
    return text;
}

QByteArray table(const QList<QStringList> &rows)
{
    QList<qsizetype> widths;
    for (const QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype i = 0; i < row.size(); ++i)
            widths[i] = std::clamp<qsizetype>(row[i].size(), widths[i], 60);
    }
    QString text;
    for (const QStringList &row : rows) {
        for (qsizetype i = 0; i < row.size(); ++i)
            text += "  " + printable(row[i]).leftJustified(i + 1 < row.size() ? widths[i] : 0);
        text += u'\n';
    }
    return text.toUtf8();
}

} // namespace ClipKit::Cli
