#include "sim/world.h"

#include "base/geometry.h"
#include "base/lists.h"
#include "base/trigonometry.h"

namespace sandtable::sim {
namespace {

/// Two infinite floats. Flipping these bits makes the all-zero value mean nowhere.
constexpr std::uint64_t nowhereBits = 0x7f8000007f800000;

/// A slot keeps the agent and the skills of its last unit, so only a unit that needs the same can take it.
int takeSlot(const Stage& stage, World& world, int kind, bool thinks) {
    constexpr Milliseconds corpseTime = 5000;
    for (auto slot = world.vacancies.begin(); slot != world.vacancies.end(); ++slot) {
        const Unit& fallen = world.units[*slot];
        if (clockOf(stage, world) - fallen.diedAt < corpseTime)
            break;
        if (fallen.kind == kind && (fallen.agent != none) == thinks) {
            const int taken = *slot;
            world.vacancies.erase(slot);
            return taken;
        }
    }
    if (countOf(world.units) >= limits::units)
        return none;
    world.units.emplace_back();
    world.paths.emplace_back();
    return countOf(world.units) - 1;
}

Unit& placeUnit(const Stage& stage, World& world, int slot, int kind, int team, QPointF position) {
    const UnitKind& stats = stage.kinds[kind];
    Unit& unit = world.units[slot];
    unit = {.generation = unit.generation + 1, .kind = kind, .team = team, .agent = unit.agent, .hero = unit.hero};
    unit.position = unit.previous = unit.home = standingRoom(stage, kind, position);
    unit.power = 1 + 0.25 * world.upgrades[team * stage.kinds.size() + kind];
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

void addArmy(const Stage& stage, World& world, Agent& agent) {
    const Piece& piece = stage.piece(agent.piece);
    const int homePiece = stage.pieceNamed(piece.home);
    const QPointF home = homePiece < 0 ? piece.at : stage.piece(homePiece).at;
    agent.army = countOf(world.armies);
    world.armies.push_back(
        {agent.piece, agent.team, countOf(world.agents), piece.strength, home, home, piece.radius, piece.radius});
    world.troops.emplace_back();
    for (const QString& kind : piece.troops)
        spawnTroop(stage, world, agent.army, indexNamed(stage.kinds, kind), piece.at);
}

/// A spot within a piece's radius from which a path leads to the piece.
QPointF scatteredAround(const Stage& stage, const Piece& piece, Random& random) {
    constexpr int tries = 50;
    const QPoint middle = stage.cellOf(standingRoom(stage, indexNamed(stage.kinds, piece.kind), piece.at));
    for (int attempt = 0; attempt < tries; ++attempt) {
        const QPointF offset{2 * random.next() - 1, 2 * random.next() - 1};
        const QPointF spot = piece.at + offset * piece.radius;
        if (lengthOf(offset) <= 1 && stage.grid.connects(middle, stage.cellOf(spot)))
            return spot;
    }
    return piece.at;
}

void addAgent(const Stage& stage, World& world, int index, int seed, bool isCopy) {
    const Piece& piece = stage.piece(index);
    Agent agent{.piece = index,
                .machine = stage.machineNamed(piece.machine),
                .team = stage.teamNamed(piece.team),
                .random = isCopy ? Random{world.random.bits()} : Random::stream(seed, index)};
    if (piece.type == PieceType::Army) {
        addArmy(stage, world, agent);
    } else {
        const int kind = indexNamed(stage.kinds, piece.kind);
        agent.unit = takeSlot(stage, world, kind, true);
        const QPointF position = isCopy ? scatteredAround(stage, piece, world.random) : piece.at;
        Unit& unit = placeUnit(stage, world, agent.unit, kind, agent.team, position);
        unit.facing = directionAt(piece.facing);
        unit.graph = stage.pieceNamed(piece.graph);
        setLevel(stage, unit, piece.level);
        unit.piece = index;
        unit.agent = countOf(world.agents);
        if (piece.type == PieceType::Building)
            makeBuilding(unit, stage.scenario.turns ? stage.middleOf(stage.cellOf(piece.at)) : piece.at);
    }
    if (!isCopy)
        world.presences[index] = {agent.unit, agent.army, countOf(world.agents)};
    world.agents.push_back(agent);
}

template <class T, class Visit>
void visitBytes(const T& part, const Visit& visit) {
    if constexpr (std::is_trivially_destructible_v<T>) {
        visit(std::as_bytes(std::span(&part, 1)));
    } else if constexpr (requires { part.data(); } && std::is_trivially_destructible_v<typename T::value_type>) {
        visitBytes(std::uint64_t{part.size()}, visit);
        visit(std::as_bytes(std::span(part)));
    } else {
        visitBytes(std::uint64_t{part.size()}, visit);
        for (const auto& inner : part)
            visitBytes(inner, visit);
    }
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
    const std::array floats{static_cast<float>(position.x()), static_cast<float>(position.y())};
    return {std::bit_cast<std::uint64_t>(floats) ^ nowhereBits};
}

QPointF positionIn(Value value) {
    const auto [x, y] = std::bit_cast<std::array<float, 2>>(value.bits ^ nowhereBits);
    return {x, y};
}

World makeWorld(const Stage& stage, int seed) {
    World world{.random = Random::stream(seed, -1)};
    world.presences.resize(stage.scenario.pieces.size());

    world.upgrades.resize(stage.teamCount() * stage.kinds.size());
    for (int team = 0; team < stage.teamCount(); ++team)
        for (const QString& resource : stage.resources)
            world.resources.push_back(stage.scenario.teams.value(team).resources.value(resource));
    for (int piece = 0; piece < stage.scenario.pieces.size(); ++piece)
        for (int copy = 0; copy < stage.piece(piece).count && stage.piece(piece).isAgent(); ++copy)
            addAgent(stage, world, piece, seed, copy > 0);

    for (Agent& agent : world.agents)
        furnishAgent(stage, world, agent);
    resetShared(stage, world);
    return world;
}

void furnishAgent(const Stage& stage, World& world, Agent& agent) {
    agent.memory = countOf(world.memory);
    if (agent.machine == none)
        return;
    const engine::Program& program = *stage.programs[agent.machine];
    world.memory.resize(world.memory.size() + program.memorySize);
    for (const engine::Datum& input : program.inputs)
        world.memory.push_back(resolve(stage, world, input.initial, input.type));
    resetAgent(stage, world, agent);
}

void resetShared(const Stage& stage, World& world) {
    world.shared.assign(static_cast<std::size_t>(stage.teamCount()) * stage.sharedCount(), {});
    // Backwards, so that where machines disagree about a first value, the first machine's counts.
    for (int machine = countOf(stage.programs) - 1; machine >= 0; --machine) {
        for (int index = 0; index < countOf(stage.sharedSlots[machine]); ++index) {
            const engine::Datum& variable = stage.programs[machine]->variables[index];
            for (int team = 0; team < stage.teamCount() && variable.scope != Scope::Agent; ++team)
                world.shared[sharedIndex(stage, {.machine = machine, .team = team}, index)] =
                    resolve(stage, world, variable.initial, variable.type);
        }
    }
}

QPointF standingRoom(const Stage& stage, int kind, QPointF position) {
    const bool isOnGrid = stage.scenario.turns || stage.kinds[kind].moving == Moving::Grid;
    if (stage.grid.isFree(stage.cellOf(position)))
        return isOnGrid ? stage.middleOf(stage.cellOf(position)) : position;
    const std::optional<QPoint> free = stage.grid.freeCellNear(position / stage.cell());
    return free ? stage.middleOf(*free) : position;
}

int spawn(const Stage& stage, World& world, int kind, int team, QPointF position) {
    const int machine = stage.machineNamed(stage.kinds[kind].machine);
    const int slot = takeSlot(stage, world, kind, machine != none);
    if (slot == none)
        return none;
    Unit& unit = placeUnit(stage, world, slot, kind, team, position);
    if (unit.agent != none) {
        Agent& agent = world.agents[unit.agent];
        agent.team = team;
        agent.steered = false;
        resetAgent(stage, world, agent);
    } else if (machine != none) {
        unit.agent = countOf(world.agents);
        world.agents.push_back({.machine = machine, .unit = slot, .team = team, .random = {world.random.bits()}});
        furnishAgent(stage, world, world.agents.back());
    }
    return slot;
}

void makeBuilding(Unit& unit, QPointF position) {
    unit.isBuilding = true;
    unit.speed = 0;
    unit.position = unit.previous = unit.home = position;
}

void setLevel(const Stage& stage, Unit& unit, int level) {
    constexpr double growth = 0.1;
    const UnitKind& kind = stage.kinds[unit.kind];
    const double gain = growth * (level - std::exchange(unit.level, level));
    unit.power += gain;
    unit.health += gain * kind.health * (1 + kind.soldiers);
    unit.maxHealth += gain * kind.health * (1 + kind.soldiers);
    unit.mana += gain * kind.mana;
    unit.maxMana += gain * kind.mana;
}

int spawnTroop(const Stage& stage, World& world, int army, int kind, QPointF position) {
    const int unit = takeSlot(stage, world, kind, false);
    if (unit != none) {
        placeUnit(stage, world, unit, kind, world.armies[army].team, position).army = army;
        world.troops[army].push_back(unit);
    }
    return unit;
}

void resetAgent(const Stage& stage, World& world, Agent& agent) {
    agent.startedAt = clockOf(stage, world);
    agent.thinks = 0;
    agent.stopped = false;
    const int index = static_cast<int>(&agent - world.agents.data());
    world.arrivals.erase(world.arrivals.lower_bound({index, 0}), world.arrivals.lower_bound({index + 1, 0}));
    if (agent.machine == none)
        return;
    const engine::Program& program = *stage.programs[agent.machine];
    const engine::Memory memory = std::span(world.memory).subspan(agent.memory, program.memorySize);
    engine::initialise(program, memory,
                       [&](const engine::Datum& datum) { return resolve(stage, world, datum.initial, datum.type); });
    if (agent.piece == none)
        return;
    const QMap<QString, Literal>& overrides = stage.piece(agent.piece).parameters;
    for (const engine::Datum& parameter : program.parameters)
        if (!isUnset(overrides.value(parameter.name)))
            memory[parameter.slot] = resolve(stage, world, overrides[parameter.name], parameter.type);
}

Value resolve(const Stage& stage, const World& world, const Literal& literal, expr::Type type) {
    if (const auto* point = std::get_if<QPointF>(&literal))
        return positionValue(*point);
    const auto* name = std::get_if<QString>(&literal);
    if (!name)
        return engine::plainValue(literal, *stage.texts);
    const Value text = Value::ofIndex(std::max(0, stage.texts->find(*name)));
    if (!engine::isOpaque(type))
        return text;
    const int piece = stage.pieceNamed(text);
    if (piece == none || type == expr::Base::Group)
        return {};
    if (type == expr::Base::Position)
        return positionValue(stage.piece(piece).at);
    const Presence& presence = world.presences[piece];
    return type == expr::Base::Unit ? world.valueOf(presence.unit) : Value::ofIndex(presence.army + 1);
}

QPointF positionOfPiece(const Stage& stage, const World& world, int piece) {
    if (piece == none || world.presences[piece].taken != 0)
        return nowhere;
    const Presence& presence = world.presences[piece];
    if (presence.army != none)
        return positionOfArmy(world, presence.army);
    return presence.unit == none ? stage.piece(piece).at : world.units[presence.unit].position;
}

QPointF positionOfArmy(const World& world, int army) {
    QPointF sum;
    for (const int unit : world.troops[army])
        sum += world.units[unit].position;
    return world.troops[army].empty() ? world.armies[army].anchor : sum / countOf(world.troops[army]);
}

QPointF waypointOf(const Piece& route, int index) {
    index %= countOf(route.points) + 1;
    return index == 0 ? route.at : route.points[index - 1];
}

int fightersOf(const Stage& stage, const Unit& unit) {
    return static_cast<int>(std::ceil(unit.health / unit.maxHealth * (1 + stage.kinds[unit.kind].soldiers)));
}

int sharedIndex(const Stage& stage, const Agent& agent, int variable) {
    const bool perTeam = stage.programs[agent.machine]->variables[variable].scope == Scope::Team;
    return (perTeam ? agent.team : 0) * stage.sharedCount() + stage.sharedSlots[agent.machine][variable];
}

void visitMemory(const World& world, const std::function<void(std::span<const std::byte>)>& visit) {
    // Naming every member here makes a new one a compile error until it is visited too.
    const auto& [tick, random, units, paths, armies, troops, trainings, agents, presences, memory, shared, resources,
                 upgrades, vacancies, bookmarks, arrivals, heroes, calls, marks, waves, turn, stage, commandCount,
                 muted] = world;
    [&visit](const auto&... parts) {
        (visitBytes(parts, visit), ...);
    }(tick, random, units, paths, armies, troops, trainings, agents, presences, memory, shared, resources, upgrades,
      vacancies, bookmarks, arrivals, heroes, calls, marks, waves, turn, muted);
}

std::size_t bytesOf(const World& world) {
    // Lists inside lists, and a map's nodes, cost about this much besides what they hold.
    constexpr std::size_t overhead = 32;
    const std::size_t nodes = world.paths.size() + world.troops.size() + world.bookmarks.size() + world.arrivals.size();
    std::size_t bytes = sizeof(World) + nodes * overhead;
    visitMemory(world, [&](std::span<const std::byte> part) { bytes += part.size(); });
    return bytes;
}

} // namespace sandtable::sim
