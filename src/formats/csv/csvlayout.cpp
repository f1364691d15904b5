#include "formats/csv/csvlayout.h"

#include "formats/csv/csvclock.h"
#include "formats/csv/timeheading.h"

#include <QtCore/QRegularExpression>

#include <algorithm>

namespace ClipKit::Internal {
namespace {

qsizetype filledCount(const CsvRow &row)
{
    return row.cells.size() - row.cells.count(QByteArray());
}

qsizetype numberCount(const CsvRow &row)
{
    return std::ranges::count_if(row.cells,
                                 [](const QByteArray &cell) { return bool(csvNumberIn(cell)); });
}

bool isComment(const CsvRow &row)
{
    return row.cells.first().startsWith('#') || row.cells.first().startsWith('%');
}

bool mayBeTime(const QByteArray &cell)
{
    return csvNumberIn(cell) || CsvClock::isDateOrClock(cell);
}

/// Without the sign that makes the row a comment. "#2/Location" is about a joint.
QStringList headingsIn(const CsvRow &row, char separator)
{
    static const QRegularExpression sign(QStringLiteral(R"(^(?:[#%]+(?!\d+/)|//) *(?=\S))"));
    QStringList headings;
    for (const QByteArray &cell : row.cells) {
        const QString text = QString::fromUtf8(cell);
        const bool isUnit = text.startsWith(u'(') || text.startsWith(u'[');
        if (separator == ' ' && isUnit && !headings.isEmpty() && row.cells[0].front() != text[0])
            headings.last() += u' ' + text;
        else
            headings.append(text);
    }
    if (separator == ' ' && isComment(row) && headings.size() > 1 && headings[0].size() == 1)
        headings.removeFirst();
    headings.first().remove(sign);
    return headings;
}

bool namesAxes(const QStringList &headings)
{
    return headings.contains(u"x", Qt::CaseInsensitive)
        && headings.contains(u"y", Qt::CaseInsensitive);
}

/// One heading from the rows that stand above a column: kind, name, property and axis.
QString joinedHeading(QStringList parts, bool withKind)
{
    const QString axis = parts.takeLast();
    parts.removeAll(QString());
    const QString property = parts.isEmpty() ? QString() : parts.takeLast();
    const QString node = parts.mid(withKind ? 0 : parts.size() - 1).join(u' ');
    return (node.isEmpty() ? node : node + u'/') + property
        + (property.isEmpty() || axis.isEmpty() ? axis : u'.' + axis);
}

/// `rows` are from the top down. An empty cell may be part of a merged one to its left.
QStringList joinedHeadings(QList<QStringList> rows, qsizetype timeColumn)
{
    static const QRegularExpression identifier(QStringLiteral("^([0-9A-F]{12,}|[0-9]*)$"));
    qsizetype width = 0;
    for (const QStringList &row : rows)
        width = std::max(width, row.size());
    QStringList lowest = rows.takeLast();
    lowest.resize(width);
    rows.removeIf([timeColumn](const QStringList &row) {
        return row.value(timeColumn) == u"ID" || row.value(timeColumn) == u"Parent"
            || row.filter(identifier).size() == row.size();
    });
    for (QStringList &row : rows) {
        row.resize(width);
        row[0].clear(); // these two say what the row holds
        row[timeColumn].clear();
        for (qsizetype i = 1; i < width; ++i) {
            if (row[i].isEmpty() && i != timeColumn && !lowest[i].isEmpty())
                row[i] = row[i - 1];
        }
    }
    QStringList headings;
    QSet<QString> taken;
    for (qsizetype i = 0; i < width; ++i) {
        QStringList parts;
        for (const QStringList &row : std::as_const(rows))
            parts.append(row[i]);
        parts.append(lowest[i]);
        headings.append(joinedHeading(parts, taken.contains(joinedHeading(parts, false))));
        taken.insert(headings.last());
    }
    return headings;
}

/// The header is the last row of words above the data, unless that is a comment or gives units.
class LayoutFinder
{
public:
    LayoutFinder(char separator, QString timeColumn)
        : m_separator(separator), m_wanted(std::move(timeColumn))
    {
    }

    /// False once there is no doubt. Until then, what looks like data may be a fact about it.
    bool add(const CsvRow &row)
    {
        if (isData(row)) {
            const bool isSure = m_time >= 0 && (numberCount(row) > 1 || isBelowTimes(row));
            if (m_firstRow.line == 0)
                m_firstRow = row;
            if (!m_headings.isEmpty() && (!m_found || m_time >= 0))
                m_found = {m_separator, m_header, headings(), m_firstRow};
            if (isSure)
                return false;
        } else if (!addBelowHeader(row) && filledCount(row) >= 2) {
            propose(row);
        }
        m_rows.append(row);
        return m_rows.size() < MostRowsAbove;
    }

