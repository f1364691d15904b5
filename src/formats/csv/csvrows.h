#pragma once

#include <QtCore/QByteArrayList>

#include <functional>
#include <optional>

namespace ClipKit::Internal {

struct CsvRow
{
    qsizetype line = 0;
    /// Without the spaces around them, and without the empty ones at the end.
    QByteArrayList cells;
    /// Of the text, how much has been read.
    double progress = 0;
    /// With the empty ones at the end.
    qsizetype width = 0;
};

/// Finite, with a point or a comma as its decimal mark.
std::optional<double> csvNumberIn(QByteArray cell);
/// How a message about a cell starts.
QString csvPlaceOf(qsizetype line, const QByteArray &cell);

/// Passes on each row that has a cell, until `take` returns false. False if a quote is left open.
bool forEachCsvRow(QByteArrayView text, char separator,
                   const std::function<bool(const CsvRow &)> &take);

} // namespace ClipKit::Internal
