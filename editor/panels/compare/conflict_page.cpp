#include "panels/compare/conflict_page.h"

#include "base/lists.h"
#include "panels/compare/change_rows.h"
#include "panels/compare/places.h"
#include "widgets/look.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QStackedWidget>
#include <QTreeWidget>

namespace sandtable::ui {
namespace {

/// As it can be pasted into a shell.
QString addCommandFor(const QString& fileName) {
    static const QRegularExpression plain(R"(^\w[\w.-]*$)", QRegularExpression::UseUnicodePropertiesOption);
    return "git add " +
           (plain.match(fileName).hasMatch() ? fileName : "-- '" + QString(fileName).replace('\'', R"('\'')") + '\'');
}

/// The row that takes over from `row`, once rows have gone. One choice can also settle earlier rows, and reword others.
int rowAfterSettling(const QStringList& before, const QStringList& now, int row) {
    const QSet<QString> left(now.begin(), now.end());
    const auto isGone = [&](const QString& conflict) { return !left.contains(conflict); };
    const qsizetype othersGone = before.size() - now.size() - (isGone(before[row]) ? 1 : 0);
    const qsizetype earlierGone = std::ranges::count_if(before.first(row), isGone);
    return row - static_cast<int>(std::clamp<qsizetype>(othersGone, 0, earlierGone));
}

} // namespace

ConflictPage::ConflictPage(OpenDocument& document)
    : m_document(document),
      m_keep(settling(tr("Keep &ours"), tr("Settle the chosen conflict, and leave the document as it is now"),
                      diff::Side::Ours, false)),
      m_take(settling(tr("Take &theirs"), tr("Settle the chosen conflict by putting theirs into the document"),
                      diff::Side::Theirs, false)),
      m_keepAll(settling(tr("Keep all of ours"), tr("Settle every conflict, and leave the document as it is now"),
                         diff::Side::Ours, true)),
      m_takeAll(settling(tr("Take all of theirs"), tr("Settle every conflict by putting theirs into the document"),
                         diff::Side::Theirs, true)),
      m_pages(new QStackedWidget), m_count(new QLabel), m_list(panelList(tr("Conflicts"), 2)),
      m_ours(new ConflictSide(tr("Ours"), m_keep)), m_theirs(new ConflictSide(tr("Theirs"), m_take)),
      m_edit(new QPushButton(icon("pencil"), tr("Edit it"))), m_nextStep(hintLabel()), m_command(hintLabel()),
      m_save(new QPushButton(icon("save"), tr("Save"))) {
    m_keep->setShortcut(Qt::ALT | Qt::Key_1);
    m_take->setShortcut(Qt::ALT | Qt::Key_2);
    m_pages->addWidget(makeSettlingPage());
    m_pages->addWidget(makeSettledPage());
    // While it is not needed, it is to take no room from the other pages.
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    stack({m_pages}, m_pages);
    setFocusProxy(m_list);
    connect(&m_conflicts, &OpenConflicts::changed, this, [this] { invalidate(); });
    connect(&document.history(), &QUndoStack::cleanChanged, this, &ConflictPage::showNextStep);
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this] {
        showChosen();
        selectChosen();
    });
    updateCommands();
}

QAction* ConflictPage::settling(const QString& title, const QString& help, diff::Side side, bool isForAll) {
    return makeAction(this, title, {}, {}, help, [=, this] {
        commitTyping();
        QList<int> conflicts(isForAll ? m_listed.size() : 1);
        std::iota(conflicts.begin(), conflicts.end(), isForAll ? 0 : chosen());
        m_conflicts.settle(conflicts, side);
    });
}

QWidget* ConflictPage::makeSettlingPage() {
    m_count->setProperty("role", "title");
    m_count->setAccessibleName(tr("What is left"));
    m_list->setFrameShape(QFrame::StyledPanel);
    auto* head = new QHBoxLayout;
    head->addWidget(m_count, 1);
    head->addWidget(buttonFor(m_keepAll));
    head->addWidget(buttonFor(m_takeAll));
    auto* sides = new QHBoxLayout;
    sides->addWidget(m_ours, 1);
    sides->addWidget(m_theirs, 1);
    m_edit->setToolTip(tr("Go to this place in the document, to give it a third answer"));
    connect(m_edit, &QPushButton::clicked, this, [this] {
        if (chosen() >= 0)
            emit editWanted(m_conflicts.placeInDocument(chosen()));
    });
    auto* foot = new QHBoxLayout;
    foot->addWidget(hintLabel(tr("If neither is right, edit the document and keep that. "
                                 "In a rebase git swaps the sides, so theirs is then your own commit.")),
                    1);
    foot->addWidget(m_edit);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addLayout(head);
    layout->addWidget(m_list);
    layout->addLayout(sides, 1);
    layout->addLayout(foot);
    return page;
}

