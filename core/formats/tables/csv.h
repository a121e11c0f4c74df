#pragma once

#include "base/stream.h"
#include "formats/tables/markdown_tables.h"

namespace sandtable {

/// Splits a table as spreadsheets save or copy it, at commas, semicolons or tabs, or those written in Markdown. Cells
/// are trimmed, and a blank line is a row without cells. Throws Error for a quote that is never closed.
std::vector<Table> readTables(const QString& text);
/// The rows of them all.
std::vector<Row> readRows(const QString& text);
/// The same for a text that comes in pieces. It is gone through once now, to find how it is written.
Stream<Row> rowsInPieces(const Stream<QString>& text);

/// A cell that a spreadsheet would take for a formula gets a leading apostrophe, which readRows() removes.
QString writeRows(const QList<QStringList>& rows, char separator = ',');

} // namespace sandtable
