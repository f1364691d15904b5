#pragma once

#include "formats/csv/csvtable.h"

namespace ClipKit::Internal {

/// The columns of one channel.
struct ColumnGroup
{
    QString label;
    ChannelType type = ChannelType::Number;
    QList<CsvTable::Column> columns = {};
    /// For each column its component's letter, in lower case, or else nothing.
    QStringList letters = {};
};

/// By the headings, and by the numbers where those leave doubt. Colours come out from 0 to 1.
QList<ColumnGroup> groupsOf(const CsvTable &table, Reading &reading);

} // namespace ClipKit::Internal
