#include "panels/overview/problem_list.h"

#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "base/lists.h"
#include "panels/overview/contents.h"
#include "widgets/look.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

#include <ranges>

namespace sandtable::ui {
namespace {

constexpr int mostProblemsShown = 1000;

} // namespace

ProblemList::ProblemList(OpenDocument& document, Playback& playback, const Checker& checker)
    : m_document(document), m_checker(checker), m_show(document, playback), m_list(panelList(tr("Problems"), 2)),
      m_none(hintLabel(tr("No problems. Mistakes are listed here as you make them."))),
      m_declare(new QPushButton(icon("magic"), tr("Declare all unknown names"))),
      m_showMe(new QPushButton(icon("play-circle"), tr("Show me"))), m_fix(new QPushButton(icon("wrench"), tr("Fix"))),
      m_accept(new QPushButton(icon("check2"), {})), m_status(hintLabel()) {
    m_none->setAlignment(Qt::AlignCenter);
    m_none->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    m_declare->setToolTip(tr("Each becomes an input, a variable or an action, as its use calls for"));
    m_showMe->setToolTip(tr("Play inputs that bring it about on the diagram"));
    m_status->setWordWrap(false);
    m_fix->setMenu(new QMenu(m_fix));
    stack({m_list, m_none, rowOf({m_declare, m_showMe, m_fix, m_accept, nullptr, m_status})}, m_list);
    connect(m_list, &QTreeWidget::itemClicked, this, &ProblemList::choose);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ProblemList::choose);
    connect(m_declare, &QPushButton::clicked, this, [this] { declareAllUnknown(m_document); });
    connect(m_showMe, &QPushButton::clicked, this, [this] {
        choose();
        if (const Entry entry = chosen(); entry.problem)
            m_show.start(entry.problem->witness);
    });
    connect(m_fix->menu(), &QMenu::aboutToShow, this, &ProblemList::chooseFix);
    connect(m_accept, &QPushButton::clicked, this, &ProblemList::toggleAcceptance);
    connect(&checker, &Checker::changed, this, [this] { invalidate(); });
}

void ProblemList::add(const Entry& entry, const QIcon& icon, const QString& place, const QString& text) {
    if (entry.problem && countOf(m_entries) >= mostProblemsShown)
        return;
    m_entries.push_back(entry);
    auto* item = new QTreeWidgetItem(m_list, {place, text});
    item->setIcon(0, icon);
    item->setToolTip(1, plainTip(entry.problem ? codeName(entry.problem->code) + ": " + text : text));
    for (int column = 0; column < 2 && (!entry.problem || entry.acceptance >= 0); ++column)
        item->setForeground(column, theme().muted);
}

void ProblemList::refresh() {
    const QSignalBlocker blocker(m_list);
    const Findings& findings = m_checker.findings();
    const Document& document = m_document.value();
    const QString current = m_list->currentItem() ? m_list->currentItem()->text(1) : QString();
    m_list->clear();
    m_entries.clear();
    for (const Problem& problem : findings.problems | std::views::take(mostProblemsShown))
        add({problem},
            problem.severity == Severity::Error ? icon("x-circle-fill", &render::Theme::error)
                                                : icon("exclamation-triangle-fill", &render::Theme::warning),
            locationOf(document, problem), problem.message);
    for (const Problem& problem : findings.accepted | std::views::take(mostProblemsShown))
        if (const int acceptance = acceptanceFor(document, problem); acceptance >= 0)
            add({problem, acceptance}, icon("check2", &render::Theme::muted), locationOf(document, problem),
                tr("Accepted: %1 (%2)").arg(document.accepted[acceptance].reason, problem.message));
    QStringList notes = findings.notes.mid(0, mostProblemsShown);
    if (const std::size_t all = m_checker.problemCount() + findings.accepted.size();
        all > m_entries.size() && countOf(m_entries) == mostProblemsShown)
        notes.prepend(tr("… and %1 more").arg(all - m_entries.size()));
    for (const QString& note : std::as_const(notes))
        add({}, icon("info-circle", &render::Theme::muted), tr("Note"), note);
    m_list->setCurrentItem(m_list->findItems(current, Qt::MatchExactly, 1).value(0));
    m_list->resizeColumnToContents(0);
    m_list->setColumnWidth(0, std::min(m_list->columnWidth(0) + 12, 260));
    m_list->setVisible(!m_entries.empty());
    m_none->setVisible(m_entries.empty());
    // While a library is missing, the names are more likely its own.
    const bool mayDeclare = document.libraryProblems.isEmpty() && !m_document.isReadOnly();
    m_declare->setVisible(mayDeclare && std::ranges::any_of(findings.problems, [this](const Problem& problem) {
                              return problem.code == ProblemCode::UnknownName &&
                                     problem.machine == m_document.machine().id && problem.site.field != Field::None;
                          }));
    m_status->setText(m_checker.isProving() ? tr("Checking the conditions…") : QString());
    offer();
}

ProblemList::Entry ProblemList::chosen() const {
    const int row = m_list->currentIndex().row();
    return row >= 0 && row < countOf(m_entries) && !m_checker.isBusy() ? m_entries[row] : Entry();
}

void ProblemList::choose() {
    const auto isConflict = [](const Entry& entry) {
        return entry.problem && entry.problem->code == ProblemCode::Conflict;
    };
    if (const Entry entry = chosen(); isConflict(entry))
        emit conflictChosen(
            std::count_if(m_entries.begin(), m_entries.begin() + m_list->currentIndex().row(), isConflict));
    else if (entry.problem)
        selectCulprit(m_document, *entry.problem);
    offer();
}

void ProblemList::offer() {
    const Entry entry = chosen();
    m_showMe->setVisible(entry.problem && !entry.problem->witness.rows.isEmpty());
    m_fix->setVisible(entry.problem && !entry.problem->fixes.isEmpty());
    m_accept->setVisible(entry.problem && entry.problem->severity == Severity::Warning);
    m_accept->setText(entry.acceptance < 0 ? tr("Accept…") : tr("Warn again"));
}

void ProblemList::chooseFix() {
    m_fix->menu()->clear();
    const Problem problem = chosen().problem.value_or(Problem());
    for (const Fix& fix : problem.fixes)
        m_fix->menu()->addAction(QString(fix.title).replace('&', "&&"), this, [=, this] {
            selectCulprit(m_document, problem);
            m_document.editMachine(fix.title, fix.apply);
        });
}

void ProblemList::toggleAcceptance() {
    const Entry entry = chosen();
    if (entry.acceptance >= 0) {
        m_document.edit(tr("Warn again"),
                        [&](Document& document, Selection&) { document.accepted.removeAt(entry.acceptance); });
    } else if (entry.problem) {
        const QString reason =
            QInputDialog::getText(this, tr("Accept the warning"), tr("Why is it fine as it is?")).trimmed();
        if (!reason.isEmpty())
            m_document.edit(tr("Accept a warning"), [&](Document& document, Selection&) {
                document.accepted << acceptanceOf(document, *entry.problem, reason);
            });
    }
}

} // namespace sandtable::ui
