#include "formats/csv/csvrows.h"

#include <QtCore/QScopeGuard>

#include <csv.h>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {

std::optional<double> csvNumberIn(QByteArray cell)
{
    bool ok = false;
    const double number = cell.replace(',', '.').replace("\xe2\x88\x92", "-").toDouble(&ok);
    return ok && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

QString csvPlaceOf(qsizetype line, const QByteArray &cell)
{
    return QStringLiteral("line %1: \"%2\" ").arg(line).arg(QString::fromUtf8(cell).left(40));
}

bool forEachCsvRow(QByteArrayView text, char separator,
                   const std::function<bool(const CsvRow &)> &take)
{
    // The library is C, which no refusal may pass through, so it only gathers: a line at a time.
    struct Gathered
    {
        CsvRow row;
        bool isWhole = false;
    } gathered;
    const auto onCell = [](void *cell, size_t size, void *to) {
        static_cast<Gathered *>(to)->row.cells.append(
            QByteArrayView(static_cast<const char *>(cell), qsizetype(size))
                .trimmed()
                .toByteArray());
    };
    const auto onRow = [](int, void *to) { static_cast<Gathered *>(to)->isWhole = true; };

    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const auto release = qScopeGuard([&parser] { csv_free(&parser); });
    csv_set_delim(&parser, uchar(separator));
    csv_set_blk_size(&parser, 1 << 16);

    CsvRow &row = gathered.row;
    for (qsizetype start = 0, line = 1; start < text.size(); ++line) {
        const QByteArrayView rest = text.sliced(start);
        const qsizetype length =
            std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; })
            - rest.begin();
        start += length + (rest.sliced(length).startsWith("\r\n") ? 2 : 1);
        // Columns that spaces line up have any number of them between.
        const QByteArray content = separator == ' ' ? rest.first(length).toByteArray().simplified()
                                                    : rest.first(length).toByteArray();
        csv_parse(&parser, content.constData(), size_t(content.size()), onCell, onRow, &gathered);
        csv_parse(&parser, "\n", 1, onCell, onRow, &gathered);
        if (csv_error(&parser) != CSV_SUCCESS) // its only fault, since it is not strict
            throw std::bad_alloc();
        row.line = row.line == 0 ? line : row.line;
        if (!std::exchange(gathered.isWhole, false))
            continue;
        row.width = row.cells.size();
        while (!row.cells.isEmpty() && row.cells.last().isEmpty())
            row.cells.removeLast();
        row.progress = double(start) / double(text.size());
        if (!row.cells.isEmpty() && !take(row))
            return true;
        row = {};
    }
    return row.line == 0;
}

} // namespace ClipKit::Internal
