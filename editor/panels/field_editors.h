#pragma once

#include "document/titles.h"
#include "model/keywords.h"
#include "model/machine_fields.h"
#include "model/trial_fields.h"
#include "model/world_fields.h"
#include "panels/lens.h"
#include "widgets/sheet.h"

/// Columns of sheets and fields of forms for the members of a record. Their labels, help and ranges are the
/// FieldInfo's.
namespace sandtable::ui {

inline Caption captionOf(const FieldInfo& info) {
    return {info.translatedLabel(), info.translatedHelp()};
}

template <class Record, class T>
Caption captionOf(T Record::* member) {
    return captionOf(infoOf(member));
}

/// Rows that are added with `fresh`, removed and reordered.
template <class T>
Rows rowsOf(const Lens<QList<T>>& list, const std::type_identity_t<std::function<T(const QList<T>&)>>& fresh,
            const QString& whenEmpty = {}) {
    return {.count = [=] { return countOf(list.get()); },
            .add = [=](int) { list.edit([&](QList<T>& all) { all << fresh(all); }); },
            .remove =
                [=](const QList<int>& rows) {
                    list.edit([&](QList<T>& all) {
                        for (const int row : rows)
                            all.removeAt(row);
                    });
                },
            .move = [=](int from, int to) { list.edit([&](QList<T>& all) { all.move(from, to); }); },
            .whenEmpty = whenEmpty};
}

/// How a value reads in a cell. `parse` gives nothing for text that `expected` then explains.
template <class Value>
struct CellFormat {
    std::function<QString(const Value&)> print;
    std::function<std::optional<Value>(const QString&)> parse;
    QString expected;
    std::function<QStringList()> choices;
    bool isFlag = false;
};

CellFormat<QString> textCell(const std::function<QStringList()>& choices = {});
CellFormat<QString> colorCell();
CellFormat<bool> flagCell();
CellFormat<double> numberCell(NumberRange range);
CellFormat<int> integerCell(NumberRange range);

template <class E>
CellFormat<E> enumCell() {
    const QList<E> all = enumeratorsOf<E>();
    QStringList titles;
    for (const E value : all)
        titles << titleOf(value);
    return {[](E value) { return titleOf(value); },
            [=](const QString& text) {
                return titles.contains(text) ? std::optional(all[titles.indexOf(text)]) : std::nullopt;
            },
            OpenDocument::tr("Choose one of: %1.").arg(titles.join(", ")), [=] { return titles; }};
}

/// The one that follows from a member's type.
template <class Record, class T>
CellFormat<T> usualCell([[maybe_unused]] T Record::* member) {
    if constexpr (std::is_same_v<T, double>)
        return numberCell(infoOf(member).range);
    else if constexpr (std::is_same_v<T, int>)
        return integerCell(infoOf(member).range);
    else if constexpr (std::is_same_v<T, bool>)
        return flagCell();
    else if constexpr (std::is_enum_v<T>)
        return enumCell<T>();
    else
        return textCell();
}

template <class T>
CheckedText textOf(const Binding<T>& binding, const CellFormat<T>& format) {
    const auto set = [=](const QString& text) {
        const std::optional<T> value = format.parse(text);
        if (value)
            binding.set(*value);
        return value ? QString() : format.expected;
    };
    return {[=] { return format.print(binding.get()); }, set};
}

template <class Record, class T>
Column columnOf(const Lens<QList<Record>>& list, T Record::* member, const CellFormat<T>& format, int width = 0) {
    const Caption caption = captionOf(member);
    return {.heading = caption.label,
            .help = caption.help,
            .get = [=](int row) { return format.print(orDefault(entryAt(list.get(), row)).*member); },
            .set = [=](int row, const QString& text) { return textOf<T>(list[row] / member, format).set(text); },
            .choices = format.choices,
            .isFlag = format.isFlag,
            .width = width};
}

template <class Record, class T>
Column columnOf(const Lens<QList<Record>>& list, T Record::* member, int width = 0) {
    return columnOf(list, member, usualCell(member), width);
}

/// A field of a form that reads and writes as a cell would.
template <class T>
void addCellField(Form& form, const Caption& caption, const Binding<T>& binding, const CellFormat<T>& format) {
    const CheckedText text = textOf(binding, format);
    if (format.choices)
        form.choice(caption, format.choices, {text.get, text.set});
    else
        form.checkedText(caption, text);
}

template <class Record, class T>
void addCellField(Form& form, const Lens<Record>& record, T Record::* member, const CellFormat<T>& format) {
    addCellField<T>(form, captionOf(member), record / member, format);
}

/// `caption` is for a member that means something else in this form, as does an army's radius.
template <class Record, class T>
void addField(Form& form, const Lens<Record>& record, T Record::* member, const std::optional<Caption>& caption = {}) {
    const Caption shown = caption.value_or(captionOf(member));
    if constexpr (std::is_same_v<T, bool>)
        form.flag(shown, record / member);
    else if constexpr (std::is_same_v<T, QPointF>)
        form.point(shown, record / member);
    else
        addCellField<T>(form, shown, record / member, usualCell(member));
}

template <class Record>
void addChoice(Form& form, const Lens<Record>& record, QString Record::* member,
               const std::function<QStringList()>& options, const QString& nothing = {}) {
    form.choice(captionOf(member), options, record / member, nothing);
}

template <class Record>
void addNote(Form& form, const Lens<Record>& record) {
    form.paragraph(captionOf(&Record::note), record / &Record::note);
}

/// For one expression, or a list of them.
template <class Record, class T>
void addExpression(Form& form, const Lens<Record>& record, T Record::* member, const ExpressionContext& context,
                   const QString& placeholder) {
    if constexpr (std::is_same_v<T, QStringList>)
        form.expressions(captionOf(member), context, record / member, placeholder);
    else
        form.expression(captionOf(member), context, record / member, placeholder);
}

/// A column of names that differ from each other, and that nothing refers to.
Column nameColumn(OpenDocument& document, const std::function<QStringList()>& names,
                  const std::function<void(Document&, int row, const QString&)>& rename, int width = 0);

/// Puts a sheet in a form, as tall as its rows.
void addSheet(Form& form, const QString& heading, std::vector<Column> columns, Rows rows);
void addSheet(Form& form, Sheet* sheet);

} // namespace sandtable::ui
