#pragma once

#include <QtCore/QByteArrayList>

#include <functional>

namespace ClipKit::Internal {

struct CsvRow
{
    qsizetype line = 0;
    /// Without the spaces around them, and without the empty ones at the end.
    QByteArrayList cells;
    /// Of the text, how much has been read.
    double progress = 0;
};

/// Passes on each row that has a cell, until `take` returns false. False if a quote is left open.
bool forEachCsvRow(QByteArrayView text, char separator,
                   const std::function<bool(const CsvRow &)> &take);

} // namespace ClipKit::Internal
