#pragma once

#include "base/lists.h"
#include "compiler/compile.h"
#include "model/document.h"
#include "nav/waypoint_graph.h"

#include <QHash>

#include <map>

namespace sandtable::sim {

using engine::none;

/// A list of names, as the texts that stand for them in a run.
class Names {
public:
    Names() = default;
    Names(const QStringList& names, engine::Texts& texts);

    /// `none` for any other text.
    int indexOf(engine::Value text) const { return m_indices.value(text.bits, none); }
    /// The empty text for `none`.
    engine::Value operator[](int index) const { return engine::Value::ofIndex(index == none ? 0 : m_texts[index]); }

private:
    std::vector<int> m_texts;
    QHash<std::uint64_t, int> m_indices; ///< Not an array by text, of which each machine would have its own.
};

/// Everything about a run that never changes, with names turned into numbers.
struct Setup {
    Scenario scenario;
    QList<UnitKind> kinds;
    nav::Grid grid;
    std::shared_ptr<engine::Texts> texts;
    /// By the machine's position in the document; null for those that nothing here runs.
    std::vector<std::shared_ptr<const engine::Program>> programs;
    /// By machine and variable: which of the shared values it is. Machines share those of one name, type and scope.
    std::vector<std::vector<int>> sharedSlots;
    QStringList sharedKeys;  ///< What makes each of those one value: name, type and scope.
    QList<Machine> machines; ///< The document's, with nothing inlined.
    QHash<QString, int> machinePositions;
    QStringList resources;
    std::vector<Stance> stances;
    QList<Skill> skills;
    QList<ItemKind> items;
    std::vector<std::vector<int>> skillsOfKind;
    std::vector<int> itemPieces;
    bool hasRespawning = false;                     ///< Whether any piece comes back.
    std::map<int, nav::WaypointGraph> graphs;       ///< By piece.
    std::vector<std::pair<int, int>> countedStates; ///< Those that `agentsIn` asks about, after their machines.
    std::vector<Names> stateNames;                  ///< By machine.
    Names pieceNames;
    Names kindNames;
    Names resourceNames;
    Names skillNames;
    Names terrainNames;
    Names directions;
    Names categories;
    Names effects;
    Names statuses; ///< Of tasks, if any machine has one.
    engine::Value noise;

    /// Pieces without a team form one more, which is neutral to all.
    int teamCount() const { return static_cast<int>(scenario.teams.size()) + 1; }
    std::span<const Stance> stancesOf(int team) const { return std::span(stances).subspan(team * teamCount()); }
    Stance stance(int team, int other) const { return stancesOf(team)[other]; }
    bool isHostile(int team, int other) const {
        return stance(team, other) == Stance::Enemy || stance(team, other) == Stance::NeutralHostile;
    }
    /// The width of a cell, in world units.
    double cell() const { return scenario.map.scale; }
    /// Without a map it is rounded as a machine's clock is, so that 60 thinks a second fall on 60 ticks one by one.
    Milliseconds timeAt(std::int64_t tick) const {
        return (tick * 1000 + (scenario.hasMap() ? 0 : scenario.ticksPerSecond / 2)) / scenario.ticksPerSecond;
    }
    const Piece& piece(int index) const { return scenario.pieces[index]; }
    int pieceNamed(engine::Value text) const { return pieceNames.indexOf(text); }
    /// These give `none` for the empty name.
    int pieceNamed(const QString& name) const { return pieceNamed(engine::Value::ofIndex(texts->find(name))); }
    int machineNamed(const QString& name) const { return name.isEmpty() ? none : machinePositions.value(name, none); }
    int teamNamed(const QString& name) const;
    int sharedCount() const { return static_cast<int>(sharedKeys.size()); }
    QPoint cellOf(QPointF position) const { return nav::cellAt(position / cell()); }
    QPointF middleOf(QPoint index) const { return nav::middleOf(index) * cell(); }
};

/// A setup, or else the errors that keep the scenario from running.
struct SetupResult {
    std::shared_ptr<const Setup> setup;
    std::vector<Problem> errors;
};

nav::Grid gridOf(const Map& map);
/// Gives a waypoint graph points about `spacing` cells apart, which connect what the map's terrain connects.
void generateGraph(Piece& graph, const Map& map, int spacing);
/// The first team that is not the waves', for which towers are built; `none` if there is none.
int defendingTeam(const Scenario& scenario);

SetupResult makeSetup(const Document& document, const Scenario& scenario);

/// Whether a run can go on after an edit: nothing but machines, the pieces' names, machines and parameters, the
/// kinds' machines and the waves may differ from what it was set up with.
bool canAdopt(const Setup& running, const Document& edited);
/// The setup for Command::adopting(), or else the edited document's errors. `canAdopt` must hold.
SetupResult remakeSetup(const Setup& running, const Document& edited);

} // namespace sandtable::sim
