#include "document/clipboard.h"

#include "document/consent.h"
#include "document/pins.h"
#include "document/slow_edits.h"
#include "edits/paste.h"
#include "formats/dot/dot.h"
#include "formats/drawio/drawio.h"
#include "formats/libraries/libraries.h"
#include "formats/mermaid/mermaid.h"
#include "formats/plantuml/plantuml.h"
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
    if (text.trimmed().startsWith('<') && (text.contains("<mxfile") || text.contains("<mxGraphModel")))
        return readDrawio(QString(text).remove(xmlDeclaration).toUtf8(), {});
    if (isPlantUml(text))
        return readPlantUml(text, {});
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

/// Text that is pasted into a machine. It is worked out on any thread.
class Pasting {
public:
    Pasting(const Document& before, Selection selected, QString text, StateId parent, std::optional<QPointF> at)
        : m_before(before), m_after(before), m_selected(std::move(selected)), m_text(std::move(text)), m_parent(parent),
          m_at(at), m_imported(readPasted(m_text)),
          m_piece(m_imported ? m_imported->document.machines.value(0) : Machine()) {
        if (!machine().states.contains(parent))
            throw Error(OpenDocument::tr("The state to paste into is gone."));
        m_notices = paste(m_after, m_selected);
        m_consequences = consequencesToAskAbout(m_before, m_after, [this](const Document&) { return explain(); });
        if (m_after != m_before)
            pinLooseStates(m_after.machines[m_selected.machine]);
    }

    void finish(OpenDocument& document) const {
        const auto again = [this](Document& value, Selection& selected) { paste(value, selected); };
        if (m_after == m_before || !editIfWanted(document, OpenDocument::tr("Paste"),
                                                 changeBetween(m_before, m_after, m_selected, again), m_consequences))
            return;
        if (const QStringList all = m_notices + noticesOnPiece(document.machine()); !all.isEmpty())
            emit document.messageWanted(all.join('\n'));
        if (wasEmpty() && m_piece.diagram.placements == Store<Placement>())
            emit document.layoutWanted();
    }

private:
    const Machine& machine() const { return m_before.machines[m_selected.machine]; }
    bool wasEmpty() const { return machine().states[rootState].children.isEmpty(); }

    /// Gives the reader's notices.
    QStringList paste(Document& value, Selection& selected) const {
        if (!m_imported)
            return readTransitionTable(m_text, value.machines[selected.machine]);
        selected.items = pasteStates(value, selected.machine, m_imported->document, m_parent, m_at);
        if (wasEmpty())
            startLike(value.machines[selected.machine], m_piece);
        return m_imported->notices;
    }

    edits::Consequences explain() const {
        const bool becomeSteps = machine().states[m_parent].kind == StateKind::Sequence;
        return edits::ofPasting(m_before, m_selected.machine, m_imported ? m_imported->document : Document()) +
               (becomeSteps ? edits::ofPastingSteps(m_piece) : edits::Consequences());
    }

    QStringList noticesOnPiece(const Machine& pastedInto) const {
        QStringList notices;
        if (m_imported && pastedInto.rules != m_piece.rules)
            notices << OpenDocument::tr(
                "The pasted states were made for other rules than this machine follows, so they may run differently.");
        if (wasEmpty() && !m_piece.note.isEmpty())
            notices << OpenDocument::tr("The machine's note is not pasted. Open the file to keep it.");
        if (!m_piece.states[rootState].transitions.isEmpty())
            notices << OpenDocument::tr("Transitions from “Any state” are not pasted. Open the file to keep them.");
        return notices;
    }

    Document m_before;
    Document m_after;
    Selection m_selected;
    QString m_text;
    StateId m_parent;
    std::optional<QPointF> m_at;
    std::optional<Imported> m_imported;
    Machine m_piece;
    QStringList m_notices;
    edits::Consequences m_consequences;
};

} // namespace

void copyStates(const Document& document, const Machine& machine, const QList<StateId>& states) {
    const Machine piece = edits::extract(machine, states);
    if (!piece.states[rootState].children.isEmpty())
        QGuiApplication::clipboard()->setText(QString::fromUtf8(writeDocument(
            selfContained({.machines = {piece}, .functions = document.functions, .curves = document.curves}))));
}

void copySelection(const OpenDocument& document) {
    copyStates(document.value(), document.machine(), document.selection().idsOf(Part::State));
    Scenario scenario{.name = "Copied", .map = {.rows = {"."}}, .pieces = document.scenario().pieces};
    scenario.pieces.removeIf([&](const Piece& piece) { return !document.selection().pieces.contains(piece.id); });
    if (!scenario.pieces.isEmpty())
        QGuiApplication::clipboard()->setText(QString::fromUtf8(writeDocument({.scenarios = {scenario}})));
}

void pasteIntoMachine(OpenDocument& document, const QString& text, StateId parent, std::optional<QPointF> at) {
    constexpr int longestQuickText = 10'000;
    const auto prepare = [=, &document, selected = document.selection()](const Document& before) {
        return [&document, pasting = Pasting(before, selected, text, parent, at)] { pasting.finish(document); };
    };
    if (text.size() > longestQuickText || isLarge(document.value()))
        document.slowEdits().make(SlowEdits::Fits::LaterVersions, prepare);
    else
        prepare(document.value())();
}

} // namespace sandtable::ui
