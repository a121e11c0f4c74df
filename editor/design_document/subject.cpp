#include "design_document/subject.h"

#include "base/lists.h"
#include "base/tr.h"

namespace sandtable::design {
namespace {

constexpr int mostMachines = 100;
constexpr int mostTrials = 200; ///< Tests, and likewise sweeps.

template <class T>
void keepFirst(QList<T>& items, int most, const QString& notice, QStringList& omissions) {
    if (items.size() <= most)
        return;
    omissions << notice.arg(most).arg(items.size());
    items.resize(most);
}

QList<int> machinesToDescribe(const Document& document, int only) {
    QList<int> machines;
    QHash<QString, int> others;
    for (int index = 0; index < document.machines.size(); ++index) {
        const Machine& machine = document.machines[index];
        const auto isIn = [&](const Scenario& scenario) { return takesPart(document, scenario, machine.name); };
        if (only != noId ? index == only : machine.library.isEmpty() || std::ranges::any_of(document.scenarios, isIn))
            machines << index;
        else
            others.insert(machine.name, index);
    }
    // The list grows meanwhile.
    for (int next = 0; next < machines.size(); ++next) {
        const Machine& outer = document.machines[machines[next]];
        for (const StateId state : statesInside(outer))
            if (const QString& inner = outer.states[state].machine; others.contains(inner))
                machines << others.take(inner);
    }
    return machines;
}

/// An empty name stands for the first scenario, which may not stay the first.
template <class Trial>
void nameScenarios(QList<Trial>& trials, const Document& document) {
    for (Trial& trial : trials)
        if (trial.scenario.isEmpty())
            trial.scenario = document.scenarios.value(0).name;
}

void narrowTo(Document& document, const QString& machine) {
    const QString first = document.machines.first().name;
    document.scenarios.removeIf([&](const Scenario& scenario) { return !takesPart(document, scenario, machine); });
    const auto isElsewhere = [&](const auto& trial) { return !findNamed(document.scenarios, trial.scenario); };
    document.tests.removeIf([&](const ScenarioTest& test) {
        return test.log.isEmpty() ? isElsewhere(test) : (test.machine.isEmpty() ? first : test.machine) != machine;
    });
    document.sweeps.removeIf(isElsewhere);
    if (isElsewhere(document.replay))
        document.replay = {};
}

} // namespace

Subject subjectOf(const Document& document, const Request& request) {
    Subject subject{document, machinesToDescribe(document, request.machine)};
    Document& told = subject.document;
    nameScenarios(told.tests, document);
    nameScenarios(told.sweeps, document);
    if (request.machine != noId)
        narrowTo(told, document.machines[request.machine].name);
    keepFirst(subject.machines, mostMachines, Tr::tr("Only the first %1 of the %2 machines are described."),
              subject.omissions);
    keepFirst(told.tests, mostTrials, Tr::tr("Only the first %1 of the %2 tests were run."), subject.omissions);
    keepFirst(told.sweeps, mostTrials, Tr::tr("Only the first %1 of the %2 sweeps were run."), subject.omissions);
    subject.firstScenario = std::max(0, indexNamed(told.scenarios, document.scenarios.value(request.scenario).name));
    if (told.scenarios.isEmpty() && !subject.machines.isEmpty()) {
        const Machine& machine = document.machines[subject.machines.first()];
        (machine.controls == Controls::Nothing ? addScenarioWithoutMap : addDefaultScenario)(told, machine);
        subject.hasOwnScenario = false;
    }
    return subject;
}

bool takesPart(const Document& document, const Scenario& scenario, const QString& machine) {
    const auto runsIt = [&](const WaveGroup& group) {
        const UnitKind* kind = findNamed(document.kinds, group.kind);
        return kind && kind->machine == machine;
    };
    return indexWhere(scenario.pieces, &Piece::machine, machine) >= 0 ||
           std::ranges::any_of(scenario.waves,
                               [&](const Wave& wave) { return std::ranges::any_of(wave.groups, runsIt); });
}

} // namespace sandtable::design
