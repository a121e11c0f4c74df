#include "vocabulary/vocabulary.h"

namespace sandtable {
namespace {

using expr::Base;
using expr::Parameter;
using expr::Refers;
using enum Word;

/// Stands for the name of a piece on the map.
Parameter piece(const char* name) {
    return {.name = name, .type = Base::Text, .refers = Refers::Piece};
}

/// A position, or a unit or army for where it is.
Parameter spot(const char* name) {
    return {.name = name, .type = Base::Position, .alsoAccepts = {Base::Unit, Base::Army}};
}

Parameter amount(const char* name) {
    return {name, Base::Number};
}

/// One of a set of names. checkScenario() knows the sets by the parameter's name, and reports any other text.
Parameter choice(const char* name) {
    return {name, Base::Text};
}

Parameter optional(Parameter parameter) {
    parameter.optional = true;
    return parameter;
}

struct Section {
    std::vector<Descriptor>& words;
    Audience audience;

    void operator()(Word word, const char* name, Base type, std::vector<Parameter> parameters, const char* help) const {
        words.push_back({word, audience, name, type, std::move(parameters), help});
    }
};

// One entry to a line or two reads better than the formatter's layout.
// clang-format off
void addLanguage(const Section& add) {
    add(InState, "inState", Base::Bool, {{"state", Base::Text, false, Refers::State}},
        QT_TR_NOOP("Whether the named state is active."));
    add(TimeInState, "timeInState", Base::Number, {},
        QT_TR_NOOP("Seconds since the state that holds this expression was entered; 0 while it is inactive."));
    add(Time, "time", Base::Number, {}, QT_TR_NOOP("Seconds on the machine's clock."));
    add(Min, "min", Base::Number, {amount("a"), amount("b")}, QT_TR_NOOP("The smaller number."));
    add(Max, "max", Base::Number, {amount("a"), amount("b")}, QT_TR_NOOP("The larger number."));
    add(Abs, "abs", Base::Number, {amount("number")}, QT_TR_NOOP("The number without its sign."));
    add(Clamp, "clamp", Base::Number, {amount("number"), amount("low"), amount("high")},
        QT_TR_NOOP("The number, kept between low and high."));
    add(Floor, "floor", Base::Number, {amount("number")}, QT_TR_NOOP("The number, rounded down."));
    add(Choose, "choose", Base::Unknown, {{"condition", Base::Bool}, {"a"}, {"b"}},
        QT_TR_NOOP("a if the condition holds, otherwise b. Only the chosen one is worked out."));
    add(Random, "random", Base::Number, {amount("low"), amount("high")},
        QT_TR_NOOP("A real number from low up to, but not including, high."));
    add(Chance, "chance", Base::Bool, {amount("probability")},
        QT_TR_NOOP("True with this probability, from 0 to 1, drawn afresh in each think."));
    add(Send, "send", Base::Nothing, {{"event", Base::Text, false, Refers::Event}},
        QT_TR_NOOP("Sends this machine an event, followed by its values if it has any. It arrives in the next think."));
}

void addWorld(const Section& add) {
    add(Place, "place", Base::Position, {piece("name")}, QT_TR_NOOP("Where the named thing on the map is."));
    add(Point, "point", Base::Position, {amount("x"), amount("y")}, QT_TR_NOOP("A position, in world units."));
    add(Waypoint, "waypoint", Base::Position, {piece("route"), amount("number")},
        QT_TR_NOOP("A point of a route, counted from 1 and going round again after the last."));
    add(Waypoints, "waypoints", Base::Number, {piece("route")}, QT_TR_NOOP("How many points a route has."));
    add(UnitNamed, "unit", Base::Unit, {piece("name")}, QT_TR_NOOP("The named unit or building."));
    add(ArmyNamed, "army", Base::Army, {piece("name")}, QT_TR_NOOP("The named army."));
    add(Exists, "exists", Base::Bool, {piece("name")},
        QT_TR_NOOP("Whether the named thing is still there: not dead, destroyed or taken."));
    add(IsInZone, "isInZone", Base::Bool, {spot("position"), piece("zone")},
        QT_TR_NOOP("Whether a position lies in the named zone."));
    add(PositionOf, "positionOf", Base::Position, {spot("thing")},
        QT_TR_NOOP("Where a unit or army is now, to keep in a variable or send with an event."));
    add(DistanceBetween, "distanceBetween", Base::Number, {spot("a"), spot("b")},
        QT_TR_NOOP("The straight-line distance; infinite if either is missing."));
    add(IsAlive, "isAlive", Base::Bool, {{"unit", Base::Unit}}, QT_TR_NOOP("False for a dead or missing unit."));
    add(Count, "count", Base::Number, {{"group", Base::Group}}, QT_TR_NOOP("How many units a group has."));
    add(Within, "within", Base::Group, {{"group", Base::Group}, spot("position"), amount("radius")},
        QT_TR_NOOP("The members that are this close to a position."));
    add(Weakest, "weakest", Base::Unit, {{"group", Base::Group}}, QT_TR_NOOP("The member with the least health."));
    const Parameter group{"group", Base::Group};
    add(NearestTo, "nearestTo", Base::Unit, {group, spot("position")}, QT_TR_NOOP("The member closest to a position."));
    add(Heroes, "heroes", Base::Group, {group}, QT_TR_NOOP("The members that are heroes."));
    add(OfKind, "ofKind", Base::Group, {group, {"kind", expr::Type(Base::Enum, kindEnum)}},
        QT_TR_NOOP("The members of one kind."));
    add(Below, "below", Base::Group, {group, amount("percent")},
        QT_TR_NOOP("The members with less than this share of their health, from 0 to 100."));
    add(AboveLevel, "aboveLevel", Base::Group, {group, amount("level")}, QT_TR_NOOP("The members of a higher level."));
    add(TotalLevel, "totalLevel", Base::Number, {group}, QT_TR_NOOP("The sum of the members' levels."));
    add(TotalHealth, "totalHealth", Base::Number, {group}, QT_TR_NOOP("The sum of the members' health."));
    add(TotalMana, "totalMana", Base::Number, {group}, QT_TR_NOOP("The sum of the members' mana."));
    add(LeftOf, "leftOf", Base::Text, {choice("direction")},
        QT_TR_NOOP("A quarter turn to the left. Directions are \"north\", \"east\", \"south\" and \"west\"."));
    add(RightOf, "rightOf", Base::Text, {choice("direction")}, QT_TR_NOOP("A quarter turn to the right."));
    add(Round, "round", Base::Number, {}, QT_TR_NOOP("In turn mode, the round, counted from 1. Otherwise 0."));
    add(WaveNumber, "wave", Base::Number, {}, QT_TR_NOOP("How many waves have begun. It keeps counting when they loop."));
    add(WaveUnits, "waveUnits", Base::Number, {}, QT_TR_NOOP("How many units of waves are on the map."));
    add(Kills, "kills", Base::Number, {}, QT_TR_NOOP("How many units of waves have been killed."));
    add(Leaks, "leaks", Base::Number, {}, QT_TR_NOOP("How many units of waves have reached their goal."));
    add(Message, "message", Base::Nothing, {{"text", Base::Text}},
        QT_TR_NOOP("Shows a message to the player: on the map and in the log."));
    add(Tell, "tell", Base::Nothing,
        {{.name = "who", .type = Base::Unit, .alsoAccepts = {Base::Group, Base::Army}},
         {"event", Base::Text, false, Refers::Event}},
        QT_TR_NOOP("Sends an event, followed by its values, to a unit, a group or an army."));
    add(StartNextWave, "startNextWave", Base::Nothing, {},
        QT_TR_NOOP("The next wave skips its delay. One that is still appearing finishes first."));
}

void addAgent(const Section& add) {
    add(Position, "position", Base::Position, {}, QT_TR_NOOP("Where this unit is, or the middle of this army's troops."));
    add(Home, "home", Base::Position, {}, QT_TR_NOOP("Where it started, until setHome moves that."));
    add(DistanceTo, "distanceTo", Base::Number, {spot("position")},
        QT_TR_NOOP("The straight-line distance; infinite to a missing unit."));
    add(Enemies, "enemies", Base::Group, {optional(amount("radius"))},
        QT_TR_NOOP("Living units of enemy teams within the radius, or else within sight range, whatever walls lie between."));
    add(Allies, "allies", Base::Group, {optional(amount("radius"))},
        QT_TR_NOOP("Other living units of this team and its allies within the radius, or else within sight range."));
    add(Creeps, "creeps", Base::Group, {optional(amount("radius"))}, QT_TR_NOOP("Living neutral-hostile units within the radius, or else within sight range."));
    add(Hostiles, "hostiles", Base::Group, {optional(amount("radius"))}, QT_TR_NOOP("Enemies and creeps together."));
    add(Neutrals, "neutrals", Base::Group, {optional(amount("radius"))}, QT_TR_NOOP("Living neutral units within the radius, or else within sight range."));
    add(Nearest, "nearest", Base::Unit, {{"group", Base::Group}},
        QT_TR_NOOP("The closest member; a missing unit if the group is empty."));
    add(Resource, "resource", Base::Number, {{"name", Base::Text}}, QT_TR_NOOP("How much of a resource the team has."));
    add(SignalStrength, "signalStrength", Base::Number, {{"name", Base::Text}},
        QT_TR_NOOP("The priority of the strongest call of this name from an ally; 0 if there is none."));
    add(SignalSender, "signalSender", Base::Unit, {{"name", Base::Text}}, QT_TR_NOOP("The ally who made that call."));
    add(SetHome, "setHome", Base::Nothing, {spot("position")}, QT_TR_NOOP("Moves home, and nothing else."));
    add(Signal, "signal", Base::Nothing, {{"name", Base::Text}, amount("priority")},
        QT_TR_NOOP("Calls to all allies. The call lasts until this machine's next think."));
    add(MakeNoise, "makeNoise", Base::Nothing, {amount("radius")},
        QT_TR_NOOP("Sends the event \"noise\", with this position, to the others within the radius."));
}

void addUnit(const Section& add) {
    const Parameter unit{"unit", Base::Unit};
    add(Me, "me", Base::Unit, {}, QT_TR_NOOP("This unit."));
    add(Health, "health", Base::Number, {optional(unit)}, QT_TR_NOOP("This unit's health, or another's."));
    add(MaxHealth, "maxHealth", Base::Number, {optional(unit)}, QT_TR_NOOP("Health when unhurt."));
    add(HealthPercent, "healthPercent", Base::Number, {optional(unit)}, QT_TR_NOOP("Health from 0 to 100."));
    add(CanSee, "canSee", Base::Bool, {spot("position")},
        QT_TR_NOOP("Whether it is within sight range and the view cone, with no wall between."));
    add(Visible, "visible", Base::Group, {{"group", Base::Group}}, QT_TR_NOOP("The members that this unit can see."));
    add(CanReach, "canReach", Base::Bool, {spot("position")}, QT_TR_NOOP("Whether a path leads there."));
    add(InRange, "inRange", Base::Bool, {unit}, QT_TR_NOOP("Whether this unit could hit it from here."));
    add(Target, "target", Base::Unit, {}, QT_TR_NOOP("The unit that this one has been ordered to attack."));
    add(Attacker, "attacker", Base::Unit, {}, QT_TR_NOOP("The unit that last hit this one."));
    add(IsMoving, "isMoving", Base::Bool, {}, QT_TR_NOOP("Whether it is on its way somewhere."));
    add(IsBlocked, "isBlocked", Base::Bool, {}, QT_TR_NOOP("Whether no path leads to where it was last sent."));
    add(MoveTo, "moveTo", Base::Nothing, {spot("position")}, QT_TR_NOOP("Walks there by the quickest path, and stops."));
    add(Patrol, "patrol", Base::Nothing, {piece("route")},
        QT_TR_NOOP("Walks a route round and round, resuming where it left off."));
    add(Attack, "attack", Base::Nothing, {unit}, QT_TR_NOOP("Pursues a unit and hits it until it is dead."));
    add(FleeFrom, "fleeFrom", Base::Nothing, {spot("position")}, QT_TR_NOOP("Keeps running away from there."));
    add(Wander, "wander", Base::Nothing, {amount("radius")}, QT_TR_NOOP("Strolls about within this distance of home."));
    add(Stop, "stop", Base::Nothing, {}, QT_TR_NOOP("Drops its order and stands still."));
    add(Heal, "heal", Base::Nothing, {amount("amount")}, QT_TR_NOOP("Regains health; a negative amount hurts."));
    add(Take, "take", Base::Nothing, {piece("item")}, QT_TR_NOOP("Walks to the named item and takes it off the map."));
    add(HasOrder, "hasOrder", Base::Bool, {}, QT_TR_NOOP("Whether it is still carrying out its last order."));
    add(Goal, "goal", Base::Position, {}, QT_TR_NOOP("Where its wave has sent it."));
    add(FlowTo, "flowTo", Base::Nothing, {spot("position")},
        QT_TR_NOOP("Like moveTo, for a crowd with one fixed goal: all share one search, a flow field."));
    add(LookAt, "lookAt", Base::Nothing, {spot("position")}, QT_TR_NOOP("Turns towards a position."));
}

void addGrid(const Section& add) {
    const Parameter direction = choice("direction");
    add(Facing, "facing", Base::Text, {}, QT_TR_NOOP("The direction that it faces."));
    add(DirectionTo, "directionTo", Base::Text, {spot("position")},
        QT_TR_NOOP("The direction along the longer axis; a tie goes north or south."));
    add(IsFree, "isFree", Base::Bool, {direction}, QT_TR_NOOP("Whether the next cell that way holds no wall and no unit."));
    add(TerrainAt, "terrainAt", Base::Text, {optional(direction)},
        QT_TR_NOOP("The name of the terrain in the next cell that way, or else underfoot."));
    add(MovesLeft, "movesLeft", Base::Number, {}, QT_TR_NOOP("Its movement points; 0 outside its turn."));
    add(Face, "face", Base::Nothing, {direction}, QT_TR_NOOP("Turns that way, which costs nothing."));
    add(Step, "step", Base::Nothing, {direction},
        QT_TR_NOOP("Turns that way and, if the cell is free, steps there. In turn mode a step costs a point."));
    add(EndTurn, "endTurn", Base::Nothing, {}, QT_TR_NOOP("Ends its turn. So does a hit, an aimed cast or the last point."));
}

void addHero(const Section& add) {
    const Parameter unit = optional({"unit", Base::Unit});
    const Parameter target{.name = "target", .type = Base::Unit, .optional = true, .alsoAccepts = {Base::Position}};
    add(Level, "level", Base::Number, {unit}, QT_TR_NOOP("This unit's level, or another's."));
    add(Mana, "mana", Base::Number, {unit}, QT_TR_NOOP("This unit's mana, or another's."));
    add(ManaPercent, "manaPercent", Base::Number, {unit}, QT_TR_NOOP("Mana from 0 to 100."));
    add(IsHero, "isHero", Base::Bool, {unit}, QT_TR_NOOP("Whether its kind is a hero."));
    add(IsStunned, "isStunned", Base::Bool, {unit}, QT_TR_NOOP("A stunned unit neither moves, hits nor casts."));
    add(CanLearn, "canLearn", Base::Bool, {}, QT_TR_NOOP("Whether this hero has a skill point. It gets one for each level."));
    add(SkillLevel, "skillLevel", Base::Number, {choice("skill")}, QT_TR_NOOP("How often it has learned a skill."));
    add(CanCast, "canCast", Base::Bool, {choice("skill")},
        QT_TR_NOOP("Whether it has learned the skill, has the mana, and the cooldown is over."));
    add(ReadySkill, "readySkill", Base::Text, {choice("effect")},
        QT_TR_NOOP("Its first skill that it can cast with the effect \"damage\", \"heal\" or \"stun\"; otherwise \"\"."));
    add(NearestItem, "nearestItem", Base::Position, {optional(choice("category"))},
        QT_TR_NOOP("Where the closest item within sight range lies: any, or a \"weapon\", \"armour\", \"health\" or \"mana\"."));
    add(HasItem, "hasItem", Base::Bool, {choice("category")}, QT_TR_NOOP("Whether it carries an item of this category."));
    add(HasRoom, "hasRoom", Base::Bool, {}, QT_TR_NOOP("Whether it can carry another item. A hero carries six."));
    add(Learn, "learn", Base::Nothing, {optional(choice("skill"))},
        QT_TR_NOOP("Spends a skill point on this skill, or else on the next in its kind's order."));
    add(Cast, "cast", Base::Nothing, {choice("skill"), target},
        QT_TR_NOOP("Walks into range and casts at a unit or position, as the skill's target type asks."));
    add(PickUp, "pickUp", Base::Nothing, {spot("position")}, QT_TR_NOOP("Walks to the item that lies there, and takes it."));
    add(UseItem, "useItem", Base::Nothing, {choice("category"), target},
        QT_TR_NOOP("Drinks a health or mana item, or casts the skill of an item of this category."));
}

void addArmy(const Section& add) {
    const Parameter kind{"kind", expr::Type(Base::Enum, kindEnum)};
    add(Leaders, "leaders", Base::Number, {}, QT_TR_NOOP("How many troops the army has. Soldiers do not count."));
    add(Strength, "strength", Base::Number, {}, QT_TR_NOOP("How many leaders it is meant to have."));
    add(HasFullStrength, "hasFullStrength", Base::Bool, {}, QT_TR_NOOP("At least as many leaders as its strength."));
    add(IsWeak, "isWeak", Base::Bool, {}, QT_TR_NOOP("Fewer leaders than its strength."));
    add(IsVeryWeak, "isVeryWeak", Base::Bool, {}, QT_TR_NOOP("Fewer leaders than a third of its strength."));
    add(IsDead, "isDead", Base::Bool, {}, QT_TR_NOOP("No leaders, as also before it has been filled."));
    add(ClosestEnemy, "closestEnemy", Base::Unit, {optional(amount("radius"))},
        QT_TR_NOOP("The enemy nearest to home, within the radius or else the army's range."));
    add(Anchor, "anchor", Base::Position, {}, QT_TR_NOOP("Where the troops gather."));
    add(Radius, "radius", Base::Number, {}, QT_TR_NOOP("How far from the anchor the troops fight."));
    add(Range, "range", Base::Number, {}, QT_TR_NOOP("How far from home it defends; most orders reset the radius to this."));
    add(IsRefreshing, "isRefreshing", Base::Bool, {}, QT_TR_NOOP("Whether a troop is in training for it."));
    add(EnemiesInArea, "enemiesInArea", Base::Bool, {spot("position"), amount("radius")},
        QT_TR_NOOP("Whether a hostile unit or building is this close to a position."));
    add(IsNear, "isNear", Base::Bool, {spot("position"), optional(amount("distance"))},
        QT_TR_NOOP("Whether any leader is closer than the distance, or else the army's range."));
    add(Advance, "advance", Base::Nothing, {},
        QT_TR_NOOP("The radius becomes the distance from the anchor to the nearest enemy. The army marches together."));
    add(Defend, "defend", Base::Nothing, {},
        QT_TR_NOOP("The anchor goes to the nearest enemy within range of home, and back once there is none."));
    add(FrontalAttack, "frontalAttack", Base::Nothing, {},
        QT_TR_NOOP("The anchor goes to the nearest enemy anywhere. Each troop runs at its own speed."));
    add(Retreat, "retreat", Base::Nothing, {optional(amount("radius"))},
        QT_TR_NOOP("The anchor goes home, with this radius or else the range."));
    add(Redeploy, "redeploy", Base::Nothing, {spot("position"), optional(amount("radius"))},
        QT_TR_NOOP("The anchor goes there, with this radius or else the range. Home stays."));
    add(Synchronize, "synchronize", Base::Nothing, {{"other", Base::Army}},
        QT_TR_NOOP("The other army's anchor and radius become this army's position and range, once."));
    add(SetRange, "setRange", Base::Nothing, {amount("range")}, QT_TR_NOOP("Changes the range, and nothing else."));
    add(SetRadius, "setRadius", Base::Nothing, {amount("radius")}, QT_TR_NOOP("Changes the radius, and nothing else."));
    add(SetStrength, "setStrength", Base::Nothing, {amount("leaders")}, QT_TR_NOOP("Changes the strength, and nothing else."));
    add(Enlarge, "enlarge", Base::Nothing, {kind, optional(spot("position"))},
        QT_TR_NOOP("A troop appears there or at home, free, whatever the strength."));
    add(BuyTroop, "buyTroop", Base::Nothing, {kind},
        QT_TR_NOOP("While below strength, trains a troop if the team has an idle training building and the resources."));
    add(Upgrade, "upgrade", Base::Nothing, {kind, amount("levels")},
        QT_TR_NOOP("Raises the tier at which the team trains this kind."));
}
// clang-format on

} // namespace

const std::vector<Descriptor>& vocabulary() {
    static const std::vector<Descriptor> words = [] {
        std::vector<Descriptor> all;
        addLanguage({all, Audience::Language});
        addWorld({all, Audience::World});
        addAgent({all, Audience::Agent});
        addUnit({all, Audience::Unit});
        addGrid({all, Audience::Unit});
        addHero({all, Audience::Unit});
        addArmy({all, Audience::Army});
        return all;
    }();
    return words;
}

} // namespace sandtable
