#pragma once

#include "panels/lens.h"

/// What the pages of tests and of sweeps share.
namespace sandtable::ui {

/// The entry of a list that is chosen at the time of each use.
template <class T>
Lens<T> chosenOf(OpenDocument& document, QList<T> Document::* list, const int& chosen) {
    return {document, [list, &chosen](Document& value) {
                return chosen >= 0 && chosen < (value.*list).size() ? &(value.*list)[chosen] : nullptr;
            }};
}

/// Text that reads as `nothing` while it is empty.
CellFormat<QString> textCellOr(const QString& nothing, const std::function<QStringList()>& choices);
CellFormat<QString> scenarioCell(const OpenDocument& document);
/// Those of the scenario that have a name and a machine.
CellFormat<QString> agentCell(const OpenDocument& document, const Binding<QString>& scenario, const QString& nothing);
/// 0 reads as `nothing`.
CellFormat<double> secondsCell(const QString& nothing);
/// For an expression about an agent of a scenario.
ExpressionContext agentContext(const OpenDocument& document, const QString& scenario, const QString& agent,
                               Field field);

/// A field of a form that reads and writes as a cell would.
template <class Value>
void addCellField(Form& form, const Caption& caption, const Lens<Value>& value, const CellFormat<Value>& format) {
    const auto get = [=] { return format.print(value.get()); };
    const auto set = [=](const QString& text) {
        const std::optional<Value> parsed = format.parse(text);
        if (parsed)
            value.edit([&](Value& old) { old = *parsed; });
        return parsed ? QString() : format.expected;
    };
    if (format.choices)
        form.choice(caption, format.choices, {get, set});
    else
        form.checkedText(caption, {get, set});
}

} // namespace sandtable::ui
