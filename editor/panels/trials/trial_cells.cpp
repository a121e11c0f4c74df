#include "panels/trials/trial_cells.h"

#include "base/text.h"
#include "edits/references.h"

namespace sandtable::ui {

CellFormat<QString> textCellOr(const QString& nothing, const std::function<QStringList()>& choices) {
    return {[=](const QString& text) { return text.isEmpty() ? nothing : text; },
            [=](const QString& text) { return text == nothing ? QString() : text; },
            {},
            [=] { return QStringList{nothing} + choices(); }};
}

CellFormat<QString> scenarioCell(const OpenDocument& document) {
    return textCellOr(OpenDocument::tr("(the first)"), [&document] { return namesOf(document.value().scenarios); });
}

CellFormat<QString> agentCell(const OpenDocument& document, const Binding<QString>& scenario, const QString& nothing) {
    return textCellOr(nothing, [&document, scenario] {
        const QList<Scenario>& all = document.value().scenarios;
        QStringList names;
        for (const Piece& piece : all[std::max(0, indexNamed(all, scenario.get()))].pieces)
            if (!piece.name.isEmpty() && !piece.machine.isEmpty())
                names << piece.name;
        return names;
    });
}

CellFormat<double> secondsCell(NumberRange range, const QString& nothing) {
    const CellFormat<double> number = numberCell(range);
    return {[=](double seconds) { return seconds == 0 ? nothing : numberText(seconds); },
            [=](const QString& text) { return text.isEmpty() || text == nothing ? 0 : number.parse(text); },
            number.expected};
}

ExpressionContext agentContext(const OpenDocument& document, const QString& scenario, const QString& agent,
                               Field field) {
    return document.contextIn(edits::machineOfAgent(document.value(), scenario, agent), {{}, field});
}

} // namespace sandtable::ui
