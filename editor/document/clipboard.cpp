#include "document/clipboard.h"

#include "document/consent.h"
#include "edits/paste.h"
#include "formats/dot/dot.h"
#include "formats/mermaid/mermaid.h"
#include "formats/sandtable/document_file.h"
#include "formats/scxml/scxml.h"
#include "formats/tables/transition_table.h"
#include "render/figure.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>

namespace sandtable::ui {
namespace {

/// Nothing for a table, whose rows may name states that the machine has already.
std::optional<Imported> readPasted(const QString& text) {
    static const QRegularExpression graph(R"(^\s*(strict\s+)?(di)?graph\b[^{]*\{)",
                                          QRegularExpression::MultilineOption);
    // Pasted text has lost the encoding that an XML declaration speaks of.
    static const QRegularExpression xmlDeclaration(R"(^\s*<\?xml[^>]*>)");
    if (text.trimmed().startsWith('{'))
        return Imported{readDocument(text.toUtf8())};
    if (text.trimmed().startsWith('<') && text.contains("<scxml"))
        return readScxml(QString(text).remove(xmlDeclaration).toUtf8(), {});
    if (isMermaid(text))
        return readMermaid(text, {});
    if (text.contains(graph))
        return readDot(text, {});
    return std::nullopt;
}

QList<Item> pasteStates(Machine& machine, Machine piece, StateId parent, std::optional<QPointF> at) {
    const render::Figure figure = render::makeFigure(piece);
    render::pinPositions(piece, figure);
    QRectF covered;
    for (const StateId state : piece.states[rootState].children)
        covered |= figure.states[state].box;
    const QPointF shift = at ? *at - covered.center() : QPointF(30, 30);
    QList<Item> pasted;
    for (const StateId state : edits::paste(machine, piece, parent)) {
        *machine.diagram.placements.edit(state).position += shift.toPoint();
        pasted << Item{Part::State, state};
    }
    return pasted;
}

/// For a machine that holds nothing but the states of `piece`.
void startLike(Machine& machine, const Machine& piece) {
    const State& top = piece.states[rootState];
    if (piece.rules == RuleSet::Scxml)
        machine.rules = piece.rules;
    machine.states.edit(rootState).initial =
        top.initial == noId ? noId : findState(machine, piece.states[top.initial].name);
    machine.states.edit(rootState).alsoInitial = top.alsoInitial;
}

} // namespace

void copyStates(const Machine& machine, const QList<StateId>& states) {
    const Machine piece = edits::extract(machine, states);
    if (!piece.states[rootState].children.isEmpty())
        QGuiApplication::clipboard()->setText(QString::fromUtf8(writeDocument({.machines = {piece}})));
}

void copySelection(const OpenDocument& document) {
    copyStates(document.machine(), document.selection().idsOf(Part::State));
    Scenario scenario{.name = "Copied", .map = {.rows = {"."}}, .pieces = document.scenario().pieces};
    scenario.pieces.removeIf([&](const Piece& piece) { return !document.selection().pieces.contains(piece.id); });
    if (!scenario.pieces.isEmpty())
        QGuiApplication::clipboard()->setText(QString::fromUtf8(writeDocument({.scenarios = {scenario}})));
}

void pasteIntoMachine(OpenDocument& document, const QString& text, StateId parent, std::optional<QPointF> at) {
    const bool wasEmpty = document.machine().states[rootState].children.isEmpty();
    const std::optional<Imported> imported = readPasted(text);
    QStringList notices = imported ? imported->notices : QStringList();
    const Machine piece = imported ? imported->document.machines.value(0) : Machine();
    const auto paste = [&](Document& value, Selection& selected) {
        Machine& machine = value.machines[selected.machine];
        if (!imported) {
            notices = readTransitionTable(text, machine);
            return;
        }
        selected.items = pasteStates(machine, piece, parent, at);
        if (wasEmpty)
            startLike(machine, piece);
    };
    const auto explain = [&](const Document&) { return edits::ofPasting(document.machine(), piece); };
    if (!editWithConsent(document, OpenDocument::tr("Paste"), paste, explain))
        return;
    if (imported && document.machine().rules != piece.rules)
        notices << OpenDocument::tr(
            "The pasted states were made for other rules than this machine follows, so they may run differently.");
    if (wasEmpty && !piece.note.isEmpty())
        notices << OpenDocument::tr("The machine's note is not pasted. Open the file to keep it.");
    if (!piece.states[rootState].transitions.isEmpty())
        notices << OpenDocument::tr("Transitions from “Any state” are not pasted. Open the file to keep them.");
    if (!notices.isEmpty())
        emit document.messageWanted(notices.join('\n'));
    if (wasEmpty && piece.diagram.placements == Store<Placement>())
        emit document.layoutWanted();
}

} // namespace sandtable::ui
