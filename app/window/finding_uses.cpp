// MainWindow's "Find uses": of what, and the way to each.
#include "window/main_window.h"

#include "diagram/diagram_view.h"
#include "edits/owners.h"
#include "panels/named_sheet.h"
#include "panels/overview/transition_table.h"
#include "panels/overview/use_list.h"
#include "panels/trials/sweep_page.h"
#include "panels/trials/test_page.h"
#include "panels/world/scenario_tables.h"
#include "vocabulary/scope.h"

#include <QTabWidget>

namespace sandtable::ui {
namespace {

using edits::Area;
using edits::Sort;
using edits::Symbol;

/// A transition has no name, and stands for what it waits for. An event needs no declaration that could be selected.
std::optional<Symbol> awaitedBy(const OpenDocument& document, TransitionId id) {
    const Machine& machine = document.machine();
    const QString& on = machine.transitions[id].on;
    const auto isState = [&](const QString& name) { return findState(machine, name) != noId; };
    const QString event = machine.rules == RuleSet::Scxml ? eventPrefixes(on, isState).value(0) : on;
    if (const QString state = event.mid(donePrefix.size()); event.startsWith(donePrefix) && isState(state))
        return Symbol{Sort::State, document.selection().machine, findState(machine, state)};
    return event.isEmpty() ? std::nullopt : std::optional(Symbol{.sort = Sort::Event, .name = event});
}

std::optional<Symbol> selectedSymbol(const OpenDocument& document) {
    const Selection& selected = document.selection();
    if (selected.subject == Selection::Subject::Scenario)
        return selected.pieces.isEmpty() ? Symbol{Sort::Scenario, selected.scenario}
                                         : Symbol{Sort::Piece, selected.scenario,
                                                  indexWithId(document.scenario().pieces, selected.pieces[0])};
    const Item item = selected.items.value(0);
    if (item.part == Part::Transition)
        return awaitedBy(document, item.id);
    return item == Item{Part::State, rootState}
               ? std::nullopt
               : std::optional(edits::symbolOf(document.value(), selected.machine, item));
}

} // namespace

void MainWindow::findUses() {
    const auto* sheet = dynamic_cast<NamedSheet*>(&focusedView());
    const std::optional<Symbol> inSheet = sheet ? sheet->currentSymbol() : std::nullopt;
    const std::optional<Symbol> symbol = inSheet ? inSheet : selectedSymbol(m_document);
    if (!symbol) {
        emit m_document.messageWanted(tr("Select something that has a name, or a transition that waits for an event."));
        return;
    }
    raiseDock("uses");
    m_uses->search(*symbol);
    m_uses->setFocus();
}

void MainWindow::goTo(const edits::Location& location) {
    switch (location.area) {
    case Area::Machine:
        if (!qobject_cast<TransitionTable*>(m_pages->currentWidget()))
            m_pages->setCurrentWidget(m_diagram);
        m_document.selectMachine(location.index, {location.item});
        raiseDock("inspector");
        break;
    case Area::Common:
        m_document.selectItems({edits::commonItemIn(m_document.machine(), location.item)});
        raiseDock("inspector");
        break;
    case Area::Scenario:
    case Area::Piece:
        m_document.selectScenario(
            location.index, {m_document.value().scenarios[location.index].pieces.value(location.row, {.id = noId}).id});
        raiseDock("map");
        raiseDock("inspector");
        break;
    case Area::Test:
        m_pages->setCurrentWidget(m_tests);
        m_tests->choose(location.index);
        break;
    case Area::Sweep:
        m_pages->setCurrentWidget(m_sweeps);
        m_sweeps->choose(location.index);
        break;
    case Area::Accepted: raiseDock("problems"); break;
    case Area::Export: emit m_document.messageWanted(tr("Kept exports are under Export in the File menu.")); break;
    case Area::Replay: raiseDock("timeline"); break;
    case Area::Team:
    case Area::Diplomacy:
    case Area::Terrain:
    case Area::Wave:
    case Area::Kind:
    case Area::Skill:
    case Area::Item:
        m_pages->setCurrentWidget(m_tables);
        m_tables->goTo(location);
        break;
    }
}

} // namespace sandtable::ui
