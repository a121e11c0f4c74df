#include "document/changes.h"

#include "document/open_document.h"
#include "render/dense_machines.h"

#include <numeric>

namespace sandtable::ui {
namespace {

bool haveSameLogic(Machine a, const Machine& b) {
    a.diagram = b.diagram;
    return a == b;
}

constexpr int mostPartsOfSmall = 1500;

int partsOf(const Machine& machine) {
    return machine.states.end() + machine.transitions.end();
}

} // namespace

bool isLarge(const Machine& machine) {
    return partsOf(machine) > mostPartsOfSmall;
}

bool isLarge(const Document& document) {
    return std::transform_reduce(document.machines.begin(), document.machines.end(), 0, std::plus(), partsOf) >
           mostPartsOfSmall;
}

bool isHuge(const Document& document) {
    const auto exceeds = [&](const auto& countIn) {
        return std::transform_reduce(document.machines.begin(), document.machines.end(), qsizetype(0), std::plus(),
                                     countIn) > render::mostDrawnTransitions;
    };
    // Ids that have been used are quicker to count.
    return exceeds([](const Machine& machine) { return machine.transitions.end(); }) &&
           exceeds(render::transitionCountOf);
}

Changes changesBetween(const Document& before, const Selection& selectedBefore, const Document& after,
                       const Selection& selectedAfter) {
    // Names every member, so that a new one does not compile until it has a section. No view shows the schema.
    const auto& [machines, kinds, scenarios, schema, skills, items, tests, sweeps, accepted, exports, replay, functions,
                 curves, libraries, libraryProblems, conflicts] = after;
    const Machine wasCurrent = before.machines.value(selectedBefore.machine);
    const Machine& current = machines[selectedAfter.machine];
    Changes changes;
    const bool commonDiffers = before.functions != functions || before.curves != curves;
    changes.setFlag(Section::Logic, commonDiffers || !std::ranges::equal(before.machines, machines, haveSameLogic));
    changes.setFlag(Section::Diagrams,
                    !std::ranges::equal(before.machines, machines, {}, &Machine::diagram, &Machine::diagram));
    changes.setFlag(Section::Scenarios, before.scenarios != scenarios);
    changes.setFlag(Section::Tables, before.kinds != kinds || before.skills != skills || before.items != items);
    changes.setFlag(Section::Tests, before.tests != tests);
    changes.setFlag(Section::Sweeps, before.sweeps != sweeps);
    changes.setFlag(Section::Accepted, before.accepted != accepted);
    changes.setFlag(Section::Exports, before.exports != exports);
    changes.setFlag(Section::Replay, before.replay != replay);
    changes.setFlag(Section::Libraries, before.libraries != libraries || before.libraryProblems != libraryProblems);
    changes.setFlag(Section::Conflicts, before.conflicts != conflicts);
    changes.setFlag(Section::CurrentLogic, commonDiffers || !haveSameLogic(wasCurrent, current));
    changes.setFlag(Section::CurrentDiagram, wasCurrent.diagram != current.diagram);
    changes.setFlag(Section::CurrentScenario,
                    before.scenarios.value(selectedBefore.scenario) != scenarios[selectedAfter.scenario]);
    return changes;
}

} // namespace sandtable::ui
