#include "panels/compare/compare_panel.h"

#include "base/lists.h"
#include "document/titles.h"
#include "panels/compare/behaviour_view.h"
#include "panels/compare/change_rows.h"
#include "widgets/look.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QStyledItemDelegate>
#include <QTreeWidget>

#include <set>

namespace sandtable::ui {
namespace {

/// Those that a row stands for: one, or for a machine's heading all of its own.
QList<int> changesInRow(const QTreeWidgetItem& row) {
    return row.data(0, Qt::UserRole).value<QList<int>>();
}

/// A tree measures its rows as if they had all the width that they want.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeView& tree) : QStyledItemDelegate(&tree), m_tree(tree) {
        tree.setWordWrap(true);
        tree.setUniformRowHeights(false);
        connect(tree.header(), &QHeaderView::sectionResized, this, [this] { emit sizeHintChanged({}); });
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int mostLines = 5;
        QStyleOptionViewItem bounded = option;
        bounded.rect = {0, 0, m_tree.columnWidth(0) - (index.parent().isValid() ? m_tree.indentation() : 0), 1};
        const QSize size = QStyledItemDelegate::sizeHint(bounded, index);
        return size.boundedTo({size.width(), (mostLines + 1) * option.fontMetrics.lineSpacing()});
    }

private:
    const QTreeView& m_tree;
};

} // namespace

ComparePanel::ComparePanel(OpenDocument& document, Playback& playback, VersionComparison& comparison)
    : m_comparison(comparison),
      m_takeBack(makeAction(this, tr("&Take back the chosen changes"), "arrow-counterclockwise", {},
                            tr("Make what is chosen in the Compare panel as it is in the other version"),
                            [this] { m_comparison.takeBack(selectedChanges()); })),
      m_takeBackAll(makeAction(this, tr("Take back a&ll changes"), {}, {},
                               tr("Make everything as it is in the other version. The layout stays."),
                               [this] {
                                   QList<int> all(m_comparison.changes().size());
                                   std::iota(all.begin(), all.end(), 0);
                                   m_comparison.takeBack(all);
                               })),
      m_end(makeAction(this, tr("&End the comparison"), "x-lg", {}, tr("Stop comparing, and remove the marks"),
                       [this] { m_comparison.end(); })),
      m_pages(new QStackedWidget), m_invitation(new QWidget), m_summary(hintLabel()),
      m_list(panelList(tr("Changes"), 1)), m_none(hintLabel()) {
    m_takeBack->setIconText(tr("Take back"));
    m_takeBackAll->setIconText(tr("Take back all"));
    m_end->setIconText(tr("End"));
    auto* halves = new QSplitter;
    halves->setChildrenCollapsible(false);
    halves->addWidget(makeChangesPage());
    halves->addWidget(new BehaviourView(document, playback, comparison));
    halves->setSizes({1000, 1000});
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(rowOf({m_summary, buttonFor(m_takeBack), buttonFor(m_takeBackAll), buttonFor(m_end)}));
    layout->addWidget(halves, 1);
    m_pages->addWidget(m_invitation);
    m_pages->addWidget(page);
    // The other bottom panels are tabs beside it, and would all get its least size.
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    stack({m_pages}, m_pages);
    setFocusProxy(m_list);
    connect(&comparison, &VersionComparison::changed, this, &ComparePanel::refresh);
    refresh();
}

QWidget* ComparePanel::makeChangesPage() {
    m_summary->setAccessibleName(tr("What is compared"));
    m_summary->setProperty("role", "value");
    m_summary->setWordWrap(false);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_none->setAlignment(Qt::AlignCenter);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setItemsExpandable(false);
    m_list->setIndentation(14);
    m_list->setItemDelegate(new WrappingDelegate(*m_list));
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions({m_takeBack, m_takeBackAll});
    connect(m_list, &QTreeWidget::itemClicked, this, &ComparePanel::choose);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, [this] {
        updateCommands();
        if (m_list->selectedItems().size() == 1)
            choose(m_list->selectedItems().first());
    });
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->addWidget(m_list);
    layout->addWidget(m_none);
    return page;
}

void ComparePanel::offer(const QList<QAction*>& beginnings) {
    QLabel* hint = hintLabel(tr("See what has changed, and take it back. Compare this document with:"));
    hint->setAlignment(Qt::AlignCenter);
    QList<QWidget*> buttons{nullptr};
    std::ranges::transform(beginnings, std::back_inserter(buttons), buttonFor);
    auto* layout = new QVBoxLayout(m_invitation);
    layout->addStretch();
    layout->addWidget(hint);
    layout->addWidget(rowOf(buttons << nullptr));
    layout->addStretch();
}

