#pragma once

#include "formats/csv/csvlayout.h"
#include "formats/csv/timeheading.h"
#include "formats/reading.h"

#include <array>

namespace ClipKit::Internal {

/// Finds the time of each row of a table. What is ambiguous is refused, with the option to give.
class CsvClock
{
public:
    CsvClock(const CsvLayout &layout, Reading &reading);

    static bool isDateOrClock(const QByteArray &cell);
    static QString askForColumn();

    /// There may be two: a date and a time, or seconds and nanoseconds.
    bool reads(qsizetype column) const { return column == m_column || column == m_partner; }
    void add(const CsvRow &row);
    /// In seconds from the table's start, and in the order of the rows.
    QList<double> finish();

private:
    struct Moment
    {
        /// As it stands, or the seconds since midnight.
        double number = 0;
        bool isClock = false;
        /// Since 1970, with the day before the month and after it; NaN where there is no such date.
        std::optional<std::array<double, 2>> days = {};
        /// Of a timecode.
        double frames = 0;
    };

    static std::optional<Moment> momentIn(const QByteArray &cell);
    qsizetype chosenColumn() const;
    qsizetype partnerColumn() const;
    QString subject() const;
    double unitsPerSecond(const QList<double> &numbers) const;
    double frameRate() const;
    QList<double> clockSeconds() const;
    void checkOrder(const QList<double> &times) const;

    const CsvLayout &m_layout;
    Reading &m_reading;
    qsizetype m_column;
    TimeHeading m_heading;
    qsizetype m_partner;
    std::optional<double> m_givenUnits;
    QList<Moment> m_moments;
    QList<qsizetype> m_lines;
};

} // namespace ClipKit::Internal
