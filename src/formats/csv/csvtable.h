#pragma once

#include "formats/reading.h"

namespace ClipKit::Internal {

/// Columns of numbers under a header, with the times taken out.
struct CsvTable
{
    struct Column
    {
        QString heading;
        /// One for each time; NaN for an empty cell.
        QList<double> values = {};
    };

    /// In seconds, and never falling.
    QList<double> times;
    /// The line of each time.
    QList<qsizetype> lines;
    QList<Column> columns;
};

/// Finds the separator, the decimal mark and the header by itself.
CsvTable readCsvTable(const QByteArray &utf8, Reading &reading);

} // namespace ClipKit::Internal
