#include "analysis/acceptance.h"

#include "analysis/analysis.h"
#include "base/lists.h"

namespace sandtable {
namespace {

/// What tells a problem from others that have the same states.
QString subjectName(const Machine& machine, const Site& site) {
    if (isDeclaration(site.item.part))
        return nameOf(machine, site.item);
    return site.field == Field::Never ? machine.never.value(site.line) : QString();
}

Acceptance comparable(Acceptance acceptance) {
    acceptance.states.sort();
    acceptance.reason.clear();
    return acceptance;
}

} // namespace

Acceptance acceptanceOf(const Document& document, const Problem& warning, const QString& reason) {
    const Machine machine = machineOf(document, warning);
    const Scenario scenario = document.scenarios.value(indexWithId(document.scenarios, warning.scenario));
    Acceptance acceptance{
        .code = codeName(warning.code), .machine = machine.name, .scenario = scenario.name, .reason = reason};
    for (const StateId state : warning.states)
        acceptance.states << machine.states[state].name;
    acceptance.name = warning.piece == noId ? subjectName(machine, warning.site)
                                            : scenario.pieces.value(indexWithId(scenario.pieces, warning.piece)).name;
    return acceptance;
}

int acceptanceFor(const Document& document, const Problem& problem) {
    if (problem.severity == Severity::Error || document.accepted.isEmpty())
        return -1;
    const auto found =
        std::ranges::find(document.accepted, comparable(acceptanceOf(document, problem, {})), comparable);
    return found == document.accepted.end() ? -1 : static_cast<int>(found - document.accepted.begin());
}

} // namespace sandtable
