#include "analysis/outcomes.h"

#include "analysis/reads.h"
#include "base/lists.h"
#include "compiler/outcome_links.h"

namespace sandtable {
namespace {

using engine::none;
using engine::Program;

bool succeedsWithoutUntil(const engine::OutcomeCode& outcome) {
    return outcome.call != none || outcome.lasts.node != none || outcome.succeedsAtOnce;
}

} // namespace

/// By its text, since the code of a condition with a mistake in it is false too.
bool mayHold(const QString& condition) {
    if (condition.isEmpty())
        return false;
    const expr::Parsed parsed = expr::parseExpression(condition);
    return parsed.mistake || parsed.tree.kind != expr::Kind::Bool || parsed.tree.number != 0;
}

bool canSucceedByItself(const Program& program, int state) {
    const engine::StateCode& code = program.states[state];
    return succeedsWithoutUntil(code.outcome) || mayHold(program.machine.states[code.id].until);
}

bool canFailByItself(const Program& program, int state) {
    const engine::StateCode& code = program.states[state];
    return code.outcome.call != none || mayHold(program.machine.states[code.id].failsIf) ||
           (code.outcome.timeout.node != none && !code.outcome.succeedsAtOnce);
}

PossibleOutcomes::PossibleOutcomes(const Program& program, const QSet<int>& withImpossibleUntil) {
    m_narrowed.states = program.states;
    for (int state = countOf(program.states) - 1; state > 0; --state) {
        bool byChildren = engine::childrenCanDecide(m_narrowed, state, true);
        program.forEachChild(state,
                             [&](int child) { byChildren &= !program.states[child].isStep || canSucceed(child); });
        engine::OutcomeCode& outcome = m_narrowed.states[state].outcome;
        outcome.canSucceed = byChildren || (withImpossibleUntil.contains(state) ? succeedsWithoutUntil(outcome)
                                                                                : canSucceedByItself(program, state));
        outcome.canFail = canFailByItself(program, state) || childrenCanFail(state);
    }
}

bool PossibleOutcomes::childrenCanFail(int state) const {
    return engine::childrenCanDecide(m_narrowed, state, false);
}

bool hasNextStep(const Program& program, int state) {
    const engine::StateCode& code = program.states[state];
    return code.isStep && code.end < program.states[code.parent].end;
}

bool passesUp(const Program& program, int state, bool isSuccess) {
    return program.isRegion(state) || (program.states[state].isStep && !(isSuccess && hasNextStep(program, state)));
}

bool readsOutcome(const Program& program, const engine::TransitionCode& transition, bool isSuccess) {
    return program.states[transition.source].outcome.isRead &&
           readsWord(program, transition.when, {isSuccess ? Word::Succeeded : Word::Failed});
}

} // namespace sandtable
