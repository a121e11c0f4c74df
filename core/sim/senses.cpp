#include "sim/senses.h"

#include "base/lists.h"
#include "base/trigonometry.h"
#include "sim/heroes.h"

namespace sandtable::sim {
namespace {

using engine::Arguments;

double gap(QPointF a, QPointF b) {
    return isSomewhere(a) && isSomewhere(b) ? distance(a, b) : std::numeric_limits<double>::infinity();
}

/// Exactly 100 when it is full and less otherwise, which rounding alone does not promise.
double percentOf(double amount, double most) {
    return amount >= most ? 100 : std::min(100 * amount / most, std::nextafter(100.0, 0.0));
}

double numberOr(Arguments arguments, std::size_t index, double otherwise) {
    return index < arguments.size() ? arguments[index].number() : otherwise;
}

QPointF numberedWaypoint(const Piece& route, double number) {
    const double count = countOf(route.points) + 1;
    const double index = std::floor(number) - 1;
    const double wrapped = index - std::floor(index / count) * count;
    return wrapped >= 0 && wrapped < count ? waypointOf(route, static_cast<int>(wrapped)) : nowhere;
}

bool belongsTo(Word group, Stance stance) {
    switch (stance) {
    case Stance::Ally: return group == Word::Allies;
    case Stance::Neutral: return group == Word::Neutrals;
    case Stance::Enemy: return group == Word::Enemies || group == Word::Hostiles;
    default: return group == Word::Creeps || group == Word::Hostiles;
    }
}

} // namespace

bool reaches(const Setup& setup, const Unit& unit, QPointF position, double range) {
    // Units keep some way apart, so even the shortest weapon reaches the next cell.
    return distance(unit.position, position) <= std::max(range, setup.cell()) * (1 + 1e-9) &&
           setup.grid.canSee(unit.position / setup.cell(), position / setup.cell());
}

int directionAlong(QPointF vector) {
    // Positions in values are floats, whose rounding must not break a tie.
    if (std::abs(vector.x()) > std::abs(vector.y()) * (1 + 1e-4))
        return vector.x() > 0 ? 0 : 2;
    return vector.y() > 0 ? 1 : 3;
}

bool isVacant(const Context& context, QPoint cell) {
    bool vacant = context.setup.grid.isFree(cell);
    context.neighbours.forEachWithin(context.world, context.setup.middleOf(cell), context.setup.cell(), [&](int unit) {
        vacant = vacant && context.setup.cellOf(context.world.units[unit].position) != cell;
    });
    return vacant;
}

std::span<const int> AgentSenses::membersOf(Value group) const {
    return std::span(m_members).subspan(group.bits >> 32, group.index());
}

Value AgentSenses::member(Value group, int index) {
    return index < group.index() ? m_world.valueOf(membersOf(group)[index]) : Value();
}

Value AgentSenses::groupFrom(std::size_t first) const {
    return {std::uint64_t{first} << 32 | (m_members.size() - first)};
}

template <class Keep>
Value AgentSenses::filtered(Value group, const Keep& keep) {
    const std::size_t first = m_members.size();
    for (int index = 0; index < group.index(); ++index)
        if (const int unit = membersOf(group)[index]; keep(m_world.units[unit]))
            m_members.push_back(unit);
    return groupFrom(first);
}

template <class Measure>
Value AgentSenses::least(Value group, const Measure& measure) const {
    const std::span<const int> members = membersOf(group);
    const auto best =
        std::ranges::min_element(members, {}, [&](int unit) { return std::pair(measure(m_world.units[unit]), unit); });
    return best == members.end() ? Value() : m_world.valueOf(*best);
}

std::optional<Value> AgentSenses::input(int index) {
    const engine::Program& program = *m_setup.programs[m_agent->machine];
    if (program.inputs[index].preview != none)
        return std::nullopt;
    return m_world.memory[m_agent->memory + program.memorySize + index];
}

Value AgentSenses::sense(const engine::Instruction& call, Arguments arguments) {
    switch (descriptorOf(call.word).audience) {
    case Audience::Agent: return senseAround(call.word, arguments);
    case Audience::Unit: return senseUnit(call.word, arguments);
    case Audience::Army: return senseArmy(call.word, arguments);
    default: return senseWorld(call.word, arguments);
    }
}

Value AgentSenses::locate(expr::Type type, Value thing) {
    if (type == expr::Base::Army)
        return slotIn(thing) < 0 ? Value() : positionValue(positionOfArmy(m_world, slotIn(thing)));
    const Unit* unit = m_world.find(thing);
    return unit ? positionValue(unit->position) : Value();
}

Value AgentSenses::shared(int variable) {
    return m_world.shared[sharedIndex(m_setup, *m_agent, variable)];
}

QPointF AgentSenses::position() const {
    return m_agent->army == none ? m_world.units[m_agent->unit].position : positionOfArmy(m_world, m_agent->army);
}

bool AgentSenses::canSee(QPointF position) const {
    const Unit& me = m_world.units[m_agent->unit];
    const UnitKind& kind = m_setup.kinds[me.kind];
    const double away = gap(me.position, position);
    return away <= kind.sight &&
           QPointF::dotProduct(me.facing, position - me.position) >= away * (directionAt(kind.cone / 2).x() - 1e-9) &&
           m_setup.grid.canSee(me.position / m_setup.cell(), position / m_setup.cell());
}

bool AgentSenses::exists(int piece) const {
    if (piece == none)
        return false;
    const PieceState& pieceState = m_world.pieceStates[piece];
    if (pieceState.army != none)
        return !m_world.troops[pieceState.army].empty();
    return pieceState.unit == none ? pieceState.taken == 0 : m_world.units[pieceState.unit].isAlive();
}

Value AgentSenses::senseWorld(Word word, Arguments arguments) {
    const auto piece = [&](int index) { return m_setup.pieceNamed(arguments[index]); };
    switch (word) {
    case Word::Place: return positionValue(positionOfPiece(m_setup, m_world, piece(0)));
    case Word::Point: return positionValue({arguments[0].number(), arguments[1].number()});
    case Word::Waypoint:
        return piece(0) == none ? Value()
                                : positionValue(numberedWaypoint(m_setup.piece(piece(0)), arguments[1].number()));
    case Word::Waypoints: return Value::ofNumber(piece(0) == none ? 0 : countOf(m_setup.piece(piece(0)).points) + 1);
    case Word::UnitNamed: return piece(0) == none ? Value() : m_world.valueOf(m_world.pieceStates[piece(0)].unit);
    case Word::ArmyNamed: return piece(0) == none ? Value() : Value::ofIndex(m_world.pieceStates[piece(0)].army + 1);
    case Word::Exists: return Value::ofTruth(exists(piece(0)));
    case Word::IsInZone:
        return Value::ofTruth(piece(1) != none && isInZone(m_setup.piece(piece(1)), positionIn(arguments[0])));
    case Word::PositionOf: return arguments[0];
    case Word::DistanceBetween: return Value::ofNumber(gap(positionIn(arguments[0]), positionIn(arguments[1])));
    case Word::IsAlive: return Value::ofTruth(m_world.findAlive(arguments[0]) != nullptr);
    case Word::LeftOf:
    case Word::RightOf: {
        const int direction = m_setup.directions.indexOf(arguments[0]);
        return direction == none ? Value() : m_setup.directions[(direction + (word == Word::LeftOf ? 3 : 1)) % 4];
    }
    case Word::Round: return Value::ofNumber(m_setup.scenario.turns ? m_world.turn.round + 1 : 0);
    case Word::WaveNumber: return Value::ofNumber(m_world.waves.begun);
    case Word::WaveUnits: return Value::ofNumber(m_world.waves.onTheMap());
    case Word::Kills: return Value::ofNumber(m_world.waves.kills);
    case Word::Leaks: return Value::ofNumber(m_world.waves.leaks);
    default: return senseGroup(word, arguments);
    }
}

Value AgentSenses::senseGroup(Word word, Arguments arguments) {
    const auto total = [&](auto Unit::* member) {
        double sum = 0;
        for (const int unit : membersOf(arguments[0]))
            sum += m_world.units[unit].*member;
        return Value::ofNumber(sum);
    };
    switch (word) {
    case Word::Count: return Value::ofNumber(arguments[0].index());
    case Word::NearestTo:
        return least(arguments[0], [&](const Unit& unit) { return gap(unit.position, positionIn(arguments[1])); });
    case Word::Heroes: return filtered(arguments[0], [&](const Unit& unit) { return m_setup.kinds[unit.kind].hero; });
    case Word::OfKind:
        return filtered(arguments[0], [&](const Unit& unit) { return m_setup.kindNames[unit.kind] == arguments[1]; });
    case Word::Below:
        return filtered(arguments[0], [&](const Unit& unit) {
            return percentOf(unit.health, unit.maxHealth) < arguments[1].number();
        });
    case Word::AboveLevel:
        return filtered(arguments[0], [&](const Unit& unit) { return unit.level > arguments[1].number(); });
    case Word::TotalLevel: return total(&Unit::level);
    case Word::TotalHealth: return total(&Unit::health);
    case Word::TotalMana: return total(&Unit::mana);
    case Word::Within:
        return filtered(arguments[0], [&](const Unit& unit) {
            return gap(unit.position, positionIn(arguments[1])) <= arguments[2].number();
        });
    case Word::Weakest: return least(arguments[0], [](const Unit& unit) { return unit.health; });
    default: return {};
    }
}

const Signal* AgentSenses::strongestSignal(Value name) const {
    const Signal* strongest = nullptr;
    for (const Signal& call : m_world.sentSignals) {
        const Agent& sender = m_world.agents[call.agent];
        if (call.name == name.index() && &sender != m_agent &&
            m_setup.stance(m_agent->team, sender.team) == Stance::Ally &&
            (!strongest || call.priority > strongest->priority))
            strongest = &call;
    }
    return strongest;
}

Value AgentSenses::senseAround(Word word, Arguments arguments) {
    const Army* army = m_agent->army == none ? nullptr : &m_world.armies[m_agent->army];
    const QPointF here = position();
    switch (word) {
    case Word::Position: return positionValue(here);
    case Word::Home: return positionValue(army ? army->home : m_world.units[m_agent->unit].home);
    case Word::DistanceTo: return Value::ofNumber(gap(here, positionIn(arguments[0])));
    case Word::Nearest: return least(arguments[0], [&](const Unit& unit) { return distance(unit.position, here); });
    case Word::SignalStrength:
    case Word::SignalSender: {
        const Signal* call = strongestSignal(arguments[0]);
        if (!call)
            return {};
        return word == Word::SignalStrength ? Value::ofNumber(call->priority)
                                            : m_world.valueOf(m_world.agents[call->agent].unit);
    }
    case Word::Resource: {
        const int resource = m_setup.resourceNames.indexOf(arguments[0]);
        return Value::ofNumber(
            resource == none ? 0 : m_world.resources[m_agent->team * m_setup.resources.size() + resource]);
    }
    default: break;
    }
    const double radius =
        numberOr(arguments, 0, army ? army->range : m_setup.kinds[m_world.units[m_agent->unit].kind].sight);
    const std::size_t first = m_members.size();
    // Most of a crowd's neighbours are of its own team, so that is settled once.
    const int team = m_agent->team;
    const bool takesOwn = belongsTo(word, m_setup.stance(team, team));
    const auto belongs = [&](const Neighbours::Entry& other) {
        return other.team == team ? takesOwn : belongsTo(word, m_setup.stance(team, other.team));
    };
    m_context.neighbours.forEachEntryWithin(here, radius, belongs, [&](const Neighbours::Entry& other) {
        if (other.unit != m_agent->unit && (!army || m_world.units[other.unit].army != m_agent->army))
            m_members.push_back(other.unit);
    });
    return groupFrom(first);
}

Value AgentSenses::senseUnit(Word word, Arguments arguments) {
    const Unit& me = m_world.units[m_agent->unit];
    const auto subject = [&] { return arguments.empty() ? &me : m_world.find(arguments[0]); };
    const auto ofSubject = [&](const auto& measure) {
        const Unit* unit = subject();
        return Value::ofNumber(unit ? measure(*unit) : 0);
    };
    switch (word) {
    case Word::Me: return m_world.valueOf(m_agent->unit);
    case Word::Health: return ofSubject([](const Unit& unit) { return unit.health; });
    case Word::MaxHealth: return ofSubject([](const Unit& unit) { return unit.maxHealth; });
    case Word::HealthPercent: return ofSubject([](const Unit& unit) { return percentOf(unit.health, unit.maxHealth); });
    case Word::CanSee: return Value::ofTruth(canSee(positionIn(arguments[0])));
    case Word::Visible: return filtered(arguments[0], [&](const Unit& unit) { return canSee(unit.position); });
    case Word::CanReach:
        return Value::ofTruth(m_setup.grid.connects(nav::cellAt(me.position / m_setup.cell()),
                                                    nav::cellAt(positionIn(arguments[0]) / m_setup.cell())));
    case Word::InRange: {
        const Unit* target = m_world.findAlive(arguments[0]);
        return Value::ofTruth(target && isInRange(m_setup, me, *target));
    }
    case Word::Target: return me.order.target;
    case Word::Attacker: return me.attacker;
    case Word::IsMoving: return Value::ofTruth(!m_world.paths[m_agent->unit].empty());
    case Word::IsBlocked: return Value::ofTruth(me.blocked);
    case Word::HasOrder: return Value::ofTruth(me.order.task != Task::Idle);
    case Word::Goal: return positionValue(positionOfPiece(m_setup, m_world, me.exit));
    case Word::Level: return ofSubject([](const Unit& unit) { return unit.level; });
    case Word::Mana: return ofSubject([](const Unit& unit) { return unit.mana; });
    case Word::ManaPercent:
        return ofSubject([](const Unit& unit) { return unit.maxMana > 0 ? percentOf(unit.mana, unit.maxMana) : 0; });
    case Word::IsHero: return Value::ofTruth(subject() && m_setup.kinds[subject()->kind].hero);
    case Word::IsStunned: return Value::ofTruth(subject() && m_context.isStunned(*subject()));
    default: return word < Word::Level ? senseGrid(word, arguments) : senseHero(word, arguments);
    }
}

Value AgentSenses::senseGrid(Word word, Arguments arguments) const {
    const Unit& me = m_world.units[m_agent->unit];
    const auto ahead = [&] {
        const int direction = arguments.empty() ? none : m_setup.directions.indexOf(arguments[0]);
        return m_setup.cellOf(me.position) + (direction == none ? QPoint() : nav::steps[direction]);
    };
    switch (word) {
    case Word::Facing: return m_setup.directions[directionAlong(me.facing)];
    case Word::DirectionTo:
        return arguments[0] == Value() ? Value()
                                       : m_setup.directions[directionAlong(positionIn(arguments[0]) - me.position)];
    case Word::IsFree: return Value::ofTruth(isVacant(m_context, ahead()));
    case Word::TerrainAt:
        return m_setup.grid.contains(ahead()) ? m_setup.terrainNames[m_setup.terrain[m_setup.grid.indexOf(ahead())]]
                                              : Value();
    case Word::MovesLeft: return Value::ofNumber(m_world.turn.agent == me.agent ? m_world.turn.points : 0);
    default: return {};
    }
}

Value AgentSenses::senseHero(Word word, Arguments arguments) const {
    const Unit& me = m_world.units[m_agent->unit];
    const Value name = arguments.empty() ? Value() : arguments[0];
    switch (word) {
    case Word::CanLearn: return Value::ofTruth(canLearn(m_context, me));
    case Word::SkillLevel: return Value::ofNumber(rankOf(m_context, me, m_setup.skillNames.indexOf(name)));
    case Word::CanCast: return Value::ofTruth(canCast(m_context, me, m_setup.skillNames.indexOf(name)));
    case Word::ReadySkill:
        for (const int skill : m_setup.skillsOfKind[me.kind])
            if (m_setup.effects[static_cast<int>(m_setup.skills[skill].effect)] == name &&
                canCast(m_context, me, skill))
                return m_setup.skillNames[skill];
        return {};
    case Word::NearestItem:
        return positionValue(
            positionOfPiece(m_setup, m_world, nearestItem(m_context, me.position, m_setup.kinds[me.kind].sight, name)));
    case Word::HasItem: return Value::ofTruth(pocketWith(m_context, me, name) != none);
    case Word::HasRoom: return Value::ofTruth(hasRoom(m_context, me));
    default: return {};
    }
}

Value AgentSenses::senseArmy(Word word, Arguments arguments) const {
    const Army& army = m_world.armies[m_agent->army];
    const std::vector<int>& troops = m_world.troops[m_agent->army];
    const int leaders = countOf(troops);
    const auto enemyAround = [&](QPointF centre, double radius) {
        return m_context.neighbours.nearestEnemy(m_setup, m_world, army.team, centre, radius, centre);
    };
    switch (word) {
    case Word::Leaders: return Value::ofNumber(leaders);
    case Word::Strength: return Value::ofNumber(army.strength);
    case Word::HasFullStrength: return Value::ofTruth(leaders >= army.strength);
    case Word::IsWeak: return Value::ofTruth(leaders < army.strength);
    case Word::IsVeryWeak: return Value::ofTruth(3 * leaders < army.strength);
    case Word::IsDead: return Value::ofTruth(leaders == 0);
    case Word::ClosestEnemy: return m_world.valueOf(enemyAround(army.home, numberOr(arguments, 0, army.range)));
    case Word::Anchor: return positionValue(army.anchor);
    case Word::Radius: return Value::ofNumber(army.radius);
    case Word::Range: return Value::ofNumber(army.range);
    case Word::IsRefreshing: return Value::ofTruth(indexWhere(m_world.trainings, &Training::army, m_agent->army) >= 0);
    case Word::EnemiesInArea:
        return Value::ofTruth(enemyAround(positionIn(arguments[0]), arguments[1].number()) != none);
    case Word::IsNear:
        return Value::ofTruth(std::ranges::any_of(troops, [&](int unit) {
            return gap(m_world.units[unit].position, positionIn(arguments[0])) < numberOr(arguments, 1, army.range);
        }));
    default: return {};
    }
}

} // namespace sandtable::sim