    const std::optional<CsvLayout> &found() const { return m_found; }

private:
    static constexpr qsizetype MostRowsAbove = 200;

    /// The next line after a heading that is plainly the time's, with numbers in it.
    bool isBelowTimes(const CsvRow &row) const
    {
        return m_time >= 0 && row.line == m_header.line + 1 && row.cells.size() > 1
            && row.cells.size() <= m_headings.size() && numberCount(m_header) == 0
            && csvNumberIn(row.cells.last())
            && TimeHeading(m_headings[m_time]).rank >= TimeHeading::Rank::Letter;
    }

    bool isData(const CsvRow &row) const
    {
        return isBelowTimes(row)
            || mayBeTime(*std::ranges::find_if_not(row.cells, &QByteArray::isEmpty))
            || (m_time >= 0 && !isComment(row) && numberCount(m_header) == 0
                && mayBeTime(row.cells.value(m_time)));
    }

    /// Takes a row of units, or of axes.
    bool addBelowHeader(const CsvRow &row)
    {
        static const QRegularExpression brackets(QStringLiteral(R"(^[(\[]|[)\]]$)"));
        if (m_headings.isEmpty() || m_firstRow.line > 0 || numberCount(m_header) > 0)
            return false;
        const QStringList cells = headingsIn(row, m_separator);
        const qsizetype column = std::max<qsizetype>(m_time, 0);
        const QString unit = cells.value(column).remove(brackets);
        if (!unit.isEmpty() && unit != u"-" && !unitsPerSecondOf(unit))
            return false;
        if (!unitsPerSecondOf(unit) && !timeColumnsAmong(cells, m_wanted).isEmpty() && m_time < 0)
            return false;
        if (unitsPerSecondOf(unit))
            m_headings[column] += " (" + unit + u')';
        if (namesAxes(cells) && m_time >= 0)
            m_axes = cells;
        return m_time >= 0 || !namesAxes(cells);
    }

    void propose(const CsvRow &row)
    {
        const QStringList headings = headingsIn(row, m_separator);
        const qsizetype time = timeColumnsAmong(headings, m_wanted).value(0, -1);
        const bool isRemark = isComment(row) && time < 0 && !m_headings.isEmpty()
            && (m_time >= 0 || !isComment(m_header));
        const bool isBelowHeader = isComment(row) && m_time >= 0 && !isComment(m_header)
            && numberCount(m_header) == 0 && headings.size() != m_headings.size();
        if (isRemark || isBelowHeader)
            return;
        m_header = row;
        m_headings = headings;
        m_time = time;
        m_axes.clear();
        m_firstRow = {};
    }

    QStringList headings() const
    {
        QStringList own = m_headings;
        if (own.first() == u"#" && m_firstRow.width == own.size() - 1)
            return own.mid(1);
        const qsizetype time = std::max<qsizetype>(m_time, 0);
        QList<QStringList> stack{own};
        if (!m_axes.isEmpty()) {
            QStringList &axes = stack.emplace_back(m_axes);
            axes.resize(std::max(axes.size(), own.size()));
            for (const qsizetype kept : {qsizetype(0), time})
                axes[kept] = own[kept];
        }
        const bool isRepetitive = own.removeDuplicates() > 0;
        qsizetype line = m_header.line - 1;
        for (auto row = m_rows.crbegin(); row != m_rows.crend() && row->line >= line; ++row) {
            const bool isStacked = row->cells.first().isEmpty()
                ? isRepetitive || namesAxes(own)
                : isRepetitive && row->cells.size() == m_headings.size();
            if (row->line == line && isStacked) {
                stack.prepend(headingsIn(*row, m_separator));
                --line;
            }
        }
        return stack.size() == 1 ? m_headings : joinedHeadings(stack, time);
    }

    char m_separator;
    QString m_wanted;
    QList<CsvRow> m_rows;
    CsvRow m_header;
    QStringList m_headings;
    QStringList m_axes;
    qsizetype m_time = -1;
    CsvRow m_firstRow;
    std::optional<CsvLayout> m_found;
};

} // namespace

CsvLayout csvLayoutOf(const QByteArray &utf8, const QString &timeColumn)
{
    // The comma comes late, because it may be the decimal mark.
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        LayoutFinder finder(separator, timeColumn);
        forEachCsvRow(utf8, separator, [&finder](const CsvRow &row) { return finder.add(row); });
        if (finder.found())
            return *finder.found();
    }
    refuse("line 1: there is no table: it needs a header such as \"time,x\", and below that rows "
           "with seconds, or with a time such as 2024-03-01 12:00:00; if the time has another "
           "heading, "
           + CsvClock::askForColumn());
}

} // namespace ClipKit::Internal
