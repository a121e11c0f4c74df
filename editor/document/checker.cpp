#include "document/checker.h"

#include "analysis/analysis.h"
#include "base/lists.h"

namespace sandtable::ui {

Checker::Checker(OpenDocument& document) : m_document(document) {
    connect(&document, &OpenDocument::changed, this, &Checker::check);
    check();
}

void Checker::check() {
    if (behavesAlike(m_checked, m_document.value()))
        return;
    m_checked = m_document.value();
    m_job.start([document = m_checked](const auto&) { return checkDocument(document); },
                [this](const std::vector<Problem>& problems) {
                    m_problems = problems;
                    emit changed();
                });
}

void selectCulprit(OpenDocument& document, const Problem& problem) {
    if (const int scenario = indexWithId(document.value().scenarios, problem.scenario); scenario >= 0)
        document.selectScenario(scenario, {problem.piece});
    else if (const int machine = indexWithId(document.value().machines, problem.machine); machine >= 0)
        document.selectMachine(machine, {problem.site.item});
}

} // namespace sandtable::ui
