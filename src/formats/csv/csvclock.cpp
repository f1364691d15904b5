#include "formats/csv/csvclock.h"

#include <QtCore/QDate>
#include <QtCore/QRegularExpression>

#include <algorithm>
#include <cmath>

namespace ClipKit::Internal {
namespace {

constexpr double SecondsPerDay = 86400;

QString askForUnit(const char *examples)
{
    return QStringLiteral("give it with --time-unit, or timeUnit in a URL or ReadOptions: ")
        + examples;
}

double medianOf(QList<double> numbers)
{
    if (numbers.isEmpty())
        return 0;
    std::ranges::nth_element(numbers, numbers.begin() + numbers.size() / 2);
    return numbers[numbers.size() / 2];
}

double daysSince1970(int year, int month, int day)
{
    const QDate date(year, month, day);
    return date.isValid() ? double(QDate(1970, 1, 1).daysTo(date)) : qQNaN();
}

} // namespace

CsvClock::CsvClock(const CsvLayout &layout, Reading &reading)
    : m_layout(layout),
      m_reading(reading),
      m_column(chosenColumn()),
      m_heading(layout.headings[m_column]),
      m_partner(partnerColumn()),
      m_givenUnits(unitsPerSecondOf(reading.options().timeUnit))
{
    if (!m_givenUnits && !reading.options().timeUnit.isEmpty()) {
        refuse("the time unit \"" + reading.options().timeUnit
               + "\" is none of s, ms, us, ns, min, h and d, nor a rate such as 30fps");
    }
}

QString CsvClock::askForColumn()
{
    return QStringLiteral("name it with --time-column, or timeColumn in a URL or ReadOptions");
}

bool CsvClock::isDateOrClock(const QByteArray &cell)
{
    const std::optional<Moment> moment = momentIn(cell);
    return moment && moment->isClock;
}

std::optional<CsvClock::Moment> CsvClock::momentIn(const QByteArray &cell)
{
    static const QRegularExpression form(QStringLiteral(
        R"(^(?:(?:(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?))"
        R"(|(?<one>\d\d?)(?<mark>[-/.])(?<two>\d\d?)[-/.](?<late>\d{4}))(?:$|[T_ ]|, ))?)"
        R"((?:(?:(?<h>\d{1,4}):(?<m>\d\d)(?::(?<s>\d\d(?:[.,]\d+)?)(?::(?<f>\d{2,3}(?:\.\d+)?))?)?)"
        R"(|(?<minutes>\d{1,4}):(?<rest>\d\d[.,]\d+)))"
        R"( ?(?<half>[AaPp])?[Mm]? ?(?:Z|UTC|(?<sign>[+-])(?<zh>\d\d):?(?<zm>\d\d)?)?)?$)"));
    if (const std::optional<double> number = csvNumberIn(cell))
        return Moment{*number};
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(cell));
    const auto has = [&match](const char16_t *name) { return match.capturedLength(name) > 0; };
    const auto part = [&match](const char16_t *name) {
        return csvNumberIn(match.captured(name).toLatin1()).value_or(0);
    };
    const auto whole = [&part](const char16_t *name) { return int(part(name)); };
    if (!match.hasMatch() || cell.isEmpty())
        return {};

    Moment moment{.isClock = true, .frames = part(u"f")};
    if (has(u"year")) {
        const double days = daysSince1970(whole(u"year"), whole(u"month"), whole(u"day"));
        moment.days = {days, days};
    } else if (has(u"late")) {
        moment.days = {daysSince1970(whole(u"late"), whole(u"two"), whole(u"one")),
                       match.captured(u"mark") == u"."
                           ? qQNaN()
                           : daysSince1970(whole(u"late"), whole(u"one"), whole(u"two"))};
    }
    // Alone, 12:30 may be hours and minutes, or minutes and seconds.
    if (moment.days ? std::isnan((*moment.days)[0]) && std::isnan((*moment.days)[1])
                    : has(u"h") && !has(u"s") && !has(u"half"))
        return {};
    const double hours = !has(u"half")
        ? part(u"h")
        : whole(u"h") % 12 + (match.captured(u"half").toLower() == u"p" ? 12 : 0);
    const double zone =
        (match.captured(u"sign") == u"-" ? -60 : 60) * (60 * part(u"zh") + part(u"zm"));
    moment.number =
        3600 * hours + 60 * (part(u"m") + part(u"minutes")) + part(u"s") + part(u"rest") - zone;
    return moment;
}

