#include "trials/expectations.h"

#include "base/error.h"
#include "base/text.h"
#include "base/tr.h"

namespace sandtable::trials {

void Judge::findStates(const engine::Program& program) {
    if (expectation.kind != Expect::Order)
        return;
    if (expectation.states.isEmpty())
        throw Error(Tr::tr("An order of states needs at least one."));
    for (const QString& name : expectation.states) {
        const StateId id = findState(program.machine, name);
        if (id == noId)
            throw Error(Tr::tr("There is no state “%1”.").arg(name) + didYouMean(name, stateNames(program.machine)));
        if (const StateKind kind = program.machine.states[id].kind; kind == StateKind::Choice || isHistory(kind))
            throw Error(Tr::tr("“%1” is never active, so it cannot be in an order of states.").arg(name));
        states.insert(states.begin(), program.stateOfId[id]);
    }
}

void Judge::followChanges(const sim::Debuggee& debuggee, int agent) {
    for (const sim::Happening& change : debuggee.happenings()) {
        if (change.kind != sim::Happening::Kind::Change || change.agent != agent)
            continue;
        const engine::Program& program = *debuggee.programOf(agent);
        // One change enters a state and those inside it, outermost first.
        for (int outer = 0; !states.empty(); states.pop_back()) {
            const int wanted = states.back();
            const bool isEntered = change.second == wanted ||
                                   (program.isInside(change.second, wanted) && !program.isInside(change.first, wanted));
            if (!isEntered || !program.isInside(wanted, std::exchange(outer, wanted)))
                break;
        }
    }
}

bool Judge::goesWell(const sim::Debuggee& debuggee, int agent, Milliseconds end,
                     const std::function<std::optional<bool>()>& holds) {
    const bool hasOwnTime = expectation.seconds > 0 || expectation.kind == Expect::At;
    const bool isLastTick = hasOwnTime ? debuggee.now() > toMilliseconds(expectation.seconds) : debuggee.now() >= end;
    if (expectation.kind == Expect::At && !isLastTick)
        return true;
    if (expectation.kind == Expect::Order)
        followChanges(debuggee, agent);
    const std::optional<bool> isTrue = expectation.kind == Expect::Order ? states.empty() : holds();
    if (expectation.kind == Expect::Eventually || expectation.kind == Expect::Order) {
        isSettled = isTrue == true || isLastTick;
        return isTrue == true || !isLastTick;
    }
    const bool isWell = isTrue ? *isTrue != (expectation.kind == Expect::Never) : expectation.kind != Expect::At;
    isSettled = !isWell || isLastTick;
    return isWell;
}

Failure Judge::failure(const sim::Debuggee& debuggee, int agent, std::optional<int> seed,
                       const std::function<QStringList()>& readings) const {
    const double seconds = toSeconds(timeOfLastTick(debuggee));
    Expectation named = expectation;
    named.agent = debuggee.nameOf(agent);
    const engine::Program* program = debuggee.programOf(agent);
    const QStringList details = !program ? QStringList{Tr::tr("no state that the log tells of")}
                                : states.empty()
                                    ? QStringList{debuggee.activeNames(agent).join(", ")} + readings()
                                    : QStringList{debuggee.activeNames(agent).join(", "),
                                                  Tr::tr("still waiting for “%1”").arg(program->nameOf(states.back()))};
    const QString message =
        seed ? Tr::tr("%1. Failed with seed %2 at %3 s, in %4.")
                   .arg(describe(named), QString::number(*seed), numberText(seconds), details.join("; "))
             : Tr::tr("%1. Failed at %2 s, in %3.").arg(describe(named), numberText(seconds), details.join("; "));
    return {seed.value_or(0), debuggee.tick(), seconds, agent, message};
}

ScenarioTest testOfStates(const sim::Debuggee& debuggee, int agent, Milliseconds time) {
    const QStringList active = debuggee.activeNames(agent);
    if (active.isEmpty())
        throw Error(Tr::tr("The machine has not started yet."));
    QStringList conditions;
    for (const QString& name : active)
        conditions << "inState(" + expr::quoted(name) + ')';
    const double seconds = toSeconds(time);
    return {.name = Tr::tr("%1 is in %2 at %3 s").arg(debuggee.nameOf(agent), active.join(", "), numberText(seconds)),
            .expectations = {{Expect::At, debuggee.nameOf(agent), conditions.join(" and "), {}, seconds}}};
}

} // namespace sandtable::trials
