#include "formats/csv/csvtable.h"

#include "formats/csv/csvrows.h"

#include <QtCore/QDateTime>
#include <QtCore/QRegularExpression>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

bool matches(const QByteArray &text, const char *pattern)
{
    return QString::fromUtf8(text).contains(
        QRegularExpression(QString::fromUtf8(pattern), QRegularExpression::CaseInsensitiveOption));
}

bool namesTime(const QByteArray &heading)
{
    return matches(heading, R"(^(?!.*:$)(.*(time|stamp|date)|(t|s|secs?|seconds)($|[ _(\[])))");
}

QString placeOf(qsizetype line, const QByteArray &cell)
{
    return QStringLiteral("line %1: \"%2\" ").arg(line).arg(QString::fromUtf8(cell).left(40));
}

std::optional<double> numberIn(QByteArray cell)
{
    bool ok = false;
    const double number = cell.replace(',', '.').replace("\xe2\x88\x92", "-").toDouble(&ok);
    return ok && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Seconds, from "2024-03-01 12:00:00.25" or "12:00:00.25".
std::optional<double> clockTimeIn(const QByteArray &cell)
{
    static const QRegularExpression form(QStringLiteral(
        R"(^(?:(\d{4}-\d\d-\d\d)[T ])?(\d{1,4}):(\d\d):(\d\d(?:[.,]\d+)?) ?(?:Z|UTC|([+-])(\d\d):?(\d\d))?$)"));
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(cell));
    const QDate date = QDate::fromString(match.captured(1), Qt::ISODate);
    if (!match.hasMatch() || date.isValid() == match.captured(1).isEmpty())
        return {};
    const auto part = [&match](int index) {
        return numberIn(match.captured(index).toLatin1()).value_or(0);
    };
    const double zone = (match.captured(5) == u"-" ? -60 : 60) * (60 * part(6) + part(7));
    return 86400 * double(QDate(1970, 1, 1).daysTo(date)) + 3600 * part(2) + 60 * part(3) + part(4)
        - zone;
}

struct Layout
{
    char separator;
    CsvRow header;
    qsizetype firstLine;
};

qsizetype filledCount(const CsvRow &row)
{
    return row.cells.size() - row.cells.count(QByteArray());
}

bool startsWithTime(const CsvRow &row)
{
    const QByteArray &first = *std::ranges::find_if_not(row.cells, &QByteArray::isEmpty);
    return numberIn(first) || (first.contains(':') && first[0] >= '0' && first[0] <= '9');
}

/// What a row of data looks like whose time is spoilt.
bool goesOnWithNumbers(const CsvRow &row)
{
    return row.cells.size() > 1 && numberIn(row.cells.last());
}

/// The header is the last row of words above the data, unless that is a comment or gives units.
std::optional<Layout> layoutWith(char separator, const QByteArray &text)
{
    constexpr int MostRowsAbove = 200;
    std::optional<Layout> layout;
    std::optional<CsvRow> header;
    int rows = 0;
    forEachCsvRow(text, separator, [&](const CsvRow &row) {
        const QByteArray &first = row.cells.first();
        const bool followsHeader = header && filledCount(row) <= filledCount(*header) + 1;
        const bool isBelowTimes =
            followsHeader && namesTime(header->cells[0]) && row.line == header->line + 1;
        if (startsWithTime(row) || (isBelowTimes && goesOnWithNumbers(row))) {
            if (header)
                layout = {separator, *header, row.line};
        } else if (followsHeader && matches(first, R"(^[(\[]?([mµun]?s|sec|seconds|-|)[)\]]?$)")) {
            header->cells[0] += " (" + first + ')';
        } else if (filledCount(row) >= 2
                   && (!header || !first.startsWith('#') || header->cells[0].startsWith('#'))) {
            header = row;
        }
        return !layout && ++rows < MostRowsAbove;
    });
    return layout;
}

