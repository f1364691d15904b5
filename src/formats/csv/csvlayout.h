#pragma once

#include "formats/csv/csvrows.h"

#include <QtCore/QStringList>

namespace ClipKit::Internal {

/// Where in a text the table is, and what its columns are called.
struct CsvLayout
{
    char separator;
    /// As it stands in the text, where a logger that is started again may repeat it.
    CsvRow header;
    /// One for each column. Stacked ones are joined, as in "wand/Position.X".
    QStringList headings;
    CsvRow firstRow;
};

/// `timeColumn` is as in ReadOptions. Refuses a text that has no table.
CsvLayout csvLayoutOf(const QByteArray &utf8, const QString &timeColumn);

} // namespace ClipKit::Internal