QString ComparePanel::summary() const {
    if (m_comparison.isReading() || !m_comparison.difference())
        return tr("Comparing…");
    const QString other = m_comparison.title();
    if (m_listed.size() <= 1)
        return (m_listed.isEmpty() ? tr("No change from %1") : tr("One change from %1")).arg(other);
    return tr("%1 changes from %2").arg(QString::number(m_listed.size()), other);
}

void ComparePanel::refresh() {
    m_pages->setCurrentIndex(m_comparison.isActive() ? 1 : 0);
    fillList();
    m_summary->setText(summary());
    m_summary->setToolTip(plainTip(summary()));
    m_none->setText(m_comparison.difference() ? tr("The two are the same, but perhaps for their layout. "
                                                   "Changes are listed here as you make them.")
                                              : QString());
    m_list->setVisible(!m_listed.isEmpty());
    m_none->setVisible(m_listed.isEmpty());
    updateCommands();
}

void ComparePanel::fillList() {
    const QList<diff::Change> changes = m_comparison.changes();
    const QList<diff::Change> before = std::exchange(m_listed, changes);
    if (!changes.isEmpty() && std::ranges::equal(before, changes, {}, identityOf, identityOf))
        return;
    const QSignalBlocker blocker(m_list);
    QSet<QString> selected;
    for (const int change : selectedChanges())
        selected << identityOf(before[change]);
    const int scrolled = m_list->verticalScrollBar()->value();
    m_list->clear();
    QMap<QString, QList<int>> byMachine;
    for (int change = 0; change < countOf(changes); ++change)
        byMachine[changes[change].machine] << change;
    QHash<QString, QTreeWidgetItem*> headings;
    for (int position = 0; position < std::min(countOf(changes), mostChangeRows); ++position) {
        const diff::Change& change = changes[position];
        QTreeWidgetItem*& heading = headings[change.machine];
        if (!heading) {
            heading =
                new QTreeWidgetItem(m_list, {change.machine.isEmpty() ? tr("Outside the machines") : change.machine});
            heading->setIcon(0, icon(change.machine.isEmpty() ? "file-earmark" : iconOf(Part::Machine)));
            heading->setFont(0, render::fontFor(render::TextStyle::Heading));
            heading->setData(0, Qt::UserRole, QVariant::fromValue(byMachine[change.machine]));
        }
        auto* row = new QTreeWidgetItem(heading, {change.text.simplified()});
        row->setIcon(0, iconOf(change.kind));
        row->setToolTip(0, plainTip(change.text));
        row->setData(0, Qt::UserRole, QVariant::fromValue(QList{position}));
        row->setSelected(selected.contains(identityOf(change)));
    }
    if (changes.size() > mostChangeRows)
        (new QTreeWidgetItem(m_list, {tr("… and %1 more").arg(changes.size() - mostChangeRows)}))->setDisabled(true);
    m_list->expandAll();
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
}

void ComparePanel::updateCommands() {
    m_takeBack->setEnabled(!m_list->selectedItems().isEmpty());
    m_takeBackAll->setEnabled(!m_listed.isEmpty());
    m_end->setEnabled(m_comparison.isActive());
}

QList<int> ComparePanel::selectedChanges() const {
    std::set<int> changes;
    for (const QTreeWidgetItem* row : m_list->selectedItems())
        for (const int change : changesInRow(*row))
            changes.insert(change);
    return {changes.begin(), changes.end()};
}

/// A list that is behind the document could lead to the wrong place.
void ComparePanel::choose(const QTreeWidgetItem* row) {
    if (row->parent() && row->isSelected() && !m_comparison.isBusy())
        emit chosen(changesInRow(*row).first());
}

void ComparePanel::pointAt(const QList<int>& changes) {
    const QSignalBlocker blocker(m_list);
    m_list->clearSelection();
    for (QTreeWidgetItemIterator row(m_list, QTreeWidgetItemIterator::NoChildren); *row; ++row) {
        if (!changes.contains(changesInRow(**row).value(0, -1)))
            continue;
        if (m_list->selectedItems().isEmpty())
            m_list->setCurrentItem(*row, 0, QItemSelectionModel::NoUpdate);
        (*row)->setSelected(true);
    }
    updateCommands();
}

} // namespace sandtable::ui
