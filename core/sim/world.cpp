#include "sim/world.h"

#include "base/geometry.h"
#include "base/lists.h"

#include <QCryptographicHash>

namespace sandtable::sim {
namespace {

/// Two infinite floats. Flipping these bits makes the all-zero value mean nowhere.
constexpr std::uint64_t nowhereBits = 0x7f8000007f800000;

int teamOf(const Stage& stage, const Piece& piece) {
    const int team = indexNamed(stage.scenario.teams, piece.team);
    return team < 0 ? stage.teamCount() - 1 : team;
}

void addArmy(const Stage& stage, World& world, Agent& agent) {
    const Piece& piece = stage.piece(agent.piece);
    const int homePiece = piece.home.isEmpty() ? none : indexNamed(stage.scenario.pieces, piece.home);
    const QPointF home = homePiece < 0 ? piece.at : stage.piece(homePiece).at;
    agent.army = countOf(world.armies);
    world.armies.push_back(
        {agent.piece, agent.team, countOf(world.agents), piece.strength, home, home, piece.radius, piece.radius});
    world.troops.emplace_back();
    for (const QString& kind : piece.troops)
        spawnTroop(stage, world, agent.army, indexNamed(stage.kinds, kind), piece.at);
}

void addAgent(const Stage& stage, World& world, int index, int seed) {
    const Piece& piece = stage.piece(index);
    Agent agent{.piece = index,
                .team = teamOf(stage, piece),
                .memory = countOf(world.memory),
                .random = Random::stream(seed, index)};
    if (piece.type == PieceType::Army) {
        addArmy(stage, world, agent);
    } else {
        agent.unit = spawn(stage, world, indexNamed(stage.kinds, piece.kind), agent.team, piece.at);
        Unit& unit = world.units[agent.unit];
        unit.piece = index;
        unit.agent = countOf(world.agents);
        if (piece.type == PieceType::Building) {
            unit.speed = 0;
            unit.position = unit.previous = unit.home = piece.at;
        }
    }
    if (!piece.machine.isEmpty()) {
        agent.machine = static_cast<int>(stage.machineNames.indexOf(piece.machine));
        const engine::Program& program = *stage.programs[agent.machine];
        world.memory.resize(world.memory.size() + program.memorySize + program.inputs.size());
    }
    world.presences[index] = {agent.unit, agent.army, countOf(world.agents)};
    world.agents.push_back(agent);
}

template <class T>
void addBytes(QCryptographicHash& hash, const std::vector<T>& items) {
    hash.addData(QByteArray::number(qulonglong{items.size()}));
    if constexpr (std::is_trivially_destructible_v<T>) {
        hash.addData(QByteArrayView(std::as_bytes(std::span(items))));
    } else {
        for (const T& inner : items)
            addBytes(hash, inner);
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
    world.shared.resize(static_cast<std::size_t>(stage.teamCount()) * stage.sharedCount);
    world.upgrades.resize(stage.teamCount() * stage.kinds.size());
    for (int team = 0; team < stage.teamCount(); ++team)
        for (const QString& resource : stage.resources)
            world.resources.push_back(stage.scenario.teams.value(team).resources.value(resource));
    for (int piece = 0; piece < stage.scenario.pieces.size(); ++piece)
        if (stage.piece(piece).isAgent())
            addAgent(stage, world, piece, seed);

    // Backwards, so that where machines disagree about a shared variable's first value, the first agent's counts.
    for (auto agent = world.agents.rbegin(); agent != world.agents.rend(); ++agent) {
        if (agent->machine == none)
            continue;
        resetAgent(stage, world, *agent);
        const engine::Program& program = *stage.programs[agent->machine];
        for (int index = 0; index < countOf(program.inputs); ++index)
            world.memory[agent->memory + program.memorySize + index] =
                resolve(stage, world, program.inputs[index].initial, program.inputs[index].type);
        for (int index = 0; index < countOf(program.variables); ++index)
            if (const engine::Datum& variable = program.variables[index]; variable.scope != Scope::Agent)
                world.shared[sharedIndex(stage, *agent, index)] =
                    resolve(stage, world, variable.initial, variable.type);
    }
    return world;
}

int spawn(const Stage& stage, World& world, int kind, int team, QPointF position) {
    constexpr Milliseconds corpseTime = 5000;
    int slot = countOf(world.units);
    if (!world.vacancies.empty() &&
        stage.timeAt(world.tick) - world.units[world.vacancies.front()].diedAt >= corpseTime) {
        slot = world.vacancies.front();
        world.vacancies.erase(world.vacancies.begin());
    } else if (slot < limits::units) {
        world.units.emplace_back();
        world.paths.emplace_back();
    } else {
        return none;
    }
    if (!stage.grid.isFree(nav::cellAt(position / stage.cell())))
        if (const std::optional<QPoint> free = stage.grid.freeCellNear(position / stage.cell()))
            position = nav::middleOf(*free) * stage.cell();
    const UnitKind& stats = stage.kinds[kind];
    Unit unit{.generation = world.units[slot].generation + 1, .kind = kind, .team = team};
    unit.position = unit.previous = unit.home = position;
    unit.power = 1 + 0.25 * world.upgrades[team * stage.kinds.size() + kind];
    unit.health = unit.maxHealth = stats.health * (1 + stats.soldiers) * unit.power;
    unit.speed = stats.speed;
    unit.random = {world.random.bits()};
    world.units[slot] = unit;
    return slot;
}

int spawnTroop(const Stage& stage, World& world, int army, int kind, QPointF position) {
    const int unit = spawn(stage, world, kind, world.armies[army].team, position);
    if (unit != none) {
        world.units[unit].army = army;
        world.troops[army].push_back(unit);
    }
    return unit;
}

void resetAgent(const Stage& stage, World& world, Agent& agent) {
    agent.startedAt = stage.timeAt(world.tick);
    agent.thinks = 0;
    agent.stopped = false;
    if (agent.machine == none)
        return;
    const engine::Program& program = *stage.programs[agent.machine];
    const engine::Memory memory = std::span(world.memory).subspan(agent.memory, program.memorySize);
    engine::initialise(program, memory,
                       [&](const engine::Datum& datum) { return resolve(stage, world, datum.initial, datum.type); });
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
    return (perTeam ? agent.team : 0) * stage.sharedCount + stage.sharedSlots[agent.machine][variable];
}

QString hashOf(const World& world) {
    // Naming every member here makes a new one a compile error until it is hashed too.
    const auto& [tick, random, units, paths, armies, troops, trainings, agents, presences, memory, shared, resources,
                 upgrades, vacancies, bookmarks] = world;
    std::vector<std::int64_t> loose{tick, static_cast<std::int64_t>(random.state)};
    for (const auto& [key, waypoint] : bookmarks)
        loose.insert(loose.end(), {key.first, key.second, waypoint});
    QCryptographicHash hash(QCryptographicHash::Sha256);
    [&hash](const auto&... lists) { (addBytes(hash, lists), ...); }(loose, units, paths, armies, troops, trainings,
                                                                    agents, presences, memory, shared, resources,
                                                                    upgrades, vacancies);
    return hash.result().left(8).toHex();
}

} // namespace sandtable::sim
