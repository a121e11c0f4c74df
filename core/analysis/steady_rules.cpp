#include "analysis/steady_rules.h"

#include "analysis/reads.h"
#include "base/lists.h"

namespace sandtable::proof {
namespace {

using engine::none;
using engine::Program;

bool isNeverNegative(const Program& program, int margin) {
    if (margin == none)
        return true;
    const engine::Instruction& code = program.code[margin];
    if (code.op == engine::Op::Parameter) {
        const auto* initial = std::get_if<double>(&program.parameters[code.index].initial);
        return initial && *initial >= 0;
    }
    return code.op == engine::Op::Constant && code.constant.number() >= 0;
}

/// Whether it can stop being the current rule while it is active, other than by its own keys, which pace a circle.
bool canLapse(const Program& program, int rule) {
    const engine::StateCode& code = program.states[rule];
    const auto isFinal = [](const engine::StateCode& inner) { return inner.kind == StateKind::Final; };
    return code.repeat || (!program.isLeaf(rule) && (code.outcome.canSucceed || code.outcome.canFail)) ||
           std::any_of(program.states.begin() + rule, program.states.begin() + code.end, isFinal);
}

bool goesOnCompeting(const Program& program, int rule) {
    const engine::StateCode& code = program.states[rule];
    return !readsMemory(program, code.when) && !readsMemory(program, code.score) && code.each == none &&
           code.claim.value == none && (code.cooldown == none || !canLapse(program, rule));
}

} // namespace

QSet<int> steadyRules(const Program& program) {
    QSet<int> steady;
    for (int state = 0; state < countOf(program.states); ++state) {
        if (program.states[state].kind != StateKind::Priority ||
            !isNeverNegative(program, program.states[state].margin))
            continue;
        bool allCompete = true;
        program.forEachChild(state, [&](int rule) { allCompete = allCompete && goesOnCompeting(program, rule); });
        // One that lapses wins again, which starts its inside over.
        program.forEachChild(state, [&](int rule) {
            if (allCompete && (program.isLeaf(rule) || !canLapse(program, rule)))
                steady << rule;
        });
    }
    return steady;
}

} // namespace sandtable::proof
