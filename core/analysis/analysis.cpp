#include "analysis/analysis.h"

#include "analysis/flow.h"
#include "analysis/library_check.h"
#include "analysis/open_conflicts.h"
#include "analysis/shared_updates.h"
#include "analysis/traps.h"
#include "analysis/usage.h"
#include "base/lists.h"
#include "base/tr.h"
#include "compiler/compile.h"
#include "compiler/inlining.h"
#include "compiler/scenario_check.h"

namespace sandtable {
namespace {

std::vector<Problem> problemsOf(const DocumentIndex& index, const Machine& machine) {
    engine::Compiled compiled = engine::compile(index, machine);
    const Report report{compiled.program->machine, compiled.problems};
    if (index.machineNamed(machine.name)->id != machine.id)
        report.error(ProblemCode::Structure, {}, Tr::tr("Two machines are called “%1”.").arg(machine.name));
    checkFlow(*compiled.program, report);
    if (compiled.runs()) {
        checkTraps(*compiled.program, report);
        checkSharedUpdates(index.document(), machine, *compiled.program, report);
    }
    checkUsage(index, report);
    engine::blameOwnParts(machine, report.machine, compiled.problems);
    return std::move(compiled.problems);
}

} // namespace

std::vector<Problem> checkMachine(const Document& document, const Machine& machine) {
    return problemsOf(DocumentIndex(document), machine);
}

std::vector<Problem> checkDocument(const Document& document) {
    const DocumentIndex index(document);
    std::vector<Problem> problems;
    if (!document.functions.isEmpty() || !document.curves.isEmpty()) {
        problems = engine::checkCommon(document);
        checkCommonUsage(index, {commonOf(document), problems});
    }
    for (const Machine& machine : document.machines)
        std::ranges::move(problemsOf(index, machine), std::back_inserter(problems));
    for (const Scenario& scenario : document.scenarios)
        std::ranges::move(checkScenario(document, scenario), std::back_inserter(problems));
    checkGivenNames(index, problems);
    std::ranges::move(checkConflicts(document), std::back_inserter(problems));
    accountForLibraries(document, problems);
    return problems;
}

Machine machineOf(const Document& document, const Problem& problem) {
    if (problem.machine == commonId)
        return commonOf(document);
    const Machine* machine = findWithId(document.machines, problem.machine);
    return machine ? *machine : Machine();
}

QString locationOf(const Document& document, const Problem& problem) {
    if (problem.code == ProblemCode::Library)
        return Tr::tr("Libraries");
    if (problem.code == ProblemCode::Conflict && problem.machine == noId)
        return Tr::tr("Conflicts");
    if (problem.scenario != noId) {
        const Scenario scenario = document.scenarios.value(indexWithId(document.scenarios, problem.scenario));
        const Piece* piece = findWithId(scenario.pieces, problem.piece);
        return piece ? scenario.name + ", " + piece->name : scenario.name;
    }
    const Machine machine = machineOf(document, problem);
    const Item item = problem.site.item;
    const QString place = item.part == Part::Machine ? machine.name : machine.name + ", " + describe(machine, item);
    const QString library = libraryOf(document, problem);
    return library.isEmpty() ? place : Tr::tr("%1 (in %2)").arg(place, library);
}

} // namespace sandtable