qsizetype CsvClock::chosenColumn() const
{
    const QStringList &headings = m_layout.headings;
    const QString &wanted = m_reading.options().timeColumn;
    QList<qsizetype> columns = timeColumnsAmong(headings, wanted);
    for (qsizetype i = 0; wanted.isEmpty() && columns.isEmpty() && i < headings.size(); ++i) {
        if (isDateOrClock(m_layout.firstRow.cells.value(i)))
            columns.append(i);
    }
    const QString place = QStringLiteral("line %1: ").arg(m_layout.header.line);
    const QString listed =
        u'"' + headings.mid(0, 12).join(u"\", \"") + (headings.size() > 12 ? "\" and more" : "\"");
    if (columns.isEmpty() && !wanted.isEmpty())
        refuse(place + "there is no column \"" + wanted + "\" among " + listed);
    if (columns.isEmpty()) {
        refuse(place + "no heading among " + listed + " says that it is the time; " + askForColumn()
               + ", and for a count of frames add a --time-unit such as 30fps");
    }
    const TimeHeading first(headings[columns[0]]);
    for (const qsizetype other : columns) {
        if (first.rank == TimeHeading::Rank::Qualified
            && TimeHeading(headings[other]).stem != first.stem) {
            refuse(place + "the time may be \"" + headings[columns[0]] + "\" or \""
                   + headings[other] + "\"; " + askForColumn());
        }
    }
    return columns[0];
}

qsizetype CsvClock::partnerColumn() const
{
    const QByteArrayList &cells = m_layout.firstRow.cells;
    const QByteArray own = cells.value(m_column);
    for (qsizetype i = 0; i < std::min(cells.size(), m_layout.headings.size()); ++i) {
        const TimeHeading heading(m_layout.headings[i]);
        if (const auto both = momentIn(cells[i] + ' ' + own); both && both->days && !own.isEmpty())
            return i;
        // ROS has whole seconds, and beside them the nanoseconds since.
        if (m_heading.unitsPerSecond == 1 && heading.unitsPerSecond == 1e9 && m_heading.isStamp
            && heading.stem == m_heading.stem && !own.contains('.') && cells[i].toDouble() < 1e9)
            return i;
    }
    return -1;
}

QString CsvClock::subject() const
{
    return "the column \"" + m_layout.headings[m_column] + u'"';
}

void CsvClock::add(const CsvRow &row)
{
    const QByteArray partner = row.cells.value(m_partner);
    QByteArray cell = row.cells.value(m_column);
    if (m_partner >= 0 && !csvNumberIn(partner))
        cell.prepend(partner + ' ');
    std::optional<Moment> moment = momentIn(cell);
    if (!moment
        || (!m_moments.isEmpty()
            && (moment->isClock != m_moments[0].isClock
                || moment->days.has_value() != m_moments[0].days.has_value()))) {
        refuse(csvPlaceOf(row.line, cell)
               + "is no time; give all as numbers, or all as in 2024-03-01 12:00:00");
    }
    moment->number += csvNumberIn(partner).value_or(0) / 1e9;
    m_moments.append(*moment);
    m_lines.append(row.line);
}

double CsvClock::unitsPerSecond(const QList<double> &numbers) const
{
    if (m_givenUnits || m_heading.unitsPerSecond)
        return m_givenUnits ? *m_givenUnits : *m_heading.unitsPerSecond;
    // Unix time shows its unit by its size, in this century.
    const double first = std::ranges::min(numbers);
    for (const double units : {1e9, 1e6, 1e3}) {
        if (first >= 9e8 * units && first < 4.2e9 * units)
            return units;
    }
    if (m_layout.headings[m_column] == u"timestamp"
        && m_layout.headings.contains(u"timestamp_sample"))
        return 1e6; // PX4's, since the boot

    QList<double> steps;
    for (qsizetype i = 1; i < numbers.size(); ++i)
        steps.append(std::abs(numbers[i] - numbers[i - 1]));
    const double step = medianOf(steps);
    const bool areWhole = std::ranges::all_of(numbers, [](double n) { return n == std::floor(n); });
    const bool isUnix = first >= 9e8 && first < 4.2e9 && (step < 1000 || std::fmod(step, 60) == 0);
    const bool mayBeFiner = areWhole && step >= 10 && !isUnix;
    if (!m_heading.unknownUnit.isEmpty() || first >= 4.2e9
        || (m_heading.rank <= TimeHeading::Rank::Date && areWhole && !isUnix)
        || (mayBeFiner && (m_heading.isStamp || (step >= 1000 && first != 0)))) {
        refuse(QStringLiteral("line %1: the unit of ").arg(m_layout.header.line) + subject()
               + " is not clear; " + askForUnit("s, ms, us, ns, min, h, or a rate such as 30fps"));
    }
    if (mayBeFiner) {
        m_reading.warn(subject() + QStringLiteral(" has no unit, so rows are %1 s apart").arg(step)
                       + "; for another unit, " + askForUnit("ms, us, or a rate such as 30fps"));
    }
    return 1;
}

