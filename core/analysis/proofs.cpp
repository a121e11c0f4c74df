#include "analysis/proofs.h"

#include "analysis/analysis.h"
#include "analysis/inquiry.h"
#include "base/lists.h"
#include "engine/compile.h"
#include "engine/inlining.h"

namespace sandtable {

Findings proveMachine(const Document& document, const Machine& machine, const ProofOptions& options) {
    std::vector<Problem> misuses;
    const Machine whole = engine::inlined(document, machine, misuses);
    const engine::Compiled compiled = engine::compile(proof::Subject::probed(whole), namesOf(document.kinds));
    if (!misuses.empty() || !compiled.runs() || machine.rules != RuleSet::Game)
        return {};
    proof::Solver solver(QDeadlineTimer(options.timeLimitMs), options.cancelled);
    proof::Subject subject(whole, *compiled.program, solver);
    Findings findings;
    proof::Inquiry inquiry{subject, options, {compiled.program->machine, findings.problems}, findings.notes};
    if (proof::checkAssumptions(inquiry)) {
        const Reach reach = proof::checkConditions(inquiry);
        proof::checkNever(inquiry);
        proof::checkFlicker(inquiry, reach);
    }
    engine::blameOwnParts(machine, whole, findings.problems);
    return findings;
}

Findings checkThoroughly(const Document& document, const ProofOptions& options, int machine) {
    Findings all{machine == noId ? checkDocument(document) : checkMachine(document, document.machines[machine])};
    for (const Machine& one : machine == noId ? document.machines : document.machines.mid(machine, 1)) {
        Findings own = proveMachine(document, one, options);
        std::ranges::move(own.problems, std::back_inserter(all.problems));
        all.notes += own.notes;
    }
    Findings sorted{.notes = all.notes};
    for (const Severity severity : {Severity::Error, Severity::Warning})
        std::ranges::copy_if(all.problems, std::back_inserter(sorted.problems),
                             [&](const Problem& problem) { return problem.severity == severity; });
    return sorted;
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
