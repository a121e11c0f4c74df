#include "formats/tables/table_columns.h"

#include "base/decimal_marks.h"
#include "base/error.h"
#include "formats/tables/csv.h"

namespace sandtable {

QString whyNotNumber(const QString& text, double low, double high, bool isWhole) {
    const std::optional<double> number = parseNumber(text);
    if (number && *number >= low && *number <= high && (!isWhole || *number == std::floor(*number)))
        return {};
    return (isWhole ? Tr::tr("“%1” is not a whole number from %2 to %3.")
                    : Tr::tr("“%1” is not a plain number from %2 to %3."))
        .arg(text, numberText(low), numberText(high));
}

int positionAmong(const QStringList& words, const QString& word) {
    const auto key = [](const QString& text) { return text.simplified().toCaseFolded().remove(' ').remove('_'); };
    const auto found = std::ranges::find(words, key(word), key);
    return found == words.end() ? -1 : static_cast<int>(found - words.begin());
}

std::vector<Row> readColumns(const QString& text, const QStringList& headings, const QString& key) {
    std::vector<Row> rows = readRows(text);
    std::erase_if(rows, [](const Row& row) { return row.filledCells() == 0; });
    const auto columnOf = [&](const QString& heading) {
        return positionAmong(headings, positionAmong({"Kind"}, heading) == 0 ? key : heading);
    };
    const auto holdsHeadings = [&](const Row& row) {
        return std::ranges::any_of(row.cells,
                                   [&](const QString& cell) { return headings.value(columnOf(cell)) == key; });
    };
    const auto top = std::ranges::find_if(rows, holdsHeadings);
    const Row own = top == rows.end() ? Row{headings} : *top;
    if (top != rows.end())
        rows.erase(rows.begin(), top + 1);
    QList<int> columns;
    for (const QString& heading : own.cells) {
        if (!heading.isEmpty() && columnOf(heading) < 0)
            throw Error(Tr::tr("The table has no column “%1”.").arg(heading) + didYouMean(heading, headings), own.line);
        if (!heading.isEmpty() && columns.contains(columnOf(heading)))
            throw Error(Tr::tr("Two columns are headed “%1”.").arg(heading), own.line);
        columns << columnOf(heading);
    }
    std::erase_if(rows, [&](const Row& row) { return row.cells == own.cells; });
    for (Row& row : rows) {
        QStringList cells(headings.size());
        for (int index = 0; index < row.cells.size(); ++index) {
            if (columns.value(index, -1) >= 0)
                cells[columns[index]] = row.cells[index];
            else if (!row.cells[index].isEmpty())
                throw Error(Tr::tr("The cell “%1” is in a column without a heading.").arg(row.cells[index]), row.line);
        }
        row.cells = cells;
    }
    checkDecimalMarks(rows);
    return rows;
}

} // namespace sandtable