QWidget* ConflictPage::makeSettledPage() {
    auto* sign = new QLabel;
    const auto drawSign = [sign] { sign->setPixmap(icon("check-circle", &render::Theme::good).pixmap(40)); };
    drawSign();
    onThemeChange(*sign, drawSign);
    auto* title = new QLabel(tr("No conflict is left"));
    title->setProperty("role", "title");
    m_nextStep->setAccessibleName(tr("What to do next"));
    m_command->setAccessibleName(tr("Command"));
    m_command->setProperty("role", "title");
    m_command->setTextInteractionFlags(Qt::TextSelectableByMouse);
    connect(m_save, &QPushButton::clicked, this, &ConflictPage::saveWanted);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setSpacing(10);
    layout->addStretch();
    for (QLabel* label : {sign, title, m_nextStep, m_command}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addWidget(m_save, 0, Qt::AlignCenter);
    layout->addStretch();
    return page;
}

void ConflictPage::setFileName(const QString& name) {
    m_fileName = name;
    showNextStep();
}

void ConflictPage::showNextStep() {
    const bool isSaved = m_document.history().isClean();
    m_nextStep->setText(
        isSaved ? tr("The document is saved. Run this in its folder, and go on with the merge or rebase:")
                : tr("Save the document. Then run this in its folder, and go on with the merge or rebase:"));
    m_command->setText(addCommandFor(m_fileName));
    m_save->setEnabled(!isSaved);
}

int ConflictPage::chosen() const {
    const int row = m_list->currentIndex().row();
    return row < m_conflicts.list().size() ? row : -1;
}

void ConflictPage::choose(int conflict) {
    m_list->setCurrentItem(m_list->topLevelItem(conflict >= 0 ? conflict : std::max(0, chosen())));
    selectChosen();
}

void ConflictPage::selectChosen() {
    if (chosen() >= 0 && !m_conflicts.isBusy())
        selectPlace(m_document, m_conflicts.placeInDocument(chosen()));
}

void ConflictPage::refresh() {
    const QString before = m_listed.value(m_list->currentIndex().row());
    fillList();
    m_pages->setCurrentIndex(m_listed.isEmpty() && !m_conflicts.isBusy() ? 1 : 0);
    m_count->setText(m_listed.isEmpty()     ? tr("Finding the conflicts…")
                     : m_listed.size() == 1 ? tr("One conflict is left")
                                            : tr("%1 conflicts are left").arg(m_listed.size()));
    showChosen();
    showNextStep();
    // Not in the middle of the edit that has led here.
    if (m_listed.value(chosen()) != before)
        QMetaObject::invokeMethod(this, &ConflictPage::selectChosen, Qt::QueuedConnection);
}

/// After one that is settled, the next is chosen. One that an undo brings back is chosen again.
void ConflictPage::fillList() {
    constexpr int mostRowsInView = 4;
    const QList<diff::Change> conflicts = m_conflicts.list();
    QStringList listed;
    std::ranges::transform(conflicts, std::back_inserter(listed), identityOf);
    const QStringList before = std::exchange(m_listed, listed);
    if (before == listed)
        return;
    const int row = listed.size() > before.size()
                        ? static_cast<int>(std::ranges::mismatch(listed, before).in1 - listed.begin())
                        : rowAfterSettling(before, listed, std::max(0, m_list->currentIndex().row()));
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    for (const diff::Change& conflict : conflicts.mid(0, mostChangeRows)) {
        auto* item = new QTreeWidgetItem(m_list, {conflict.subject.simplified(), conflict.machine});
        item->setIcon(0, icon("exclamation-diamond-fill", &render::Theme::warning));
        item->setToolTip(0, plainTip(conflict.subject));
        item->setForeground(1, theme().muted);
    }
    m_list->setCurrentItem(m_list->topLevelItem(row < m_list->topLevelItemCount() ? row : 0));
    m_list->resizeColumnToContents(0);
    m_list->setColumnWidth(0, std::min(m_list->columnWidth(0) + 24, 520));
    m_list->setFixedHeight(std::min(countOf(conflicts), mostRowsInView) * m_list->sizeHintForRow(0) +
                           2 * m_list->frameWidth());
}

void ConflictPage::showChosen() {
    updateCommands();
    if (chosen() < 0)
        return;
    const Answer ours = m_conflicts.ours(chosen());
    const Answer theirs = m_conflicts.theirs(chosen());
    const bool isEdited = m_conflicts.isEdited(chosen());
    m_keep->setIconText(isEdited ? tr("Keep my edit") : tr("Keep ours"));
    // A table, a test or a sweep has no place that could be selected.
    m_edit->setVisible(m_conflicts.placeInDocument(chosen()) != diff::Place());
    m_ours->display(ours, theirs, isEdited ? tr("as you have edited it") : tr("in the document now"));
    m_theirs->display(theirs, ours, tr("what git brought in"));
}

void ConflictPage::hideEvent(QHideEvent* /*event*/) {
    updateCommands();
}

void ConflictPage::updateCommands() {
    for (QAction* command : commands())
        command->setEnabled(isVisible() && chosen() >= 0);
}

} // namespace sandtable::ui
