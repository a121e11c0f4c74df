#include "analysis/proofs.h"

#include "analysis/acceptance.h"
#include "analysis/analysis.h"
#include "analysis/inquiry.h"
#include "analysis/library_check.h"
#include "base/lists.h"
#include "base/tr.h"
#include "compiler/compile.h"
#include "compiler/inlining.h"

namespace sandtable {

Findings proveMachine(const Document& document, const Machine& machine, const ProofOptions& options) {
    std::vector<Problem> misuses;
    const Machine whole = engine::inlined(document, machine, misuses);
    const engine::Compiled compiled = engine::compile(proof::Subject::probed(whole), namesGivenBy(document));
    if (!misuses.empty() || !compiled.runs() || machine.rules != RuleSet::Game)
        return {};
    proof::Solver solver(options.timeLimitMs, options.cancelled);
    proof::Subject subject(whole, *compiled.program, solver);
    subject.hasStrength = proof::keepsStrength(document, *compiled.program);
    Findings findings;
    proof::Inquiry inquiry{subject, options, {compiled.program->machine, findings.problems}, findings.notes};
    if (proof::checkAssumptions(inquiry)) {
        const Reach reach = proof::checkConditions(inquiry);
        proof::checkNever(inquiry);
        if (options.looksForFlicker)
            proof::checkFlicker(inquiry, reach);
    }
    for (Problem& problem : findings.problems)
        if (!std::ranges::all_of(problem.states, [&](StateId state) { return machine.states.contains(state); }))
            problem.fixes.clear();
    engine::blameOwnParts(machine, whole, findings.problems);
    return findings;
}

Findings checkThoroughly(const Document& document, const ProofOptions& options, int machine) {
    Findings all{machine == noId ? checkDocument(document) : checkMachine(document, document.machines[machine])};
    if (machine != noId)
        accountForLibraries(document, all.problems);
    for (const Machine& one : machine == noId ? document.machines : document.machines.mid(machine, 1)) {
        // A library's are proved when its own file is checked.
        Findings own = one.library.isEmpty() ? proveMachine(document, one, options) : Findings();
        std::ranges::move(own.problems, std::back_inserter(all.problems));
        all.notes += own.notes;
    }
    QSet<int> used;
    for (Problem& problem : std::exchange(all.problems, {})) {
        const int acceptance = acceptanceFor(document, problem);
        used << acceptance;
        (acceptance >= 0 ? all.accepted : all.problems).push_back(std::move(problem));
    }
    std::ranges::stable_partition(all.problems, [](const Problem& one) { return one.severity == Severity::Error; });
    // Errors keep many warnings from being looked for.
    if (machine != noId || hasErrors(all.problems))
        return all;
    for (int index = 0; index < document.accepted.size(); ++index)
        if (const Acceptance& entry = document.accepted[index]; !used.contains(index))
            all.notes << Tr::tr("The accepted “%1” in “%2” matches no warning.")
                             .arg(entry.code, entry.machine + entry.scenario);
    return all;
}

std::vector<Row> tableOf(const Witness& witness) {
    std::vector<Row> table{{witness.columns, 1}};
    for (const QList<Literal>& values : witness.rows) {
        Row row{.line = countOf(table) + 1};
        std::ranges::transform(values, std::back_inserter(row.cells), literalText);
        table.push_back(row);
    }
    return table;
}

} // namespace sandtable
