#include "panels/overview/outline.h"

#include "base/failure.h"
#include "document/clipboard.h"
#include "document/duplicating.h"
#include "document/removing.h"
#include "document/titles.h"
#include "edits/library.h"
#include "panels/overview/contents.h"
#include "panels/world/scenario_tables.h"
#include "widgets/look.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>

namespace sandtable::ui {
namespace {

using Entry = Outline::Entry;
using Entries = std::vector<Entry>;

constexpr int entryRole = Qt::UserRole;
constexpr int pathRole = Qt::UserRole + 1;

Selection ofItem(int machine, Item item) {
    return {.machine = machine, .items = item.part == Part::Machine ? QList<Item>() : QList{item}};
}

Selection ofPieces(int scenario, const QList<int>& pieces) {
    return {.scenario = scenario, .subject = Selection::Subject::Scenario, .pieces = pieces};
}

void listDeclarations(Entries& entries, int machine, const QString& title, Item first, const QStringList& names) {
    if (!names.isEmpty())
        entries.push_back({.depth = 1,
                           .text = QString("%1 (%2)").arg(title).arg(names.size()),
                           .icon = iconOf(first.part),
                           .lists = first.part,
                           .machine = machine});
    for (int id = 0; id < names.size(); ++id)
        entries.push_back({2, names[id], iconOf(first.part), ofItem(machine, {first.part, first.id + id})});
}

/// They are selected as the current machine counts them, so that it stays in view.
void listLibrary(Entries& entries, const Document& document, int machine) {
    if (document.functions.isEmpty() && document.curves.isEmpty())
        return;
    const auto first = [&](Part part) { return edits::libraryItemIn(document.machines[machine], {part, 0}); };
    entries.push_back({.text = libraryOf(document).name, .icon = "collection", .isOpen = true});
    listDeclarations(entries, machine, Outline::tr("Functions"), first(Part::Function), namesOf(document.functions));
    listDeclarations(entries, machine, Outline::tr("Curves"), first(Part::Curve), namesOf(document.curves));
}

void listMachine(Entries& entries, const Machine& machine, int index, bool isCurrent) {
    entries.push_back({0, machine.name, iconOf(Part::Machine), ofItem(index, {}), {}, isCurrent});
    for (const StateId state : statesInside(machine))
        entries.push_back({depthOf(machine, state), machine.states[state].name, iconOf(machine.states[state].kind),
                           ofItem(index, {Part::State, state})});
    const auto group = [&](const QString& title, Part part, const QStringList& names) {
        listDeclarations(entries, index, title, {part, 0}, names);
    };
    group(Outline::tr("Inputs"), Part::Input, namesOf(machine.inputs));
    group(Outline::tr("Actions"), Part::Action, namesOf(machine.actions));
    group(Outline::tr("Parameters"), Part::Parameter, namesOf(machine.parameters));
    group(Outline::tr("Variables"), Part::Variable, namesOf(machine.variables));
    group(Outline::tr("Events"), Part::Event, namesOf(machine.events));
    group(Outline::tr("Enums"), Part::Enum, namesOf(machine.enums));
    group(Outline::tr("Functions"), Part::Function, namesOf(machine.functions));
    group(Outline::tr("Curves"), Part::Curve, namesOf(machine.curves));
}

Entries listDocument(const Document& document, int currentMachine) {
    constexpr int mostPieces = 2000;
    Entries entries;
    for (int index = 0; index < document.machines.size(); ++index)
        listMachine(entries, document.machines[index], index, index == currentMachine);
    listLibrary(entries, document, currentMachine);
    for (int index = 0; index < document.scenarios.size(); ++index) {
        entries.push_back({0, document.scenarios[index].name, "map", ofPieces(index, {})});
        for (const Piece& piece : document.scenarios[index].pieces.mid(0, mostPieces))
            entries.push_back(
                {1, piece.name.isEmpty() ? piece.kind : piece.name, iconOf(piece.type), ofPieces(index, {piece.id})});
    }
    entries.push_back({0, Outline::tr("Tables"), "table"});
    for (const QString& title : WorldTables::titles())
        entries.push_back({1, title, "table", {}, title});
    return entries;
}

/// Names first, then the expressions that hold the text, and the transitions whose name, event or note does.
Entries listMatches(const Document& document, int currentMachine, const QString& text) {
    Entries entries = listDocument(document, currentMachine);
    std::erase_if(
        entries, [&](const Entry& entry) { return !entry.selects || !entry.text.contains(text, Qt::CaseInsensitive); });
    for (Entry& entry : entries)
        entry = {0, entry.text, entry.icon, entry.selects};
    for (int index = 0; index <= document.machines.size(); ++index) {
        const Machine machine = document.machines.value(index, libraryOf(document));
        const auto selecting = [&](Item item) {
            return machine.id == libraryId
                       ? ofItem(currentMachine, edits::libraryItemIn(document.machines[currentMachine], item))
                       : ofItem(index, item);
        };
        const auto consider = [&](const Site& site, const QString& source) {
            if (source.contains(text, Qt::CaseInsensitive))
                entries.push_back(
                    {0, describe(machine, site.item) + ": " + source, iconOf(site.item.part), selecting(site.item)});
        };
        forEachSource(machine, consider);
        for (const TransitionId id : allTransitions(machine))
            for (const auto member : {&Transition::name, &Transition::on, &Transition::note})
                consider({{Part::Transition, id}}, machine.transitions[id].*member);
    }
    return entries;
}

bool shows(const Entry& entry, const Selection& selection) {
    if (!entry.selects || entry.selects->subject != selection.subject)
        return false;
    if (selection.subject == Selection::Subject::Scenario)
        return entry.selects->scenario == selection.scenario &&
               (entry.selects->pieces.isEmpty() ? selection.pieces.isEmpty()
                                                : selection.pieces.contains(entry.selects->pieces[0]));
    return entry.selects->machine == selection.machine &&
           (entry.selects->items.isEmpty() ? selection.items.isEmpty()
                                           : selection.items.contains(entry.selects->items[0]));
}

} // namespace

Outline::Outline(OpenDocument& document, QMenu* additions)
    : m_document(document), m_search(new QLineEdit), m_tree(new QTreeWidget) {
    m_search->setPlaceholderText(tr("Find (Ctrl+F)"));
    m_search->setAccessibleName(tr("Find"));
    m_search->setClearButtonEnabled(true);
    m_tree->setAccessibleName(tr("Outline"));
    m_tree->setHeaderHidden(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setIconSize({14, 14});
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    QToolButton* add = iconButton("plus-lg", tr("Add an input, action, machine or scenario"), {});
    add->setMenu(additions);
    add->setPopupMode(QToolButton::InstantPopup);
    stack({rowOf({m_search, add}), m_tree}, m_tree);

    const auto remember = [this](QTreeWidgetItem* item) {
        m_expanded[item->data(0, pathRole).toString()] = item->isExpanded();
    };
    connect(m_tree, &QTreeWidget::itemExpanded, this, remember);
    connect(m_tree, &QTreeWidget::itemCollapsed, this, remember);
    // Queued, since choosing may rebuild the tree that is still handling the click.
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &Outline::choose, Qt::QueuedConnection);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &Outline::askForMenu, Qt::QueuedConnection);
    connect(m_search, &QLineEdit::textChanged, this, &Outline::refresh);
    connect(m_search, &QLineEdit::returnPressed, this, &Outline::chooseNextMatch);
    document.onChange(Section::Logic | Section::Scenarios, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::wasReset, this, [this] {
        m_expanded.clear();
        m_search->clear();
    });
}

