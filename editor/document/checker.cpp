#include "document/checker.h"

#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "base/lists.h"
#include "edits/library.h"

namespace sandtable::ui {
namespace {

Findings checkStructure(const Document& document) {
    Findings findings;
    for (Problem& problem : checkDocument(document))
        (acceptanceFor(document, problem) < 0 ? findings.problems : findings.accepted).push_back(std::move(problem));
    std::ranges::stable_partition(findings.problems,
                                  [](const Problem& problem) { return problem.severity == Severity::Error; });
    return findings;
}

} // namespace

Checker::Checker(OpenDocument& document) : m_document(document) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        m_proofs.start([document = m_checked](
                           const auto& cancelled) { return checkThoroughly(document, {.cancelled = &cancelled}); },
                       [this](const Findings& findings) { take(findings); },
                       [this](const QString& cause) { giveUp(m_findings, cause); });
    });
    document.onChange(behaviour | Section::Accepted, this, [this] { check(); });
    check();
}

void Checker::check() {
    m_checked = m_document.value();
    m_proofs.cancel();
    m_pause.stop();
    m_structure.start([document = m_checked](const auto&) { return checkStructure(document); },
                      [this](const Findings& findings) {
                          m_pause.start();
                          take(findings);
                      },
                      [this](const QString& cause) { giveUp({}, cause); });
}

/// The list must not read as "no problems", nor go on showing those of an earlier version.
void Checker::giveUp(Findings known, const QString& cause) {
    const QString message = tr("The document could not be checked fully. %1").arg(cause);
    known.problems.push_back({.severity = Severity::Warning,
                              .code = ProblemCode::Undecided,
                              .message = message,
                              .machine = m_checked.machines.constFirst().id});
    take(known);
    emit m_document.messageWanted(message);
}

void Checker::take(const Findings& findings) {
    m_findings = findings;
    emit changed();
}

void selectCulprit(OpenDocument& document, const Problem& problem) {
    if (const int scenario = indexWithId(document.value().scenarios, problem.scenario); scenario >= 0)
        document.selectScenario(scenario, {problem.piece});
    else if (problem.machine == libraryId)
        document.selectItems({edits::libraryItemIn(document.machine(), problem.site.item)});
    else if (const int machine = indexWithId(document.value().machines, problem.machine); machine >= 0)
        document.selectMachine(machine, {problem.site.item});
}

} // namespace sandtable::ui
