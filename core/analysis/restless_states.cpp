#include "analysis/restless_states.h"

#include "base/lists.h"

namespace sandtable::proof {
namespace {

/// Thinks once, and adds to each state's needs that it is active afterwards, or else that it is not, and that no
/// paced move has to do with that.
void requireUnpacedThink(const Circling& circling, Moment& moment, Readings& held, bool isActiveAfter,
                         std::map<int, Term>& needs) {
    Subject& subject = *moment.subject;
    moment.now = moment.now + circling.interval();
    Execution execution(subject, moment, held);
    execution.think();
    subject.solver.require(execution.assumed());
    std::map<int, std::vector<Term>> pacedMoves;
    for (const Execution::Move& move : execution.fired())
        if (circling.isPaced(move))
            pacedMoves[circling.domainOf(move)].push_back(move.when);
    std::map<int, Term> isPacedIn;
    for (auto& [domain, moves] : pacedMoves)
        isPacedIn[domain] = subject.solver.anyOf(std::move(moves));
    for (auto& [state, need] : needs) {
        need = need && (isActiveAfter ? moment.active(state) : !moment.active(state));
        for (int around = subject.program.states[state].parent; around != none;
             around = subject.program.states[around].parent)
            if (isPacedIn.contains(around))
                need = need && !isPacedIn[around];
    }
}

/// Those of the states that cannot be entered in one think and left in the next. Two thinks of the whole machine
/// answer that for all of them.
QSet<int> settlingAmong(const std::vector<int>& states, Subject& subject, const Circling& circling) try {
    const Solver::Scope scope(subject.solver);
    Readings held(subject, Readings::Events::None);
    Moment moment = circling.momentLike({});
    std::map<int, Term> needs;
    for (const int state : states)
        needs[state] = !moment.active(state);
    requireUnpacedThink(circling, moment, held, true, needs);
    moment.requireOneCase();
    requireUnpacedThink(circling, moment, held, false, needs);
    std::vector<Term> options;
    std::ranges::transform(states, std::back_inserter(options), [&](int state) { return needs[state]; });
    // Where many can, asking about each by itself is quicker.
    constexpr int mostExamples = 3;
    const std::vector<bool> canPassThrough =
        subject.solver.whichArePossible(subject.solver.truth(true), options, mostExamples);
    QSet<int> settling;
    for (std::size_t index = 0; index < states.size(); ++index)
        if (!canPassThrough[index])
            settling << states[index];
    return settling;
} catch (const GaveUp&) {
    // The questions about single states may be easier.
    return {};
}

} // namespace

std::vector<int> restlessStates(Subject& subject, const Circling& circling, const Reach& reach) {
    const Program& program = subject.program;
    std::vector<int> states;
    std::vector<int> crowded;
    int endOfCrowd = 0;
    for (int state = 0; state < countOf(program.states); ++state) {
        if (isCrowded(program, state))
            endOfCrowd = std::max(endOfCrowd, program.states[state].end);
        if (state == 0 || !program.isLeaf(state) || !reach.includes(state) ||
            traitsOf(program.states[state].kind).isTransient || circling.isOnlyLeftAtAPace(state))
            continue;
        states.push_back(state);
        if (state < endOfCrowd)
            crowded.push_back(state);
    }
    const QSet<int> settling = crowded.empty() ? QSet<int>() : settlingAmong(crowded, subject, circling);
    std::erase_if(states, [&](int state) { return settling.contains(state); });
    return states;
}

} // namespace sandtable::proof
