#pragma once

#include "model/machine.h"
#include "model/scenario.h"
#include "model/trial.h"

namespace sandtable {

/// Everything in a .sandtable file, as a plain value. Copies are cheap.
struct Document {
    QList<Machine> machines;
    QList<UnitKind> kinds;
    QList<Scenario> scenarios;
    QString schema; ///< `$schema`, with which a text editor finds the format's description.
    QList<Skill> skills;
    QList<ItemKind> items;
    QList<ScenarioTest> tests;
    QList<Sweep> sweeps;
    QList<Acceptance> accepted;

    bool operator==(const Document&) const = default;
};

/// Whether two documents differ at most in their diagrams, tests, sweeps and accepted warnings.
bool behavesAlike(const Document& a, const Document& b);

/// A small arena in which `machine` drives one agent against the player. Adds the kinds that it needs.
void addDefaultScenario(Document& document, const Machine& machine);

/// The document itself if it has a scenario; otherwise with a default one for the machine at this position.
Document withScenario(Document document, int machine = 0);

/// One empty machine for a unit, with its default scenario.
Document blankDocument();

} // namespace sandtable
