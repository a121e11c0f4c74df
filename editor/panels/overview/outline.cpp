#include "panels/overview/outline.h"

#include "base/failure.h"
#include "document/clipboard.h"
#include "document/duplicating.h"
#include "document/library_edits.h"
#include "document/removing.h"
#include "panels/overview/contents.h"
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

constexpr int entryRole = Qt::UserRole;
constexpr int iconRole = Qt::UserRole + 1;

void describeIn(QTreeWidgetItem& item, const Entry& entry, int position) {
    item.setText(0, entry.text.simplified());
    if (item.data(0, iconRole) != entry.icon) {
        item.setData(0, iconRole, entry.icon);
        item.setIcon(0, icon(entry.icon, entry.icon == troubleIcon ? &render::Theme::error : &render::Theme::muted));
    }
    if (const QString tip = entry.tip.isEmpty() ? QString() : plainTip(entry.tip); item.toolTip(0) != tip)
        item.setToolTip(0, tip);
    item.setData(0, entryRole, position);
    if (entry.hidesRows != (item.childIndicatorPolicy() == QTreeWidgetItem::ShowIndicator))
        item.setChildIndicatorPolicy(entry.hidesRows ? QTreeWidgetItem::ShowIndicator
                                                     : QTreeWidgetItem::DontShowIndicatorWhenChildless);
    if (item.isExpanded() != entry.isOpen)
        item.setExpanded(entry.isOpen);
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

    connect(m_tree, &QTreeWidget::itemExpanded, this, &Outline::remember);
    connect(m_tree, &QTreeWidget::itemCollapsed, this, &Outline::remember);
    connect(m_tree, &QTreeWidget::itemExpanded, this, [this](const QTreeWidgetItem* item) {
        if (m_entries[item->data(0, entryRole).toInt()].hidesRows)
            QMetaObject::invokeMethod(this, &Outline::refresh, Qt::QueuedConnection);
    });
    // Queued, since choosing may rebuild the tree that is still handling the click.
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &Outline::choose, Qt::QueuedConnection);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &Outline::askForMenu, Qt::QueuedConnection);
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        const QSignalBlocker blocker(m_tree);
        fill({});
        refresh();
    });
    connect(m_search, &QLineEdit::returnPressed, this, &Outline::chooseNextMatch);
    document.onChange(behaviour | Section::Libraries, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::wasReset, this, [this] {
        m_expanded.clear();
        m_search->clear();
        invalidate();
    });
}

void Outline::refresh() {
    const QSignalBlocker blocker(m_tree);
    const QString text = m_search->text().trimmed();
    std::vector<Entry> entries = text.isEmpty() ? listDocument(m_document.value(), m_document.selection(), m_expanded)
                                                : listMatches(m_document.value(), m_document.selection().machine, text);
    if (entries != m_entries)
        fill(std::move(entries));
    showSelection();
}

/// The items that are there are used again, so that the view keeps its place.
void Outline::fill(std::vector<Entry> entries) {
    m_entries = std::move(entries);
    m_items.clear();
    // Each with how many of its children are in use.
    std::vector<std::pair<QTreeWidgetItem*, int>> parents{{m_tree->invisibleRootItem(), 0}};
    const auto closeDownTo = [&](int count) {
        for (; countOf(parents) > count; parents.pop_back())
            for (auto& [parent, used] = parents.back(); parent->childCount() > used;)
                delete parent->takeChild(parent->childCount() - 1);
    };
    for (const Entry& entry : m_entries) {
        closeDownTo(entry.depth + 1);
        auto& [parent, used] = parents.back();
        QTreeWidgetItem* item = used < parent->childCount() ? parent->child(used) : new QTreeWidgetItem(parent);
        ++used;
        describeIn(*item, entry, countOf(m_items));
        parents.emplace_back(item, 0);
        m_items.push_back(item);
    }
    closeDownTo(0);
}

void Outline::remember(const QTreeWidgetItem* item) {
    m_expanded[m_entries[item->data(0, entryRole).toInt()].path] = item->isExpanded();
}

void Outline::showSelection() {
    QTreeWidgetItem* first = nullptr;
    for (int index = 0; index < countOf(m_entries); ++index) {
        const bool isSelected = shows(m_entries[index], m_document.selection());
        if (m_items[index]->isSelected() != isSelected)
            m_items[index]->setSelected(isSelected);
        first = first || !isSelected ? first : m_items[index];
    }
    if (!first || m_tree->hasFocus())
        return;
    m_tree->setCurrentItem(first, 0, QItemSelectionModel::NoUpdate);
    // That has opened the way to it.
    for (const QTreeWidgetItem* above = first->parent(); above; above = above->parent())
        if (above->isExpanded() != m_entries[above->data(0, entryRole).toInt()].isOpen)
            remember(above);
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
    const QTreeWidgetItem* first = m_tree->selectedItems().value(0);
    if (hasSelection())
        removeSelection(m_document);
    else if (const QString library = first ? m_entries[first->data(0, entryRole).toInt()].library : QString();
             !library.isEmpty())
        removeLibrary(m_document, library);
}

} // namespace sandtable::ui
