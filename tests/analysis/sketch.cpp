#include "analysis/sketch.h"

#include "support/files.h"

#include <QTest>

namespace sandtable::test {

Machine sketch(const QString& keys) {
    Machine machine = machineFrom(QString(keys).replace('\'', '"').replace('`', "\\\""));
    for (const char* name : {"a", "b", "c"})
        machine.inputs << Declaration{name, expr::Base::Bool};
    machine.inputs << Declaration{.name = "n", .type = expr::Base::Number, .range = {0, 100}};
    return machine;
}

QString summaryOf(const Machine& machine, const std::vector<Problem>& problems) {
    QStringList found;
    for (const Problem& problem : problems) {
        found << codeName(problem.code);
        for (const StateId state : problem.states)
            found.last() += ' ' + machine.states[state].name;
    }
    return found.join('|');
}

Findings prove(const Machine& machine, const ProofOptions& options) {
    return proveMachine({.machines = {machine}}, machine, options);
}

void addSeeds(int count) {
    QTest::addColumn<int>("seed");
    for (int seed = 1; seed <= std::max(count, qEnvironmentVariableIntValue("SANDTABLE_SEEDS")); ++seed)
        QTest::addRow("%d", seed) << seed;
}

ProofOptions forComparingWithARun(int thinks) {
    return {.depth = thinks, .timeLimitMs = 250'000, .looksForFlicker = false};
}

bool isRefuted(const Problem& problem, const QSet<TransitionId>& fired, const QSet<StateId>& entered) {
    constexpr std::array ofDeadParts{ProblemCode::Unreachable, ProblemCode::Impossible, ProblemCode::Shadowed,
                                     ProblemCode::StarvedRule};
    constexpr std::array ofLiveStates{Field::Busy, Field::Until, Field::FailsIf};
    const Item item = problem.site.item;
    return problem.code == ProblemCode::Undecided ||
           (std::ranges::count(ofDeadParts, problem.code) > 0 &&
            std::ranges::count(ofLiveStates, problem.site.field) == 0 &&
            (item.part == Part::Transition ? fired : entered).contains(item.id));
}

QString contradictionIn(const Findings& findings, const QSet<TransitionId>& fired, const QSet<StateId>& entered) {
    bool isAllowedFor = false;
    for (const Problem& problem : findings.problems) {
        if (problem.code == ProblemCode::Never || problem.message.contains("may hold after think"))
            isAllowedFor = true;
        else if (isRefuted(problem, fired, entered))
            return problem.message;
    }
    return isAllowedFor ? QString() : "The end of the run was ruled out: " + findings.notes.join(' ');
}

} // namespace sandtable::test
