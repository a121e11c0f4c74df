#include "sim/world.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/lists.h"
#include "base/tr.h"
#include "base/trigonometry.h"
#include "sim/world_memory.h"

namespace sandtable::sim {
namespace {

void checkAgentValues(std::size_t values) {
    if (values > limits::agentValues)
        throw Error(
            Tr::tr("The agents' machines would hold %1 values, and the limit is %2. Use fewer agents, or machines "
                   "with fewer timers and variables.")
                .arg(values)
                .arg(limits::agentValues));
}

/// Two infinite floats. Flipping these bits makes the all-zero value mean nowhere.
constexpr std::uint64_t nowhereBits = 0x7f8000007f800000;

/// A slot keeps the agent and the skills of its last unit, so only a unit that needs the same can take it.
int takeSlot(const Setup& setup, World& world, int kind, bool thinks) {
    constexpr Milliseconds corpseTime = 5000;
    for (auto slot = world.freeSlots.begin(); slot != world.freeSlots.end(); ++slot) {
        const Unit& fallen = world.units[*slot];
        if (clockOf(setup, world) - fallen.diedAt < corpseTime)
            break;
        if (fallen.kind == kind && (fallen.agent != none) == thinks) {
            const int taken = *slot;
            world.freeSlots.erase(slot);
            return taken;
        }
    }
    if (countOf(world.units) >= limits::units)
        return none;
    world.units.emplace_back();
    world.paths.emplace_back();
    return countOf(world.units) - 1;
}

Unit& placeUnit(const Setup& setup, World& world, int slot, int kind, int team, QPointF position) {
    const UnitKind& stats = setup.kinds[kind];
    Unit& unit = world.units[slot];
    unit = {.generation = unit.generation + 1, .kind = kind, .team = team, .agent = unit.agent, .hero = unit.hero};
    unit.ownKind = kind;
    unit.position = unit.previous = unit.home = nearestFreePosition(setup, kind, position);
    unit.power = 1 + 0.25 * world.upgrades[team * setup.kinds.size() + kind];
    unit.health = unit.maxHealth = stats.health * (1 + stats.soldiers) * unit.power;
    unit.mana = unit.maxMana = stats.mana;
    unit.speed = stats.speed;
    unit.random = {world.random.bits()};
    if (unit.hero == none && (stats.hero || !stats.skills.isEmpty())) {
        unit.hero = countOf(world.heroes);
        world.heroes.emplace_back();
    }
    if (unit.hero != none) {
        world.heroes[unit.hero] = {};
        // Only heroes have to learn.
        world.heroes[unit.hero].ranks.fill(stats.hero ? 0 : 1);
    }
    return unit;
}

void addArmy(const Setup& setup, World& world, Agent& agent) {
    const Piece& piece = setup.piece(agent.piece);
    const int homePiece = setup.pieceNamed(piece.home);
    const QPointF home = homePiece < 0 ? piece.at : setup.piece(homePiece).at;
    agent.army = countOf(world.armies);
    world.armies.push_back(
        {agent.piece, agent.team, countOf(world.agents), piece.strength, home, home, piece.radius, piece.radius});
    world.troops.emplace_back();
    for (const QString& kind : piece.troops)
        spawnTroop(setup, world, agent.army, indexNamed(setup.kinds, kind), piece.at);
}

/// A spot within a piece's radius from which a path leads to the piece.
QPointF scatteredAround(const Setup& setup, const Piece& piece, Random& random) {
    constexpr int tries = 50;
    const QPoint middle = setup.cellOf(nearestFreePosition(setup, indexNamed(setup.kinds, piece.kind), piece.at));
    for (int attempt = 0; attempt < tries; ++attempt) {
        const QPointF offset{2 * random.next() - 1, 2 * random.next() - 1};
        const QPointF spot = piece.at + offset * piece.radius;
        if (lengthOf(offset) <= 1 && setup.grid.connects(middle, setup.cellOf(spot)))
            return spot;
    }
    return piece.at;
}

void addAgent(const Setup& setup, World& world, int index, int seed, bool isCopy) {
    const Piece& piece = setup.piece(index);
    Agent agent{.piece = index,
                .machine = setup.machineNamed(piece.machine),
                .team = setup.teamNamed(piece.team),
                .random = isCopy ? Random{world.random.bits()} : Random::stream(seed, index)};
    if (piece.type == PieceType::Army) {
        addArmy(setup, world, agent);
    } else {
        const int kind = indexNamed(setup.kinds, piece.kind);
        agent.unit = takeSlot(setup, world, kind, true);
        const QPointF position = isCopy ? scatteredAround(setup, piece, world.random) : piece.at;
        Unit& unit = placeUnit(setup, world, agent.unit, kind, agent.team, position);
        unit.facing = directionAt(piece.facing);
        unit.graph = setup.pieceNamed(piece.graph);
        setLevel(setup, unit, piece.level);
        unit.piece = index;
        unit.agent = countOf(world.agents);
        if (piece.type == PieceType::Building)
            makeBuilding(unit, setup.scenario.turns ? setup.middleOf(setup.cellOf(piece.at)) : piece.at);
    }
    if (!isCopy)
        world.pieceStates[index] = {agent.unit, agent.army, countOf(world.agents)};
    world.agents.push_back(agent);
}

} // namespace

const Unit* World::find(Value unit) const {
    const int slot = slotIn(unit);
    return slot >= 0 && valueOf(slot) == unit ? &units[slot] : nullptr;
}

const Unit* World::findAlive(Value unit) const {
    const Unit* found = find(unit);
    return found && found->isAlive() ? found : nullptr;
}

Value World::valueOf(int unit) const {
    return unit == none ? Value() : Value::ofIndex(std::int64_t{units[unit].generation} << 32 | (unit + 1));
}

Value positionValue(QPointF position) {
    constexpr double farthest = 1e30;
    if (!(position.manhattanLength() < farthest))
        return {};
    // Adding 0 turns -0 into 0, so that equal coordinates are the same value.
    const std::array floats{static_cast<float>(position.x()) + 0.0F, static_cast<float>(position.y()) + 0.0F};
    return {std::bit_cast<std::uint64_t>(floats) ^ nowhereBits};
}

QPointF positionIn(Value value) {
    const auto [x, y] = std::bit_cast<std::array<float, 2>>(value.bits ^ nowhereBits);
    return {x, y};
}

World makeWorld(const std::shared_ptr<const Setup>& fixed, int seed) {
    const Setup& setup = *fixed;
    World world{.random = Random::stream(seed, -1), .setup = fixed};
    const std::size_t values = agentValuesAtStart(setup);
    checkAgentValues(values);
    world.memory.reserve(values);
    world.pieceStates.resize(setup.scenario.pieces.size());

    world.upgrades.resize(setup.teamCount() * setup.kinds.size());
    for (int team = 0; team < setup.teamCount(); ++team)
        for (const QString& resource : setup.resources)
            world.resources.push_back(setup.scenario.teams.value(team).resources.value(resource));
    for (int piece = 0; piece < setup.scenario.pieces.size(); ++piece)
        for (int copy = 0; copy < setup.piece(piece).count && setup.piece(piece).isAgent(); ++copy)
            addAgent(setup, world, piece, seed, copy > 0);

    for (Agent& agent : world.agents)
        allocateMemory(setup, world, agent);
    resetShared(setup, world);
    return world;
}

void allocateMemory(const Setup& setup, World& world, Agent& agent) {
    agent.memory = countOf(world.memory);
    agent.tasks = countOf(world.taskRuns);
    if (agent.machine == none)
        return;
    const engine::Program& program = *setup.programs[agent.machine];
    checkAgentValues(world.memory.size() + program.memorySize + program.inputs.size());
    world.memory.resize(world.memory.size() + program.memorySize);
    for (const engine::Datum& input : program.inputs)
        world.memory.push_back(resolve(setup, world, input.initial, input.type));
    world.taskRuns.resize(world.taskRuns.size() + program.tasks.size());
    resetAgent(setup, world, agent);
}

void resetShared(const Setup& setup, World& world) {
    world.shared.assign(static_cast<std::size_t>(setup.teamCount()) * setup.sharedCount(), {});
    // Backwards, so that where machines disagree about a first value, the first machine's counts.
    for (int machine = countOf(setup.programs) - 1; machine >= 0; --machine) {
        for (int index = 0; index < countOf(setup.sharedSlots[machine]); ++index) {
            const engine::Datum& variable = setup.programs[machine]->variables[index];
            for (int team = 0; team < setup.teamCount() && variable.scope != Scope::Agent; ++team)
                world.shared[sharedIndex(setup, {.machine = machine, .team = team}, index)] =
                    resolve(setup, world, variable.initial, variable.type);
        }
    }
}

QPointF nearestFreePosition(const Setup& setup, int kind, QPointF position) {
    const bool isOnGrid = setup.scenario.turns || setup.kinds[kind].moving == Moving::Grid;
    if (setup.grid.isFree(setup.cellOf(position)))
        return isOnGrid ? setup.middleOf(setup.cellOf(position)) : position;
    const std::optional<QPoint> free = setup.grid.freeCellNear(position / setup.cell());
    return free ? setup.middleOf(*free) : position;
}

int spawn(const Setup& setup, World& world, int kind, int team, QPointF position) {
    const int machine = setup.machineNamed(setup.kinds[kind].machine);
    const int slot = takeSlot(setup, world, kind, machine != none);
    if (slot == none)
        return none;
    Unit& unit = placeUnit(setup, world, slot, kind, team, position);
    if (unit.agent != none) {
        Agent& agent = world.agents[unit.agent];
        agent.team = team;
        agent.steered = false;
        resetAgent(setup, world, agent);
    } else if (machine != none) {
        unit.agent = countOf(world.agents);
        world.agents.push_back({.machine = machine, .unit = slot, .team = team, .random = {world.random.bits()}});
        allocateMemory(setup, world, world.agents.back());
    }
    return slot;
}

void makeBuilding(Unit& unit, QPointF position) {
    unit.isBuilding = true;
    unit.speed = 0;
    unit.position = unit.previous = unit.home = position;
}

void setLevel(const Setup& setup, Unit& unit, int level) {
    constexpr double growth = 0.1;
    const UnitKind& kind = setup.kinds[unit.kind];
    const double gain = growth * (level - std::exchange(unit.level, level));
    unit.power += gain;
    unit.health += gain * kind.health * (1 + kind.soldiers);
    unit.maxHealth += gain * kind.health * (1 + kind.soldiers);
    unit.mana += gain * setup.kinds[unit.ownKind].mana;
    unit.maxMana += gain * setup.kinds[unit.ownKind].mana;
}

void spawnTroop(const Setup& setup, World& world, int army, int kind, QPointF position) {
    if (const int unit = takeSlot(setup, world, kind, false); unit != none) {
        placeUnit(setup, world, unit, kind, world.armies[army].team, position).army = army;
        world.troops[army].push_back(unit);
    }
}

void resetAgent(const Setup& setup, World& world, Agent& agent) {
    agent.startedAt = clockOf(setup, world);
    agent.thinks = 0;
    agent.stopped = false;
    const int index = static_cast<int>(&agent - world.agents.data());
    world.arrivals.erase(world.arrivals.lower_bound({index, 0}), world.arrivals.lower_bound({index + 1, 0}));
    if (agent.machine == none)
        return;
    const engine::Program& program = *setup.programs[agent.machine];
    std::ranges::fill(world.tasksOf(index), TaskRun());
    const engine::Memory memory = std::span(world.memory).subspan(agent.memory, program.memorySize);
    engine::initialise(program, memory,
                       [&](const engine::Datum& datum) { return resolve(setup, world, datum.initial, datum.type); });
    if (agent.piece == none)
        return;
    const QMap<QString, Literal>& overrides = setup.piece(agent.piece).parameters;
    for (const engine::Datum& parameter : program.parameters)
        if (!isUnset(overrides.value(parameter.name)))
            memory[parameter.slot] = resolve(setup, world, overrides[parameter.name], parameter.type);
}

Value resolve(const Setup& setup, const World& world, const Literal& literal, expr::Type type) {
    if (const auto* point = std::get_if<QPointF>(&literal))
        return positionValue(*point);
    const auto* name = std::get_if<QString>(&literal);
    if (!name)
        return engine::plainValue(literal, *setup.texts);
    const Value text = Value::ofIndex(std::max(0, setup.texts->find(*name)));
    if (!engine::isOpaque(type))
        return text;
    const int piece = setup.pieceNamed(text);
    if (piece == none || type == expr::Base::Group)
        return {};
    if (type == expr::Base::Position)
        return positionValue(setup.piece(piece).at);
    const PieceState& pieceState = world.pieceStates[piece];
    return type == expr::Base::Unit ? world.valueOf(pieceState.unit) : Value::ofIndex(pieceState.army + 1);
}

QPointF positionOfPiece(const Setup& setup, const World& world, int piece) {
    if (piece == none || world.pieceStates[piece].taken != 0)
        return nowhere;
    const PieceState& pieceState = world.pieceStates[piece];
    if (pieceState.army != none)
        return positionOfArmy(world, pieceState.army);
    return pieceState.unit == none ? setup.piece(piece).at : world.units[pieceState.unit].position;
}

QPointF positionOfArmy(const World& world, int army) {
    QPointF sum;
    for (const int unit : world.troops[army])
        sum += world.units[unit].position;
    return world.troops[army].empty() ? world.armies[army].anchor : sum / countOf(world.troops[army]);
}

QString nameOfAgent(const World& world, int index) {
    const Setup& setup = *world.setup;
    const Agent& agent = world.agents[index];
    if (agent.piece != none && !setup.piece(agent.piece).name.isEmpty()) {
        const int copy = copyNumberOf(world, index);
        return setup.piece(agent.piece).name + (copy == 0 ? QString() : ' ' + QString::number(copy + 1));
    }
    const QString kind = agent.unit == none ? Tr::tr("Army") : setup.kinds[world.units[agent.unit].ownKind].name;
    return kind + ' ' + QString::number(index + 1);
}

QString nameOfUnit(const World& world, const Unit& unit) {
    return unit.agent == none ? world.setup->kinds[unit.ownKind].name : nameOfAgent(world, unit.agent);
}

QPointF waypointOf(const Piece& route, int index) {
    index %= countOf(route.points) + 1;
    return index == 0 ? route.at : route.points[index - 1];
}

int fightersOf(const Setup& setup, const Unit& unit) {
    return static_cast<int>(std::ceil(unit.health / unit.maxHealth * (1 + setup.kinds[unit.kind].soldiers)));
}

int sharedIndex(const Setup& setup, const Agent& agent, int variable) {
    const bool perTeam = setup.programs[agent.machine]->variables[variable].scope == Scope::Team;
    return (perTeam ? agent.team : 0) * setup.sharedCount() + setup.sharedSlots[agent.machine][variable];
}

} // namespace sandtable::sim