/// Of a timecode: the rate at which the frames keep their pace from one second into the next.
double CsvClock::frameRate() const
{
    const double last = std::ranges::max(m_moments, {}, &Moment::frames).frames;
    if (last == 0)
        return 1;
    if (m_givenUnits > std::floor(last))
        return std::ceil(*m_givenUnits); // at 29.97 a timecode's second still has 30
    QList<double> steps;
    QList<double> falls;
    for (qsizetype i = 1; i < m_moments.size(); ++i) {
        const double frames = m_moments[i].frames - m_moments[i - 1].frames;
        if (m_moments[i].number == m_moments[i - 1].number)
            steps.append(frames);
        else if (m_moments[i].number == m_moments[i - 1].number + 1)
            falls.append(-frames);
    }
    const double rate = std::round(medianOf(falls) + medianOf(steps));
    if (m_givenUnits || falls.isEmpty() || steps.isEmpty() || rate <= last
        || !QList<double>{24, 25, 30, 48, 50, 60, 100, 120}.contains(rate)) {
        refuse(QStringLiteral("line %1: ").arg(m_layout.header.line) + subject()
               + QStringLiteral(" is a timecode with frames up to %1, whose rate is not clear; ")
                     .arg(last)
               + askForUnit("60fps, say"));
    }
    m_reading.warn(
        QStringLiteral("the timecode is taken to have %1 frames a second; if not, ").arg(rate)
        + askForUnit("30fps, say"));
    return rate;
}

QList<double> CsvClock::clockSeconds() const
{
    const double rate = frameRate();
    std::array<QList<double>, 2> readings;
    for (size_t order = 0; order < readings.size(); ++order) {
        QList<double> &times = readings[order];
        double day = 0;
        for (const Moment &moment : m_moments) {
            const double time = moment.number + moment.frames / rate;
            if (moment.days)
                day = (*moment.days)[order] - (*m_moments[0].days)[order];
            else if (!times.isEmpty()) // midnight may have passed, unless it counts the hours on
                day += time >= SecondsPerDay
                    ? 0
                    : std::trunc((times.last() - time - day * SecondsPerDay)
                                 / (0.75 * SecondsPerDay));
            times.append(time + day * SecondsPerDay);
        }
        if (std::ranges::any_of(times, [](double time) { return std::isnan(time); }))
            times.clear();
    }
    if (readings[0] == readings[1] ? readings[0].isEmpty()
                                   : !readings[0].isEmpty() && !readings[1].isEmpty()) {
        refuse(QStringLiteral("line %1: the dates may have the day first or the month; write them "
                              "as in 2024-03-01")
                   .arg(m_lines[0]));
    }
    return readings[readings[0].isEmpty() ? 1 : 0];
}

/// Rows that came late can be sorted. Two runs in one file cannot, and nor can what is no time.
void CsvClock::checkOrder(const QList<double> &times) const
{
    constexpr qsizetype ShortestRun = 3;
    const qsizetype fall = std::ranges::is_sorted_until(times) - times.begin();
    const bool standsStill = times.size() > 1 && times.count(times[0]) == times.size();
    if (m_reading.options().timeColumn.isEmpty() && m_heading.rank == TimeHeading::Rank::Qualified
        && !m_heading.isStamp && (fall < times.size() || standsStill)) {
        refuse(QStringLiteral("line %1: ").arg(m_lines[standsStill ? 1 : fall]) + subject()
               + " does not rise, so it may not be the time; " + askForColumn());
    }
    if (fall == times.size())
        return;
    const QList<double> next = times.mid(fall, ShortestRun);
    if (fall >= ShortestRun && next.size() == ShortestRun && std::ranges::is_sorted(next)
        && next[0] <= times[1] && next.last() > times[0]) {
        refuse(QStringLiteral("line %1: the time starts again; give each run a file of its own")
                   .arg(m_lines[fall]));
    }
    m_reading.warn(QStringLiteral("line %1 is earlier than the one before, so the rows were sorted "
                                  "by time")
                       .arg(m_lines[fall]));
}

QList<double> CsvClock::finish()
{
    // From here on a float no longer tells milliseconds apart.
    constexpr double LatestStart = 8192;
    if (m_moments.isEmpty())
        return {};
    const bool isClock = m_moments[0].isClock;
    QList<double> times = isClock ? clockSeconds() : QList<double>();
    for (qsizetype i = times.size(); i < m_moments.size(); ++i)
        times.append(m_moments[i].number);
    checkOrder(times);

    const double units = isClock ? 1 : unitsPerSecond(times);
    const double first = std::ranges::min(times);
    const bool startsLate = first / units >= (m_heading.isStamp ? 1 : LatestStart);
    const double origin = isClock || first < 0 || startsLate ? first : 0;
    if (origin != 0 && !isClock) {
        m_reading.warn("times are counted from the first row, at "
                       + QString::number(origin / units, 'f', 3) + " s");
    }
    for (double &time : times)
        time = (time - origin) / units;
    return times;
}

} // namespace ClipKit::Internal
