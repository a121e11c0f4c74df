#include "formats/tables/table_columns.h"

#include "base/decimal_marks.h"
#include "base/error.h"
#include "base/unknown_columns.h"
#include "formats/tables/csv.h"

#include <QRegularExpression>

namespace sandtable {

QString resourcesText(const Resources& resources) {
    QStringList parts;
    for (auto resource = resources.begin(); resource != resources.end(); ++resource)
        parts << resource.key() + ' ' + numberText(resource.value());
    return parts.join(", ");
}

std::optional<Resources> parseResources(const QString& text) {
    static const QRegularExpression separator(";|,(?!\\d)");
    static const QRegularExpression amount(R"(^(?<name>\D.*?)[\s:=]+(?<number>[\d.,]+)$)");
    static const QRegularExpression amountFirst(R"(^(?<number>[\d.,]+)\s+(?<name>\D.*)$)");
    Resources resources;
    for (const QString& part : text.trimmed().split(separator, Qt::SkipEmptyParts)) {
        QRegularExpressionMatch match = amount.match(part.trimmed());
        if (!match.hasMatch())
            match = amountFirst.match(part.trimmed());
        const std::optional<double> number = parseNumber(match.captured("number"));
        if (!number)
            return std::nullopt;
        resources[match.captured("name")] += *number;
    }
    return resources;
}

QString CellText::read(const QString& text, QString& value) {
    value = text;
    return {};
}

QString CellText::read(const QString& text, double& value) const {
    const std::optional<double> number = parseNumber(text);
    if (!number || !range.contains(*number))
        return Tr::tr("“%1” is not a plain number from %2 to %3.")
            .arg(text, numberText(range.low), numberText(range.high));
    value = *number;
    return {};
}

QString CellText::read(const QString& text, int& value) const {
    double number = 0;
    if (!read(text, number).isEmpty() || number != std::floor(number))
        return Tr::tr("“%1” is not a whole number from %2 to %3.")
            .arg(text, numberText(range.low), numberText(range.high));
    value = static_cast<int>(number);
    return {};
}

QString CellText::read(const QString& text, bool& value) {
    const int index = positionAmong({"false", "true", "no", "yes", "0", "1"}, text);
    if (index < 0)
        return notOneOf(text, {"false", "true"});
    value = index % 2 == 1;
    return {};
}

QString CellText::read(const QString& text, Resources& value) {
    const std::optional<Resources> cost = parseResources(text);
    value = cost.value_or(value);
    return cost ? QString() : Tr::tr("“%1” is not a cost such as “gold 100, iron 50”.").arg(text);
}

QString CellText::read(const QString& text, QStringList& value) const {
    value.clear();
    for (const QString& name : text.split(separator.trimmed()))
        if (!name.trimmed().isEmpty())
            value << name.trimmed();
    return {};
}

QString CellText::notOneOf(const QString& text, const QStringList& words) {
    return Tr::tr("“%1” is not one of: %2.").arg(text, words.join(", "));
}

int positionAmong(const QStringList& words, const QString& word) {
    const auto key = [](const QString& text) { return text.simplified().toCaseFolded().remove(' ').remove('_'); };
    const auto found = std::ranges::find(words, key(word), key);
    return found == words.end() ? -1 : static_cast<int>(found - words.begin());
}

OrderedRows readColumns(const QString& text, const QStringList& headings, const QString& key) {
    std::vector<Row> rows = readRows(text);
    const auto isEmpty = [](const Row& row) { return row.filledCells() == 0; };
    std::erase_if(rows, isEmpty);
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
    QStringList lacking = headings;
    QStringList unknown;
    for (const QString& heading : own.cells) {
        const int column = columns.emplace_back(columnOf(heading));
        if (column >= 0 && !lacking.removeOne(headings[column]))
            throw Error(Tr::tr("Two columns are headed “%1”.").arg(heading), own.line);
        if (column < 0 && !heading.isEmpty())
            unknown << heading;
    }
    for (const QString& heading : unknown)
        if (looksMisspelt(heading, lacking))
            throw Error(Tr::tr("The table has no column “%1”.").arg(heading) + didYouMean(heading, lacking), own.line);
    std::erase_if(rows, [&](const Row& row) { return row.cells == own.cells; });
    for (Row& row : rows) {
        QStringList cells(headings.size());
        for (int index = 0; index < row.cells.size(); ++index) {
            if (columns.value(index, -1) >= 0)
                cells[columns[index]] = row.cells[index];
            else if (!row.cells[index].isEmpty() && own.cell(index).isEmpty())
                throw Error(Tr::tr("The cell “%1” is in a column without a heading.").arg(row.cells[index]), row.line);
        }
        row.cells = cells;
    }
    std::erase_if(rows, isEmpty);
    DecimalMarks marks;
    for (const Row& row : rows)
        for (const QString& cell : row.cells)
            marks.add(cell, row.line);
    marks.check();
    return {rows, unknownColumnNotices(unknown, own.line)};
}

} // namespace sandtable
