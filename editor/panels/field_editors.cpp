#include "panels/field_editors.h"

#include "base/text.h"

#include <QColor>
#include <QTableView>

namespace sandtable::ui {

CellFormat<QString> textCell(const std::function<QStringList()>& choices) {
    return {[](const QString& text) { return text; }, [](const QString& text) { return text; }, {}, choices};
}

CellFormat<QString> colorCell() {
    CellFormat<QString> format = textCell();
    format.parse = [](const QString& text) -> std::optional<QString> {
        if (text.isEmpty())
            return text;
        return QColor(text).isValid() ? std::optional(QColor(text).name()) : std::nullopt;
    };
    format.expected = OpenDocument::tr("Type a colour, such as teal or #3f8fbf.");
    return format;
}

CellFormat<bool> flagCell() {
    return {.print = [](bool flag) { return literalText(flag); },
            .parse = [](const QString& text) { return text == "true"; },
            .isFlag = true};
}

CellFormat<double> numberCell(NumberRange range) {
    return {numberText,
            [=](const QString& text) {
                const std::optional<double> number = parseNumber(text);
                return number && range.contains(*number) ? number : std::nullopt;
            },
            OpenDocument::tr("Type a number from %1 to %2.").arg(numberText(range.low), numberText(range.high))};
}

CellFormat<int> integerCell(NumberRange range) {
    return {[](int number) { return QString::number(number); },
            [=](const QString& text) {
                const std::optional<double> number = numberCell(range).parse(text);
                return number && std::floor(*number) == *number ? std::optional<int>(*number) : std::nullopt;
            },
            OpenDocument::tr("Type a whole number from %1 to %2.").arg(numberText(range.low), numberText(range.high))};
}

Column nameColumn(OpenDocument& document, const std::function<QStringList()>& names,
                  const std::function<void(Document&, int row, const QString&)>& rename, int width) {
    const auto set = [=, &document](int row, const QString& name) {
        if (name.isEmpty())
            return OpenDocument::tr("A name cannot be empty.");
        if (names().contains(name))
            return OpenDocument::tr("The name “%1” is taken.").arg(name);
        document.edit(OpenDocument::tr("Rename"), [&](Document& value, Selection&) { rename(value, row, name); });
        return QString();
    };
    return {.heading = OpenDocument::tr("Name"),
            .get = [=](int row) { return names().value(row); },
            .set = set,
            .width = width};
}

void addSheet(Form& form, const QString& heading, std::vector<Column> columns, Rows rows) {
    addSheet(form, new Sheet(heading, std::move(columns), std::move(rows)));
}

void addSheet(Form& form, Sheet* sheet) {
    sheet->fitToRows();
    form.heading(sheet->table().accessibleName());
    form.add({}, sheet, [=] { sheet->refresh(); });
}

} // namespace sandtable::ui
