#include "analysis/small_machines.h"

#include "analysis/sketch.h"

namespace sandtable::test {

int below(Random& random, qsizetype count) {
    return static_cast<int>(random.next() * static_cast<double>(count));
}

QString smallCondition(Random& random) {
    const QStringList atoms{"a", "not a", "b", "not b", "n < 10", "n >= 10", "n < 20", "n > 20"};
    const QString& first = atoms[below(random, atoms.size())];
    const int shape = below(random, 4);
    return shape < 2 ? first : first + (shape == 2 ? " and " : " or ") + atoms[below(random, atoms.size())];
}

Machine smallMachine(int seed) {
    Random random = Random::stream(seed, 0);
    Machine machine = sketch("'states': []");
    const int states = 2 + below(random, 5);
    for (int state = 1; state <= states; ++state)
        addState(machine, below(random, 4) == 0 ? below(random, state) : rootState, 'S' + QString::number(state));
    for (int count = states + below(random, states + 1); count > 0; --count) {
        Transition transition{below(random, 10) == 0 ? rootState : 1 + below(random, states),
                              1 + below(random, states)};
        transition.when = below(random, 8) == 0 ? QString() : smallCondition(random);
        transition.restart = true;
        addTransition(machine, transition);
    }
    if (below(random, 2) == 0) {
        const StateId priority = addState(machine, rootState, "P", StateKind::Priority);
        addTransition(machine, {.source = 1, .target = priority, .when = smallCondition(random)});
        addTransition(machine, {.source = priority, .target = 1, .when = "n < 10 and a"});
        for (const char* name : {"R1", "R2", "R3"})
            machine.states.edit(addState(machine, priority, name)).rule = {smallCondition(random),
                                                                           QString::number(below(random, 3))};
        addState(machine, priority, "Rest");
    }
    machine.never = {QString("inState(\"S%1\") and (%2)").arg(1 + below(random, states)).arg(smallCondition(random))};
    return machine;
}

Machine smallMachineWithJob(int seed) {
    Random random = Random::stream(seed, 2);
    Machine machine = smallMachine(seed);
    const StateId job = addState(machine, rootState, "Job", StateKind::Sequence);
    machine.states.edit(job).resume = below(random, 2) == 0;
    for (const char* name : {"First", "Second", "Third"})
        addState(machine, job, name);
    addTransition(machine, {.source = 1, .target = job, .when = smallCondition(random)});
    const QStringList outcomes{"succeeded", "failed", "failed and a", "not succeeded and b", "n > 20"};
    for (const StateId id : statesInside(machine)) {
        if (below(random, 2) == 0)
            machine.states.edit(id).until = smallCondition(random);
        if (below(random, 3) == 0)
            machine.states.edit(id).failsIf = smallCondition(random);
        if (below(random, 3) == 0)
            addTransition(machine, {.source = id, .target = 1, .when = outcomes[below(random, outcomes.size())]});
    }
    machine.never = {"inState(\"Third\") and (" + smallCondition(random) + ')'};
    return machine;
}

Machine smallMachineWithRules(int seed, int rules) {
    Random random = Random::stream(seed, 3);
    const auto oneOf = [&](const QStringList& options) { return options[below(random, options.size())]; };
    Machine machine = sketch("'states': []");
    const StateId priority = addState(machine, rootState, "P", StateKind::Priority);
    machine.states.edit(priority).margin = oneOf({"", "", "1.5", "-1.5"});
    const bool readsStates = below(random, 4) == 0;
    for (int index = 0; index < rules; ++index) {
        const QString name = 'R' + QString::number(index);
        const StateId id = addState(machine, priority, name);
        Rule& rule = machine.states.edit(id).rule;
        rule.when = smallCondition(random);
        if (readsStates && below(random, 3) == 0)
            rule.when += QString(" and not inState(\"R%1\")").arg(below(random, rules));
        rule.score = QString::number(below(random, rules));
        rule.busy = oneOf({"", "", "a", "not b"});
        rule.urgent = below(random, 4) == 0;
        rule.repeat = below(random, 4) == 0;
        if (below(random, rules) > 0)
            continue;
        const StateId first = addState(machine, id, name + 'A');
        const StateId second = addState(machine, id, name + 'B');
        addTransition(machine, {.source = first, .target = second, .when = smallCondition(random)});
        addTransition(machine, {.source = second, .target = first, .when = smallCondition(random) + " and b"});
    }
    addState(machine, priority, "Rest");
    if (below(random, 2) == 0) {
        const StateId out = addState(machine, rootState, "Out");
        addTransition(machine, {.source = priority, .target = out, .when = "n < 10 and a"});
        addTransition(machine, {.source = out, .target = priority, .when = smallCondition(random)});
    }
    machine.never = {"n < 0"};
    return machine;
}

} // namespace sandtable::test
