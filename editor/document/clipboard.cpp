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

QList<Item> pasteStates(Document& document, int machine, Document copied, StateId parent, std::optional<QPointF> at) {
    copied.machines.resize(1);
    Machine& piece = copied.machines.first();
    const render::Figure figure = render::makeFigure(piece);
    render::pinPositions(piece, figure);
    QRectF covered;
    for (const StateId state : piece.states[rootState].children)
        covered |= figure.states[state].box;
    const QPointF shift = at ? *at - covered.center() : QPointF(30, 30);
    QList<Item> pasted;
    for (const StateId state : edits::paste(document, machine, copied, parent)) {
        *document.machines[machine].diagram.placements.edit(state).position += shift.toPoint();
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

void copyStates(const Document& document, const Machine& machine, const QList<StateId>& states) {
    const Machine piece = edits::extract(machine, states);
    if (!piece.states[rootState].children.isEmpty())
        QGuiApplication::clipboard()->setText(QString::fromUtf8(
            writeDocument({.machines = {piece}, .functions = document.functions, .curves = document.curves})));
}

void copySelection(const OpenDocument& document) {
    copyStates(document.value(), document.machine(), document.selection().idsOf(Part::State));
    Scenario scenario{.name = "Copied", .map = {.rows = {"."}}, .pieces = document.scenario().pieces};
    scenario.pieces.removeIf([&](const Piece& piece) { return !document.selection().pieces.contains(piece.id); });
    if (!scenario.pieces.isEmpty())
        QGuiApplication::clipboard()->setText(QString::fromUtf8(writeDocument({.scenarios = {scenario}})));
}

void pasteIntoMachine(OpenDocument& document, const QString& text, StateId parent, std::optional<QPointF> at) {
    const bool wasEmpty = document.machine().states[rootState].children.isEmpty();
    const std::optional<Imported> imported = readPasted(text);
    QStringList notices = imported ? imported->notices : QStringList();
    const Document copied = imported ? imported->document : Document();
    const Machine piece = copied.machines.value(0);
    const auto paste = [&](Document& value, Selection& selected) {
        Machine& machine = value.machines[selected.machine];
        if (!imported) {
            notices = readTransitionTable(text, machine);
            return;
        }
        selected.items = pasteStates(value, selected.machine, copied, parent, at);
        if (wasEmpty)
            startLike(machine, piece);
    };
    const auto explain = [&](const Document&) {
        const bool becomeSteps = document.machine().states[parent].kind == StateKind::Sequence;
        return edits::ofPasting(document.value(), document.selection().machine, copied) +
               (becomeSteps ? edits::ofPastingSteps(piece) : edits::Consequences());
    };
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
