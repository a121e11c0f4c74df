#include "sim/setup.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "compiler/scenario_check.h"
#include "model/document_index.h"
#include "model/keywords.h"

namespace sandtable::sim {
namespace {

void numberSharedVariables(Setup& setup) {
    QHash<QString, int> numberOfKey;
    for (const auto& program : setup.programs) {
        std::vector<int>& numbers = setup.sharedSlots.emplace_back();
        for (int index = 0; program && index < countOf(program->variables); ++index) {
            const Declaration& variable = program->machine.variables[index];
            const QString key = QStringList{variable.name, typeNameOf(variable), keywordFor(variable.scope)}.join(' ');
            if (variable.scope != Scope::Agent && !numberOfKey.contains(key)) {
                numberOfKey.insert(key, setup.sharedCount());
                setup.sharedKeys << key;
            }
            numbers.push_back(numberOfKey.value(key, none));
        }
    }
}

QStringList resourcesOn(const Setup& setup) {
    QStringList names;
    for (const Team& team : setup.scenario.teams)
        names += team.resources.keys();
    for (const UnitKind& kind : setup.kinds)
        names += kind.cost.keys() + kind.soldierCost.keys() + kind.bounty.keys();
    names.removeDuplicates();
    return names;
}

/// Every text that a run can meet is numbered now, so that runs on several threads only read the texts.
void numberTexts(Setup& setup) {
    engine::Texts& texts = *setup.texts;
    setup.pieceNames = {namesOf(setup.scenario.pieces), texts};
    setup.kindNames = {namesOf(setup.kinds), texts};
    setup.resourceNames = {setup.resources, texts};
    setup.skillNames = {namesOf(setup.skills), texts};
    setup.terrainNames = {namesOf(setup.scenario.map.terrain), texts};
    setup.directions = {directionNames(), texts};
    setup.categories = {keywordsOf<ItemCategory>(), texts};
    setup.effects = {keywordsOf<SkillEffect>(), texts};
    setup.noise = engine::plainValue(noiseEvent.toString(), texts);
    for (const Piece& piece : std::as_const(setup.scenario.pieces))
        for (const Literal& value : piece.parameters)
            engine::plainValue(value, texts);
    for (const auto& program : setup.programs) {
        if (!program)
            continue;
        for (const auto* data : {&program->parameters, &program->variables, &program->inputs, &program->eventValues})
            for (const engine::Datum& datum : *data)
                engine::plainValue(datum.initial, texts);
        for (const Declaration& input : program->machine.inputs)
            for (const Literal& value : input.keys)
                engine::plainValue(value, texts);
        for (const Enum& declared : program->enums)
            for (const QString& value : declared.values)
                texts.intern(value);
        if (!program->tasks.empty())
            setup.statuses = {program->enums[program->statusType.enumIndex].values, texts};
    }
}

/// All states are named, since a test or a plot may ask about any.
void indexStates(Setup& setup) {
    for (int machine = 0; machine < countOf(setup.programs); ++machine) {
        const engine::Program* program = setup.programs[machine].get();
        QStringList names{QString()};
        for (int state = 1; program && state < countOf(program->states); ++state)
            names << program->nameOf(state);
        const Names& states = setup.stateNames.emplace_back(names, *setup.texts);
        for (int node = 0; program && node < countOf(program->code); ++node)
            if (const engine::Instruction& call = program->code[node];
                call.op == engine::Op::Sensor && call.word == Word::AgentsIn)
                if (const int state = states.indexOf(program->code[call.operands.first].constant); state != none)
                    setup.countedStates.emplace_back(machine, state);
    }
}

void indexPieces(Setup& setup) {
    for (int index = 0; index < setup.scenario.pieces.size(); ++index) {
        const Piece& piece = setup.piece(index);
        setup.hasRespawning |= piece.respawn > 0;
        if (piece.type == PieceType::Item)
            setup.itemPieces.push_back(index);
        if (piece.type != PieceType::Graph)
            continue;
        nav::Waypoints waypoints;
        for (const QPointF point : piece.allPoints())
            waypoints.points.push_back(point / setup.cell());
        for (const Link& link : piece.links)
            waypoints.links.emplace_back(link.from - 1, link.to - 1);
        setup.graphs.try_emplace(index, setup.grid, waypoints);
    }
}

/// Without a map, each agent is a unit of a nameless kind that stands still on a single cell. So the rest of the world
/// needs no case for agents without a body.
QList<UnitKind> kindsIn(const Document& document, const Scenario& scenario) {
    return scenario.hasMap() ? document.kinds : document.kinds + QList{UnitKind{.speed = 0, .damage = 0}};
}

Map groundOf(const Scenario& scenario) {
    return scenario.hasMap() ? scenario.map : Map{.rows = {"."}};
}

SetupResult setupWith(const Document& document, const Scenario& scenario, const engine::Texts& texts) {
    Setup setup{
        .scenario = scenario, .kinds = kindsIn(document, scenario), .texts = std::make_shared<engine::Texts>(texts)};
    setup.machines = document.machines;
    setup.machinePositions = positionsOf(namesOf(document.machines));
    const DocumentIndex index(document);
    const QSet<QString> running = machinesRunIn(document, scenario);
    std::vector<Problem> problems = checkScenario(document, scenario);
    for (const Machine& machine : document.machines) {
        stopIfCancelled();
        engine::Compiled compiled;
        if (running.contains(machine.name))
            compiled = engine::compile(index, machine, setup.texts);
        setup.programs.push_back(compiled.program);
        problems.insert(problems.end(), compiled.problems.begin(), compiled.problems.end());
    }
    keepOnlyErrors(problems);
    if (!problems.empty())
        return {nullptr, problems};

    stopIfCancelled();
    setup.grid = gridOf(groundOf(scenario));
    setup.resources = resourcesOn(setup);
    setup.skills = document.skills;
    setup.items = document.items;
    for (const UnitKind& kind : std::as_const(setup.kinds)) {
        setup.skillsOfKind.emplace_back();
        for (const QString& skill : kind.skills)
            setup.skillsOfKind.back().push_back(indexNamed(document.skills, skill));
    }
    const QStringList teams = namesOf(scenario.teams) << QString();
    for (const QString& team : teams)
        for (const QString& other : teams)
            setup.stances.push_back(stanceBetween(scenario, team, other));
    numberSharedVariables(setup);
    numberTexts(setup);
    indexStates(setup);
    indexPieces(setup);
    return {std::make_shared<const Setup>(std::move(setup))};
}

Scenario withoutAdoptable(Scenario scenario) {
    scenario.name = scenario.note = scenario.waveTeam = {};
    scenario.seconds = 0;
    scenario.waves = {};
    scenario.loopWaves = false;
    // What refers to a piece by name follows when that is renamed.
    const NameIndex pieces(namesOf(scenario.pieces));
    for (Piece& piece : scenario.pieces)
        for (QString* name : {&piece.home, &piece.graph})
            if (!name->isEmpty())
                *name = QString::number(pieces.positionOf(*name));
    for (Piece& piece : scenario.pieces) {
        piece.name = piece.machine = {};
        piece.parameters = {};
    }
    return scenario;
}

/// It may change which machine a kind runs, but not whether it runs one, since units without one have no agent.
QList<UnitKind> withoutAdoptable(QList<UnitKind> kinds) {
    for (UnitKind& kind : kinds)
        kind.machine = kind.machine.isEmpty() ? QString() : "any";
    return kinds;
}

} // namespace

Names::Names(const QStringList& names, engine::Texts& texts) {
    for (const QString& name : names)
        m_texts.push_back(texts.intern(name));
    for (int index = countOf(names) - 1; index >= 0; --index)
        if (!names[index].isEmpty())
            m_indices[m_texts[index]] = index;
}

int Setup::teamNamed(const QString& name) const {
    const int team = indexNamed(scenario.teams, name);
    return team < 0 ? teamCount() - 1 : team;
}

nav::Grid gridOf(const Map& map) {
    std::vector<nav::Grid::Terrain> terrains;
    for (const Terrain& terrain : map.terrain)
        terrains.push_back({terrain.blocked ? 0 : static_cast<float>(terrain.cost), terrain.opaque});
    return {map.width(), terrainIndices(map), std::move(terrains)};
}

void generateGraph(Piece& graph, const Map& map, int spacing) {
    const nav::Waypoints waypoints = nav::generateWaypoints(gridOf(map), spacing);
    graph.points.clear();
    graph.links.clear();
    for (const QPointF point : waypoints.points)
        graph.points << point * map.scale;
    for (const auto& [from, to] : waypoints.links)
        graph.links << Link{from + 1, to + 1};
    if (!graph.points.isEmpty())
        graph.at = graph.points.takeFirst();
}

int defendingTeam(const Scenario& scenario) {
    for (int team = 0; team < scenario.teams.size(); ++team)
        if (scenario.teams[team].name != scenario.waveTeam)
            return team;
    return none;
}

SetupResult makeSetup(const Document& document, const Scenario& scenario) {
    return setupWith(document, scenario, {});
}

bool canAdopt(const Setup& running, const Document& edited) {
    const int scenario = indexWithId(edited.scenarios, running.scenario.id);
    return scenario >= 0 && withoutAdoptable(running.kinds) == withoutAdoptable(kindsIn(edited, running.scenario)) &&
           running.skills == edited.skills && running.items == edited.items &&
           withoutAdoptable(running.scenario) == withoutAdoptable(edited.scenarios[scenario]);
}

SetupResult remakeSetup(const Setup& running, const Document& edited) {
    // Beginning with the same texts keeps the meaning of those that the world holds.
    return setupWith(edited, edited.scenarios[indexWithId(edited.scenarios, running.scenario.id)], *running.texts);
}

} // namespace sandtable::sim