void Outline::refresh() {
    const QSignalBlocker blocker(m_tree);
    const QString text = m_search->text().trimmed();
    Entries entries = text.isEmpty() ? listDocument(m_document.value(), m_document.selection().machine)
                                     : listMatches(m_document.value(), m_document.selection().machine, text);
    if (entries != m_entries) {
        m_entries = std::move(entries);
        fill();
    }
    showSelection();
}

void Outline::fill() {
    m_tree->clear();
    m_items.clear();
    QList<QTreeWidgetItem*> parents{m_tree->invisibleRootItem()};
    for (const Entry& entry : m_entries) {
        parents.resize(entry.depth + 1);
        auto* item = new QTreeWidgetItem(parents.last(), {entry.text.simplified()});
        item->setIcon(0, icon(entry.icon, &render::Theme::muted));
        item->setData(0, entryRole, countOf(m_items));
        item->setData(0, pathRole,
                      parents.last()->data(0, pathRole).toString() + '/' + (entry.selects ? entry.text : entry.icon));
        item->setExpanded(m_expanded.value(item->data(0, pathRole).toString(), entry.isOpen));
        parents << item;
        m_items.push_back(item);
    }
}

void Outline::showSelection() {
    QTreeWidgetItem* first = nullptr;
    for (int index = 0; index < countOf(m_entries); ++index) {
        const bool isSelected = shows(m_entries[index], m_document.selection());
        if (m_items[index]->isSelected() != isSelected)
            m_items[index]->setSelected(isSelected);
        first = first || !isSelected ? first : m_items[index];
    }
    if (first && !m_tree->hasFocus())
        m_tree->setCurrentItem(first, 0, QItemSelectionModel::NoUpdate);
}

