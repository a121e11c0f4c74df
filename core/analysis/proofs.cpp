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

namespace {

/// Roughly, with the machine that it is made from.
std::size_t bytesOf(const engine::Program& program) {
    return program.states.size() * (sizeof(State) + sizeof(engine::StateCode)) +
           program.transitions.size() * (sizeof(Transition) + sizeof(engine::TransitionCode)) +
           program.code.size() * sizeof(engine::Instruction);
}

/// Proves a document's machines one after another, with one solver.
class Prover {
public:
    Prover(const Document& document, const ProofOptions& options)
        : m_index(document), m_options(options), m_hasStrongArmies(proof::placesOnlyStrongArmies(document)),
          m_solver(options) {}

    Findings prove(const Machine& machine);

private:
    void inquire(const Machine& whole, const engine::Program& program, Findings& findings);

    DocumentIndex m_index;
    const ProofOptions& m_options;
    bool m_hasStrongArmies;
    proof::Solver m_solver;
};

void Prover::inquire(const Machine& whole, const engine::Program& program, Findings& findings) {
    const Report report{program.machine, findings.problems};
    m_solver.renewAllowance(m_options);
    std::optional<proof::Subject> subject;
    try {
        m_solver.allowance().takeForCode(bytesOf(program));
        subject.emplace(whole, program, m_solver);
    } catch (const proof::GaveUp&) {
        report.warn(
            ProblemCode::Undecided, {},
            proof::outOfMemoryMessage(m_options, Tr::tr("anything about the conditions of so large a machine")));
        return;
    }
    subject->hasStrength = m_hasStrongArmies && proof::keepsStrength(program);
    proof::Inquiry inquiry{*subject, m_options, report, findings.notes};
    if (!proof::checkAssumptions(inquiry))
        return;
    const Reach reach = proof::checkConditions(inquiry);
    proof::checkNever(inquiry);
    if (m_options.looksForFlicker)
        proof::checkFlicker(inquiry, reach, m_index.document().accepted);
}

Findings Prover::prove(const Machine& machine) {
    std::vector<Problem> misuses;
    const Machine whole = engine::inlined(m_index, machine, misuses);
    const engine::Compiled compiled = engine::compile(proof::Subject::probed(whole), m_index.givenNames());
    if (!misuses.empty() || !compiled.runs() || machine.rules != RuleSet::Game)
        return {};
    Findings findings;
    inquire(whole, *compiled.program, findings);
    for (Problem& problem : findings.problems)
        if (!std::ranges::all_of(problem.states, [&](StateId state) { return machine.states.contains(state); }))
            problem.fixes.clear();
    engine::blameOwnParts(machine, whole, findings.problems);
    return findings;
}

} // namespace

Findings proveMachine(const Document& document, const Machine& machine, const ProofOptions& options) {
    return Prover(document, options).prove(machine);
}

Findings checkThoroughly(const Document& document, const ProofOptions& options, int machine) {
    Findings all{machine == noId ? checkDocument(document) : checkMachine(document, document.machines[machine])};
    if (machine != noId)
        accountForLibraries(document, all.problems);
    Prover prover(document, options);
    for (const Machine& one : machine == noId ? document.machines : document.machines.mid(machine, 1)) {
        // A library's are proved when its own file is checked.
        Findings own = one.library.isEmpty() ? prover.prove(one) : Findings();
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
