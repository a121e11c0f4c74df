#pragma once

#include <QStringList>

namespace sandtable {

/// A row of a spreadsheet.
struct Row {
    QStringList cells;
    int line = 0; ///< Where it starts in its file.

    QString cell(qsizetype column) const { return cells.value(column); }
    qsizetype filledCells() const { return cells.size() - cells.count(QString()); }
};

} // namespace sandtable