void Outline::choose() {
    std::optional<Selection> chosen;
    for (const QTreeWidgetItem* item : m_tree->selectedItems()) {
        const Entry& entry = m_entries[item->data(0, entryRole).toInt()];
        if (!entry.table.isEmpty())
            emit m_document.tableWanted(entry.table);
        if (!chosen) {
            chosen = entry.selects;
        } else if (entry.selects && entry.selects->machine == chosen->machine &&
                   entry.selects->scenario == chosen->scenario) {
            chosen->items += entry.selects->items;
            chosen->pieces += entry.selects->pieces;
        }
    }
    if (chosen && chosen->subject == Selection::Subject::Machine)
        m_document.selectMachine(chosen->machine, chosen->items);
    else if (chosen)
        m_document.selectScenario(chosen->scenario, chosen->pieces);
}

void Outline::chooseNextMatch() {
    if (m_items.empty())
        return;
    const QList<QTreeWidgetItem*> selected = m_tree->selectedItems();
    const int next = selected.isEmpty() ? 0 : selected.last()->data(0, entryRole).toInt() + 1;
    m_tree->setCurrentItem(m_items[next % m_items.size()], 0, QItemSelectionModel::ClearAndSelect);
}

void Outline::find() {
    m_search->setFocus();
    m_search->selectAll();
}

void Outline::copy() {
    copySelection(m_document);
}

void Outline::cut() {
    if (m_document.selection().pieces.isEmpty()) {
        cutStates(m_document);
    } else {
        copy();
        removeSelectedPieces(m_document);
    }
}

/// States land beside the selected one.
void Outline::paste() {
    if (m_document.selection().subject == Selection::Subject::Scenario) {
        pastePieces(m_document);
        return;
    }
    const StateId beside = m_document.selection().idsOf(Part::State).value(0, rootState);
    const StateId parent = std::max(rootState, m_document.machine().states[beside].parent);
    if (const auto error = attempt([&] { pasteIntoMachine(m_document, QGuiApplication::clipboard()->text(), parent); }))
        emit m_document.messageWanted(tr("Nothing was pasted. %1").arg(error->message()));
}

void Outline::duplicate() {
    if (hasSelection())
        duplicateSelection(m_document);
}

void Outline::askForMenu(QPoint pixel) {
    const QTreeWidgetItem* item = m_tree->itemAt(pixel);
    const Entry row = item ? m_entries[item->data(0, entryRole).toInt()] : Entry();
    m_tree->setFocus();
    // The click has changed nothing in the tree if the row was selected already, but another view may have since.
    if (row.selects)
        choose();
    emit menuWanted(m_tree->viewport()->mapToGlobal(pixel), row);
}

bool Outline::hasSelection() const {
    return std::ranges::any_of(m_tree->selectedItems(), [this](const QTreeWidgetItem* item) {
        return m_entries[item->data(0, entryRole).toInt()].selects.has_value();
    });
}

void Outline::removeSelected() {
    if (hasSelection())
        removeSelection(m_document);
}

} // namespace sandtable::ui
