#include "panels/problem_list.h"

#include "analysis/analysis.h"
#include "base/lists.h"
#include "panels/contents.h"
#include "widgets/look.h"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace sandtable::ui {

ProblemList::ProblemList(OpenDocument& document, const Checker& checker)
    : m_document(document), m_checker(checker), m_list(new QTreeWidget),
      m_none(hintLabel(tr("No problems. Mistakes are listed here as you make them."))),
      m_declare(new QPushButton(icon("magic"), tr("Declare all unknown names"))) {
    m_list->setAccessibleName(tr("Problems"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_none->setAlignment(Qt::AlignCenter);
    m_none->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    m_declare->setToolTip(tr("Each becomes an input, a variable or an action, as its use calls for"));
    stack({m_list, m_none, rowOf({m_declare, nullptr})}, m_list);
    connect(m_list, &QTreeWidget::itemClicked, this, &ProblemList::choose);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &ProblemList::choose);
    connect(m_declare, &QPushButton::clicked, this, [this] { declareAllUnknown(m_document); });
    connect(&checker, &Checker::changed, this, [this] { invalidate(); });
}

void ProblemList::refresh() {
    constexpr int mostShown = 1000;
    const QSignalBlocker blocker(m_list);
    const std::vector<Problem>& problems = m_checker.problems();
    m_list->clear();
    for (const Problem& problem : std::span(problems).first(std::min(countOf(problems), mostShown))) {
        auto* item = new QTreeWidgetItem(m_list, {locationOf(m_document.value(), problem), problem.message});
        item->setIcon(0, problem.severity == Severity::Error
                             ? icon("x-circle-fill", &render::Theme::error)
                             : icon("exclamation-triangle-fill", &render::Theme::warning));
        item->setToolTip(1, plainTip(codeName(problem.code) + ": " + problem.message));
    }
    m_list->resizeColumnToContents(0);
    m_list->setColumnWidth(0, std::min(m_list->columnWidth(0) + 12, 260));
    m_list->setVisible(!problems.empty());
    m_none->setVisible(problems.empty());
    m_declare->parentWidget()->setVisible(std::ranges::any_of(problems, [this](const Problem& problem) {
        return problem.code == ProblemCode::UnknownName && problem.machine == m_document.machine().id &&
               problem.site.field != Field::None;
    }));
}

void ProblemList::choose() {
    if (const int row = m_list->currentIndex().row(); row >= 0 && row < countOf(m_checker.problems()))
        selectCulprit(m_document, Problem(m_checker.problems()[row]));
}

} // namespace sandtable::ui
