#pragma once

#include "panels/field_editors.h"

/// What the pages of tests and of sweeps share.
namespace sandtable::ui {

/// The entry of a list that is chosen at the time of each use.
template <class T>
Lens<T> chosenOf(OpenDocument& document, QList<T> Document::* list, const int& chosen) {
    return {document, [list, &chosen](auto& value) { return entryAt(value.*list, chosen); }};
}

/// Text that reads as `nothing` while it is empty.
CellFormat<QString> textCellOr(const QString& nothing, const std::function<QStringList()>& choices);
CellFormat<QString> scenarioCell(const OpenDocument& document);
/// Those of the scenario that have a name and a machine.
CellFormat<QString> agentCell(const OpenDocument& document, const Binding<QString>& scenario, const QString& nothing);
/// 0 reads as `nothing`.
CellFormat<double> secondsCell(NumberRange range, const QString& nothing);
/// For an expression about an agent of a scenario.
ExpressionContext agentContext(const OpenDocument& document, const QString& scenario, const QString& agent,
                               Field field);

} // namespace sandtable::ui
