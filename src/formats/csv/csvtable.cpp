#include "formats/csv/csvtable.h"

#include "formats/csv/csvclock.h"
#include "formats/writing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ClipKit::Internal {
namespace {

void sortByTime(CsvTable &table)
{
    if (std::ranges::is_sorted(table.times))
        return;
    QList<qsizetype> order(table.times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](qsizetype row) { return std::pair{table.times[row], row}; });
    const auto reordered = [&order]<typename T>(const QList<T> &list) {
        QList<T> sorted;
        for (const qsizetype row : std::as_const(order))
            sorted.append(list[row]);
        return sorted;
    };
    table.times = reordered(table.times);
    table.lines = reordered(table.lines);
    for (CsvTable::Column &column : table.columns)
        column.values = reordered(column.values);
}

class TableFiller
{
public:
    TableFiller(const CsvLayout &layout, Reading &reading)
        : m_layout(layout),
          m_width(layout.headings.size()),
          m_reading(reading),
          m_clock(layout, reading),
          m_firstWords(m_width)
    {
        for (const QString &heading : layout.headings)
            m_table.columns.append({heading});
    }

    /// `isOpen` for a last row without a line break, which may be only the start of one.
    void add(const CsvRow &row, bool isOpen)
    {
        if (row.cells == m_layout.header.cells
            || (row.cells.first().startsWith('#')
                && (row.cells.first().size() == 1 || row.cells.first()[1] == ' '
                    || row.cells.size() == 1 || !csvNumberIn(row.cells.last()))))
            return;
        if (isOpen && row.width < m_narrowest)
            return m_reading.warnOfCut(QStringLiteral("dropped line %1").arg(row.line));
        m_narrowest = m_table.lines.isEmpty() ? row.width : std::min(m_narrowest, row.width);
        // Where spaces separate, there is no telling which cell is the missing one.
        if (row.cells.size() > m_width || (m_layout.separator == ' ' && row.width < m_width)) {
            refuse(QStringLiteral("line %1: it has %2 cells, but the header has %3")
                       .arg(row.line)
                       .arg(row.cells.size())
                       .arg(m_width));
        }
        m_reading.countKeys(double(m_width - 1), QStringLiteral("line %1: ").arg(row.line));
        m_clock.add(row);
        m_table.lines.append(row.line);
        for (qsizetype i = 0; i < m_width; ++i) {
            const double value = valueOf(row.cells.value(i), row.line, i);
            if (!m_clock.reads(i))
                m_table.columns[i].values.append(value);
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
        m_table.times = m_clock.finish();
        QList<CsvTable::Column> kept;
        for (qsizetype i = 0; i < m_width; ++i) {
            if (!m_clock.reads(i) && isKept(i))
                kept.append(m_table.columns[i]);
        }
        if (!m_withoutNumbers.isEmpty()) {
            m_reading.warn(
                m_withoutNumbers.size() == 1
                    ? "dropped the column " + m_withoutNumbers[0] + ", which has no numbers"
                    : "dropped columns that have no numbers: " + shortList(m_withoutNumbers));
        }
        if (kept.isEmpty())
            refuse(QStringLiteral("line %1: no column but the time has numbers")
                       .arg(m_table.lines.value(0, 1)));
        m_table.columns = kept;
        sortByTime(m_table);
        return m_table;
    }

private:
    bool isKept(qsizetype index)
    {
        const auto &[heading, values] = m_table.columns[index];
        const bool hasNumbers =
            !std::ranges::all_of(values, [](double v) { return std::isnan(v); });
        if (hasNumbers && !m_firstWords[index].isEmpty())
            refuse(m_firstWords[index] + "in the column \"" + heading
                   + "\" is no number; write it without units or thousands separators");
        const TimeHeading time(heading);
        if (heading.isEmpty() && hasNumbers)
            m_reading.warn(
                QStringLiteral("dropped column %1, which has no heading").arg(index + 1));
        else if (!heading.isEmpty() && !hasNumbers)
            m_withoutNumbers.append(u'"' + heading + u'"');
        else if (time.isStamp && time.stem.join(u' ').contains(u"stamp"))
            m_reading.warn("dropped the column \"" + heading + "\", which is a second clock");
        else
            return hasNumbers;
        return false;
    }

    std::optional<double> numberOf(const QByteArray &cell, qsizetype line)
    {
        const std::optional<double> number = csvNumberIn(cell);
        if (const qsizetype comma = cell.indexOf(','); number && comma >= 0) {
            m_commaMayGroup = m_commaMayGroup && cell.size() - comma == 4 && std::abs(*number) >= 1
                && std::abs(*number) < 1000;
            if (m_comma.isEmpty())
                m_comma = csvPlaceOf(line, cell);
        } else if (number && m_point.isEmpty() && cell.contains('.')) {
            m_point = csvPlaceOf(line, cell);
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
        if (word == "inf" || word == "-inf" || word == "infinity" || word == "-infinity")
            return word.startsWith('-') ? -qInf() : qInf();
        static const QByteArrayList gaps{"",    "-",    "nan",  "-nan", "na",
                                         "n/a", "#n/a", "null", "none"};
        if (!gaps.contains(word) && m_firstWords[column].isEmpty())
            m_firstWords[column] = csvPlaceOf(line, cell);
        return qQNaN();
    }

    const CsvLayout &m_layout;
    qsizetype m_width;
    Reading &m_reading;
    CsvClock m_clock;
    CsvTable m_table;
    qsizetype m_narrowest = 0;
    QStringList m_withoutNumbers;
    // Where these were first seen.
    QStringList m_firstWords; // by column
    QString m_comma;
    QString m_point;
    bool m_commaMayGroup = true;
};

} // namespace

CsvTable readCsvTable(const QByteArray &utf8, Reading &reading)
{
    const CsvLayout layout = csvLayoutOf(utf8, reading.options().timeColumn);
    const bool endsOpen = !utf8.endsWith('\n') && !utf8.endsWith('\r');
    if (endsOpen)
        reading.noteOpenEnd();
    TableFiller filler(layout, reading);
    qsizetype line = layout.header.line;
    const bool isWhole = forEachCsvRow(utf8, layout.separator, [&](const CsvRow &row) {
        line = row.line;
        if (line >= layout.firstRow.line)
            filler.add(row, endsOpen && row.progress >= 1);
        return true;
    });
    if (!isWhole)
        refuse(
            QStringLiteral("line %1: the row after it has a quote that is never closed").arg(line));
    return filler.finish();
}

} // namespace ClipKit::Internal