Layout layoutOf(const QByteArray &text)
{
    // The comma comes late, because it may be the decimal mark.
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        if (const auto layout = layoutWith(separator, text))
            return *layout;
    }
    refuse("line 1: there is no table: it needs a header such as \"time,x\", and below that rows "
           "that start with seconds, or with a time such as 2024-03-01 12:00:00");
}

class TableFiller
{
public:
    TableFiller(const CsvRow &header, Reading &reading) : m_header(header.cells), m_reading(reading)
    {
        if (m_header.first().startsWith("# "))
            m_header.first().remove(0, 2);
        const auto named = std::ranges::find_if(m_header, [](const QByteArray &cell) {
            return matches(cell, R"(^(t|time|timestamp)($| *[(\[]))");
        });
        const auto first = std::ranges::find_if_not(m_header, &QByteArray::isEmpty);
        m_timeColumn =
            (namesTime(*first) || named == m_header.end() ? first : named) - m_header.begin();
        if (matches(m_header[m_timeColumn], "^(frames?|index|samples?|rows?)$"))
            refuse(placeOf(header.line, m_header[m_timeColumn])
                   + "is no time; the first column needs seconds");
        for (const QByteArray &heading : std::as_const(m_header))
            m_table.columns.append({QString::fromUtf8(heading)});
        m_firstWords.resize(m_header.size());
    }

    void add(const CsvRow &row)
    {
        if (row.cells == m_repeatedHeader
            || (row.cells.first().startsWith('#') && !goesOnWithNumbers(row)))
            return;
        if (row.cells.size() > m_header.size()) {
            refuse(QStringLiteral("line %1: it has %2 cells, but the header has %3")
                       .arg(row.line)
                       .arg(row.cells.size())
                       .arg(m_header.size()));
        }
        m_reading.countKeys(double(m_header.size() - 1), QStringLiteral("line %1: ").arg(row.line));
        addTime(row.cells.value(m_timeColumn), row.line);
        for (qsizetype i = 0; i < m_header.size(); ++i) {
            if (i != m_timeColumn)
                m_table.columns[i].values.append(valueOf(row.cells.value(i), row.line, i));
        }
        m_reading.reportProgress(row.progress);
    }

    CsvTable finish()
    {
        if (!m_comma.isEmpty() && (!m_point.isEmpty() || m_commaMayGroup)) {
            refuse(m_comma
                   + "may have a decimal comma or a thousands separator; write all numbers "
                     "with one decimal mark and no separator");
        }
        countFromStart();
        QList<CsvTable::Column> kept;
        for (qsizetype i = 0; i < m_header.size(); ++i) {
            const CsvTable::Column &column = m_table.columns[i];
            const bool hasNumbers =
                !std::ranges::all_of(column.values, [](double v) { return std::isnan(v); });
            if (hasNumbers && !m_firstWords[i].isEmpty())
                refuse(m_firstWords[i] + "in the column \"" + column.heading
                       + "\" is no number; write it without units or thousands separators");
            if (hasNumbers && !column.heading.isEmpty())
                kept.append(column);
            else if (i != m_timeColumn && (hasNumbers || !column.heading.isEmpty()))
                m_reading.warn(
                    hasNumbers
                        ? QStringLiteral("dropped column %1, which has no heading").arg(i + 1)
                        : "dropped the column \"" + column.heading + "\", which has no numbers");
        }
        if (kept.isEmpty())
            refuse(QStringLiteral("line %1: no column but the time has numbers")
                       .arg(m_table.lines.value(0, 1)));
        m_table.columns = kept;
        return m_table;
    }

private:
    std::optional<double> numberOf(const QByteArray &cell, qsizetype line)
    {
        const std::optional<double> number = numberIn(cell);
        if (const qsizetype comma = cell.indexOf(','); number && comma >= 0) {
            m_commaMayGroup = m_commaMayGroup && cell.size() - comma == 4 && std::abs(*number) >= 1
                && std::abs(*number) < 1000;
            if (m_comma.isEmpty())
                m_comma = placeOf(line, cell);
        } else if (number && m_point.isEmpty() && cell.contains('.')) {
            m_point = placeOf(line, cell);
        }
        return number;
    }

