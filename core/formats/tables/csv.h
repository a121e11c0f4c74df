#pragma once

#include "base/rows.h"

#include <vector>

namespace sandtable {

/// Splits a table as spreadsheets save or copy it, at commas, semicolons or tabs, or one written in Markdown. Cells
/// are trimmed, and a blank line is a row without cells. Throws Error for a quote that is never closed.
std::vector<Row> readRows(const QString& text);

/// A cell that a spreadsheet would take for a formula gets a leading apostrophe, which readRows() removes.
QString writeRows(const QList<QStringList>& rows, char separator = ',');

} // namespace sandtable
