#include "analysis/sketch.h"

#include "support/files.h"

namespace sandtable::test {

Machine sketch(const QString& keys) {
    Machine machine = machineFrom(QString(keys).replace('\'', '"').replace('`', "\\\""));
    for (const char* name : {"a", "b", "c"})
        machine.inputs << Declaration{name, "bool"};
    machine.inputs << Declaration{.name = "n", .type = "number", .range = {0, 100}};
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

} // namespace sandtable::test