    double valueOf(const QByteArray &cell, qsizetype line, qsizetype column)
    {
        if (const std::optional<double> number = numberOf(cell, line))
            return *number;
        const QByteArray word = cell.toLower();
        if (word == "true" || word == "false")
            return word == "true" ? 1 : 0;
        static const QByteArrayList gaps{"",    "-",    "nan",  "-nan", "na",
                                         "n/a", "#n/a", "null", "none"};
        if (!gaps.contains(word) && m_firstWords[column].isEmpty())
            m_firstWords[column] = placeOf(line, cell);
        return qQNaN();
    }

    void addTime(const QByteArray &cell, qsizetype line)
    {
        const std::optional<double> number = numberOf(cell, line);
        const std::optional<double> time = number ? number : clockTimeIn(cell);
        if (m_table.times.isEmpty())
            m_isClock = !number;
        if (!time || m_isClock == number.has_value()) {
            refuse(placeOf(line, cell)
                   + "is no time; give all as seconds, or all as in 2024-03-01 12:00:00");
        }
        if (!m_table.times.isEmpty() && *time < m_table.times.last())
            refuse(placeOf(line, cell) + "is earlier than the time before; sort the rows by time");
        m_table.times.append(*time);
        m_table.lines.append(line);
    }

    /// By the heading, or else by the size that Unix time has in that unit.
    double unitsPerSecond(double first) const
    {
        const QByteArray &heading = m_header[m_timeColumn];
        for (const auto &[pattern, units] : {std::pair{R"((^|[ _(\[/.])(ms(ec)?|milli\w*)\b)", 1e3},
                                             {R"((^|[ _(\[/.])([uµμ]s(ec)?|micro\w*)\b)", 1e6},
                                             {R"((^|[ _(\[/.])(ns(ec)?|nano\w*)\b)", 1e9},
                                             {R"([ _(\[/.]min(utes)?\b)", 1.0 / 60}}) {
            if (matches(heading, pattern))
                return units;
        }
        return first >= 1e17 ? 1e9 : first >= 1e14 ? 1e6 : first >= 1e11 ? 1e3 : 1;
    }

    void countFromStart()
    {
        // From here on a float no longer tells milliseconds apart.
        constexpr double LatestStart = 8192;
        const double first = m_table.times.value(0);
        const double units = m_isClock ? 1 : unitsPerSecond(first);
        const double origin = m_isClock || first < 0 || first / units >= LatestStart ? first : 0;
        if (origin != 0 && !m_isClock)
            m_reading.warn("times are counted from the first row, at "
                           + QString::number(origin / units, 'f', 3) + " s");
        for (double &time : m_table.times)
            time = (time - origin) / units;
    }

    QByteArrayList m_header;
    QByteArrayList m_repeatedHeader = m_header;
    Reading &m_reading;
    qsizetype m_timeColumn = 0;
    CsvTable m_table;
    bool m_isClock = false;
    // Where these were first seen.
    QStringList m_firstWords; // by column
    QString m_comma;
    QString m_point;
    bool m_commaMayGroup = true;
};

} // namespace

CsvTable readCsvTable(const QByteArray &utf8, Reading &reading)
{
    const Layout layout = layoutOf(utf8);
    TableFiller filler(layout.header, reading);
    qsizetype line = layout.header.line;
    const bool isWhole = forEachCsvRow(utf8, layout.separator, [&](const CsvRow &row) {
        line = row.line;
        if (line >= layout.firstLine)
            filler.add(row);
        return true;
    });
    if (!isWhole)
        refuse(
            QStringLiteral("line %1: the row after it has a quote that is never closed").arg(line));
    return filler.finish();
}

} // namespace ClipKit::Internal
