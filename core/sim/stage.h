#pragma once

#include "engine/compile.h"
#include "model/document.h"
#include "nav/grid.h"

namespace sandtable::sim {

using engine::none;

/// Everything about a run that never changes, with names turned into numbers.
struct Stage {
    Scenario scenario;
    QList<UnitKind> kinds;
    nav::Grid grid;
    std::shared_ptr<engine::Texts> texts;
    /// By the machine's position in the document; null for those that nothing here runs.
    std::vector<std::shared_ptr<const engine::Program>> programs;
    /// By machine and variable: which of the shared values it is. Machines share those of one name, type and scope.
    std::vector<std::vector<int>> sharedSlots;
    int sharedCount = 0;
    QStringList machineNames;
    QStringList resources;
    std::vector<Stance> stances;
    std::vector<int> pieceOfText;
    std::vector<int> kindOfText;
    std::vector<int> resourceOfText;

    /// Pieces without a team form one more, which is neutral to all.
    int teamCount() const { return static_cast<int>(scenario.teams.size()) + 1; }
    Stance stance(int team, int other) const { return stances[team * teamCount() + other]; }
    bool isHostile(int team, int other) const {
        return stance(team, other) == Stance::Enemy || stance(team, other) == Stance::NeutralHostile;
    }
    /// The width of a cell, in world units.
    double cell() const { return scenario.map.scale; }
    Milliseconds timeAt(std::int64_t tick) const { return tick * 1000 / scenario.ticksPerSecond; }
    const Piece& piece(int index) const { return scenario.pieces[index]; }
    int pieceNamed(engine::Value text) const { return pieceOfText[text.index()]; }
};

/// A stage, or else the errors that keep the scenario from running.
struct Staged {
    std::shared_ptr<const Stage> stage;
    std::vector<Problem> errors;
};

nav::Grid gridOf(const Map& map);

Staged makeStage(const Document& document, const Scenario& scenario);

} // namespace sandtable::sim
