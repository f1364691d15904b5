#pragma once

#include <QtCore/QStringList>

#include <optional>

namespace ClipKit::Internal {

/// What a column's heading says about time.
struct TimeHeading
{
    /// How surely the column is the table's time: "Date", "host_time", "t", "Time (ms)".
    enum class Rank : quint8 { None, Date, Qualified, Letter, Plain };

    explicit TimeHeading(const QString &heading);

    Rank rank = Rank::None;
    std::optional<double> unitsPerSecond;
    /// What stands in the place of a unit and is none, such as "ticks".
    QString unknownUnit;
    /// It reads a clock that was running before the table began.
    bool isStamp = false;
    /// Its words without the unit.
    QStringList stem;
};

/// For "ms", "hours" or "30fps".
std::optional<double> unitsPerSecondOf(const QString &unit);

/// The columns that have the best claim to be the time, from left to right. `wanted` is a heading,
/// a column's number from 1, or empty.
QList<qsizetype> timeColumnsAmong(const QStringList &headings, const QString &wanted);

} // namespace ClipKit::Internal
