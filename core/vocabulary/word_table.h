#pragma once

#include "vocabulary/vocabulary.h"

#include <span>

/// What vocabulary() is made from. It is constant, so that the compiler can demand an implementation of each word.
namespace sandtable::word_table {

using expr::Base;
using expr::Refers;
using enum Word;

/// As expr::Parameter. The only enum is that of kinds.
struct Parameter {
    const char* name = nullptr;
    Base type = Base::Unknown;
    bool optional = false;
    Refers refers = Refers::Nothing;
    Base alsoAccepts[2] = {};
};

struct Result {
    Base type;
    AnswerKind answer;
    OverGroup overGroup = OverGroup::None;
    std::optional<Word> ofMembers;
};

struct Row {
    Word word;
    const char* name;
    Result result;
    Parameter parameters[4];
    const char* help;
};

/// Stands for the name of a piece on the map.
constexpr Parameter piece(const char* name) {
    return {.name = name, .type = Base::Text, .refers = Refers::Piece};
}

/// A position, or a unit or army for where it is.
constexpr Parameter spot(const char* name) {
    return {.name = name, .type = Base::Position, .alsoAccepts = {Base::Unit, Base::Army}};
}

constexpr Parameter amount(const char* name) {
    return {name, Base::Number};
}

/// One of a set of names. checkScenario() knows the sets by the parameter's name, and reports any other text.
constexpr Parameter choice(const char* name) {
    return {name, Base::Text};
}

constexpr Parameter optional(Parameter parameter) {
    parameter.optional = true;
    return parameter;
}

inline constexpr Parameter unit{"unit", Base::Unit};
inline constexpr Parameter group{"group", Base::Group};
inline constexpr Parameter kind{"kind", Base::Enum};
inline constexpr Parameter target{
    .name = "target", .type = Base::Unit, .optional = true, .alsoAccepts = {Base::Position}};

constexpr Result any(Base type) {
    return {type, AnswerKind::Any};
}

constexpr Result sumOf(Word ofMembers, AnswerKind answer) {
    return {Base::Number, answer, OverGroup::Sum, ofMembers};
}

constexpr Result leastIn(Word ofMembers) {
    return {Base::Unit, AnswerKind::Any, OverGroup::Least, ofMembers};
}

constexpr Result keeping(OverGroup test, std::optional<Word> ofMembers) {
    return {Base::Group, AnswerKind::Any, test, ofMembers};
}

inline constexpr Result action = any(Base::Nothing);
inline constexpr Result wholeNumber{Base::Number, AnswerKind::Count};
inline constexpr Result finiteAmount{Base::Number, AnswerKind::Amount};
inline constexpr Result anyDistance{Base::Number, AnswerKind::Distance};
inline constexpr Result circle{Base::Group, AnswerKind::Circle};
inline constexpr Result groupSize{Base::Number, AnswerKind::Count, OverGroup::Size};

// One entry to a line or two reads better than the formatter's layout.
// clang-format off
inline constexpr Row languageRows[] = {
    {InState, "inState", any(Base::Bool), {{"state", Base::Text, false, Refers::State}},
        QT_TR_NOOP("Whether the named state is active.")},
    {TimeInState, "timeInState", any(Base::Number), {},
        QT_TR_NOOP("Seconds since the state that holds this expression was entered; 0 while it is inactive.")},
    {Time, "time", any(Base::Number), {}, QT_TR_NOOP("Seconds on the machine's clock.")},
    {Min, "min", any(Base::Number), {amount("a"), amount("b")}, QT_TR_NOOP("The smaller number.")},
    {Max, "max", any(Base::Number), {amount("a"), amount("b")}, QT_TR_NOOP("The larger number.")},
    {Abs, "abs", any(Base::Number), {amount("number")}, QT_TR_NOOP("The number without its sign.")},
    {Clamp, "clamp", any(Base::Number), {amount("number"), amount("low"), amount("high")},
        QT_TR_NOOP("The number, kept between low and high.")},
    {Floor, "floor", any(Base::Number), {amount("number")}, QT_TR_NOOP("The number, rounded down.")},
    {Choose, "choose", any(Base::Unknown), {{"condition", Base::Bool}, {"a"}, {"b"}},
        QT_TR_NOOP("a if the condition holds, otherwise b. Only the chosen one is worked out.")},
    {Random, "random", any(Base::Number), {amount("low"), amount("high")},
        QT_TR_NOOP("A real number from low up to, but not including, high.")},
    {Chance, "chance", any(Base::Bool), {amount("probability")},
        QT_TR_NOOP("True with this probability, from 0 to 1, drawn afresh in each think.")},
    {Send, "send", action, {{"event", Base::Text, false, Refers::Event}},
        QT_TR_NOOP("Sends this machine an event, followed by its values if it has any. It arrives in the next think.")},
    {Succeeded, "succeeded", any(Base::Bool), {},
        QT_TR_NOOP("In the condition of a state's own transition: whether that state has succeeded.")},
    {Failed, "failed", any(Base::Bool), {},
        QT_TR_NOOP("In the condition of a state's own transition: whether that state has failed.")},
    {Dt, "dt", any(Base::Number), {}, QT_TR_NOOP("Seconds since the previous think; 0 at the start and in the first.")},
    {Sqrt, "sqrt", any(Base::Number), {amount("number")}, QT_TR_NOOP("The square root; 0 below 0.")},
    {Nobody, "nobody", any(Base::Unit), {}, QT_TR_NOOP("The missing unit.")},
    {Nowhere, "nowhere", any(Base::Position), {}, QT_TR_NOOP("The missing position. Any position can be compared with it.")},
    {XOf, "xOf", any(Base::Number), {spot("position")}, QT_TR_NOOP("A position's x; 0 for a missing one.")},
    {YOf, "yOf", any(Base::Number), {spot("position")}, QT_TR_NOOP("A position's y; 0 for a missing one.")},
    {Offset, "offset", any(Base::Position), {spot("position"), amount("x"), amount("y")},
        QT_TR_NOOP("The position, moved by x and y.")},
    {Towards, "towards", any(Base::Position), {spot("from"), spot("to"), amount("distance")},
        QT_TR_NOOP("The position that far from one towards the other, or away from it if the distance is negative.")},
    {Around, "around", any(Base::Position), {spot("centre"), spot("from"), amount("degrees"), amount("distance")},
        QT_TR_NOOP("The position that far from the centre, turned from the direction of the other by whole degrees, "
                   "from +x towards +y.")},
};

inline constexpr Row worldRows[] = {
    {Place, "place", any(Base::Position), {piece("name")}, QT_TR_NOOP("Where the named thing on the map is.")},
    {Point, "point", any(Base::Position), {amount("x"), amount("y")}, QT_TR_NOOP("A position, in world units.")},
    {Waypoint, "waypoint", any(Base::Position), {piece("route"), amount("number")},
        QT_TR_NOOP("A point of a route, counted from 1 and going round again after the last.")},
    {Waypoints, "waypoints", wholeNumber, {piece("route")}, QT_TR_NOOP("How many points a route has.")},
    {UnitNamed, "unit", any(Base::Unit), {piece("name")}, QT_TR_NOOP("The named unit or building.")},
    {ArmyNamed, "army", any(Base::Army), {piece("name")}, QT_TR_NOOP("The named army.")},
    {Exists, "exists", any(Base::Bool), {piece("name")},
        QT_TR_NOOP("Whether the named thing is still there: not dead, destroyed or taken.")},
    {IsInZone, "isInZone", any(Base::Bool), {spot("position"), piece("zone")},
        QT_TR_NOOP("Whether a position lies in the named zone.")},
    {PositionOf, "positionOf", any(Base::Position), {spot("thing")},
        QT_TR_NOOP("Where a unit or army is now, to keep in a variable or send with an event.")},
    {DistanceBetween, "distanceBetween", anyDistance, {spot("a"), spot("b")},
        QT_TR_NOOP("The straight-line distance; infinite if either is missing.")},
    {IsAlive, "isAlive", any(Base::Bool), {unit}, QT_TR_NOOP("False for a dead or missing unit.")},
    {Count, "count", groupSize, {{.name = "group", .type = Base::Group, .alsoAccepts = {Base::Spots}}},
        QT_TR_NOOP("How many units a group has, or how many spots a list.")},
    {Within, "within", keeping(OverGroup::AtMost, DistanceBetween), {group, spot("position"), amount("radius")},
        QT_TR_NOOP("The members that are this close to a position.")},
    {Weakest, "weakest", leastIn(Health), {group}, QT_TR_NOOP("The member with the least health.")},
    {NearestTo, "nearestTo", leastIn(DistanceBetween), {group, spot("position")},
        QT_TR_NOOP("The member closest to a position.")},
    {Heroes, "heroes", keeping(OverGroup::Holds, IsHero), {group}, QT_TR_NOOP("The members that are heroes.")},
    {OfKind, "ofKind", keeping(OverGroup::Opaque, {}), {group, kind},
        QT_TR_NOOP("The members of one kind.")},
    {Below, "below", keeping(OverGroup::Under, HealthPercent), {group, amount("percent")},
        QT_TR_NOOP("The members with less than this share of their health, from 0 to 100.")},
    {AboveLevel, "aboveLevel", keeping(OverGroup::Over, Level), {group, amount("level")},
        QT_TR_NOOP("The members of a higher level.")},
    {TotalLevel, "totalLevel", sumOf(Level, AnswerKind::Count), {group}, QT_TR_NOOP("The sum of the members' levels.")},
    {TotalHealth, "totalHealth", sumOf(Health, AnswerKind::Amount), {group}, QT_TR_NOOP("The sum of the members' health.")},
    {TotalMana, "totalMana", sumOf(Mana, AnswerKind::Amount), {group}, QT_TR_NOOP("The sum of the members' mana.")},
    {LeftOf, "leftOf", any(Base::Text), {choice("direction")},
        QT_TR_NOOP("A quarter turn to the left. Directions are \"north\", \"east\", \"south\" and \"west\".")},
    {RightOf, "rightOf", any(Base::Text), {choice("direction")}, QT_TR_NOOP("A quarter turn to the right.")},
    {Round, "round", wholeNumber, {}, QT_TR_NOOP("In turn mode, the round, counted from 1. Otherwise 0.")},
    {WaveNumber, "wave", wholeNumber, {}, QT_TR_NOOP("How many waves have begun. It keeps counting when they loop.")},
    {WaveUnits, "waveUnits", wholeNumber, {}, QT_TR_NOOP("How many units of waves are on the map.")},
    {Kills, "kills", wholeNumber, {}, QT_TR_NOOP("How many units of waves have been killed.")},
    {Leaks, "leaks", wholeNumber, {}, QT_TR_NOOP("How many units of waves have reached their goal.")},
    {Message, "message", action, {{"text", Base::Text}},
        QT_TR_NOOP("Shows a message to the player: on the map and in the log.")},
    {Tell, "tell", action,
        {{.name = "who", .type = Base::Unit, .alsoAccepts = {Base::Group, Base::Army}},
         {"event", Base::Text, false, Refers::Event}},
        QT_TR_NOOP("Sends an event, followed by its values, to a unit, a group or an army.")},
    {StartNextWave, "startNextWave", action, {},
        QT_TR_NOOP("The next wave skips its delay. One that is still appearing finishes first.")},
    {Points, "points", any(Base::Spots), {piece("route")}, QT_TR_NOOP("A route's points.")},
    {Ring, "ring", any(Base::Spots), {spot("centre"), amount("radius"), amount("count")},
        QT_TR_NOOP("Of that many spots on a circle, from +x towards +y, those on free ground.")},
    {InSight, "inSight", any(Base::Bool), {spot("a"), spot("b")},
        QT_TR_NOOP("Whether nothing opaque lies between two positions.")},
    {AgentsIn, "agentsIn", any(Base::Group), {{"state", Base::Text, false, Refers::State}},
        QT_TR_NOOP("The units of this machine that were in the state when the tick began.")},
};

inline constexpr Row agentRows[] = {
    {Position, "position", any(Base::Position), {},
        QT_TR_NOOP("Where this unit is, or the middle of this army's troops.")},
    {Home, "home", any(Base::Position), {}, QT_TR_NOOP("Where it started, until setHome moves that.")},
    {DistanceTo, "distanceTo", anyDistance, {spot("position")},
        QT_TR_NOOP("The straight-line distance; infinite to a missing unit.")},
    {Enemies, "enemies", circle, {optional(amount("radius"))},
        QT_TR_NOOP("Living units of enemy teams within the radius, or else within sight range, whatever walls lie between.")},
    {Allies, "allies", circle, {optional(amount("radius"))},
        QT_TR_NOOP("Other living units of this team and its allies within the radius, or else within sight range.")},
    {Creeps, "creeps", circle, {optional(amount("radius"))},
        QT_TR_NOOP("Living neutral-hostile units within the radius, or else within sight range.")},
    {Hostiles, "hostiles", circle, {optional(amount("radius"))}, QT_TR_NOOP("Enemies and creeps together.")},
    {Neutrals, "neutrals", circle, {optional(amount("radius"))},
        QT_TR_NOOP("Living neutral units within the radius, or else within sight range.")},
    {Nearest, "nearest", leastIn(DistanceTo), {group},
        QT_TR_NOOP("The closest member; a missing unit if the group is empty.")},
    {Resource, "resource", any(Base::Number), {{"name", Base::Text}},
        QT_TR_NOOP("How much of a resource the team has.")},
    {SignalStrength, "signalStrength", any(Base::Number), {{"name", Base::Text}},
        QT_TR_NOOP("The priority of the strongest call of this name from an ally; 0 if there is none.")},
    {SignalSender, "signalSender", any(Base::Unit), {{"name", Base::Text}}, QT_TR_NOOP("The ally who made that call.")},
    {SetHome, "setHome", action, {spot("position")}, QT_TR_NOOP("Moves home, and nothing else.")},
    {Signal, "signal", action, {{"name", Base::Text}, amount("priority")},
        QT_TR_NOOP("Calls to all allies. The call lasts until this machine's next think.")},
    {MakeNoise, "makeNoise", action, {amount("radius")},
        QT_TR_NOOP("Sends the event \"noise\", with this position, to the others within the radius.")},
    {Cover, "cover", any(Base::Spots), {amount("radius")},
        QT_TR_NOOP("The free cells within the radius that lie beside an opaque one, by row and then column.")},
    {PathLength, "pathLength", anyDistance, {spot("to")},
        QT_TR_NOOP("The length of the way there; infinite if there is none.")},
};

inline constexpr Row unitRows[] = {
    {Me, "me", any(Base::Unit), {}, QT_TR_NOOP("This unit.")},
    {Health, "health", any(Base::Number), {optional(unit)}, QT_TR_NOOP("This unit's health, or another's.")},
    {MaxHealth, "maxHealth", any(Base::Number), {optional(unit)}, QT_TR_NOOP("Health when unhurt.")},
    {HealthPercent, "healthPercent", any(Base::Number), {optional(unit)}, QT_TR_NOOP("Health from 0 to 100.")},
    {CanSee, "canSee", any(Base::Bool), {spot("position")},
        QT_TR_NOOP("Whether it is within sight range and the view cone, with no wall between.")},
    {Visible, "visible", keeping(OverGroup::Holds, CanSee), {group}, QT_TR_NOOP("The members that this unit can see.")},
    {CanReach, "canReach", any(Base::Bool), {spot("position")}, QT_TR_NOOP("Whether a path leads there.")},
    {InRange, "inRange", any(Base::Bool), {unit}, QT_TR_NOOP("Whether this unit could hit it from here.")},
    {Target, "target", any(Base::Unit), {}, QT_TR_NOOP("The unit that this one has been ordered to attack.")},
    {Attacker, "attacker", any(Base::Unit), {}, QT_TR_NOOP("The unit that last hit this one.")},
    {IsMoving, "isMoving", any(Base::Bool), {}, QT_TR_NOOP("Whether it is on its way somewhere.")},
    {IsBlocked, "isBlocked", any(Base::Bool), {}, QT_TR_NOOP("Whether no path leads to where it was last sent.")},
    {MoveTo, "moveTo", action, {spot("position")}, QT_TR_NOOP("Walks there by the quickest path, and stops.")},
    {Patrol, "patrol", action, {piece("route")},
        QT_TR_NOOP("Walks a route round and round, resuming where it left off.")},
    {Attack, "attack", action, {unit}, QT_TR_NOOP("Pursues a unit and hits it until it is dead.")},
    {FleeFrom, "fleeFrom", action, {spot("position")}, QT_TR_NOOP("Keeps running away from there.")},
    {Wander, "wander", action, {amount("radius")}, QT_TR_NOOP("Strolls about within this distance of home.")},
    {Stop, "stop", action, {}, QT_TR_NOOP("Drops its order and stands still.")},
    {Heal, "heal", action, {amount("amount")}, QT_TR_NOOP("Regains health; a negative amount hurts.")},
    {Take, "take", action, {piece("item")}, QT_TR_NOOP("Walks to the named item and takes it off the map.")},
    {HasOrder, "hasOrder", any(Base::Bool), {}, QT_TR_NOOP("Whether it is still carrying out its last order.")},
    {Goal, "goal", any(Base::Position), {}, QT_TR_NOOP("Where its wave has sent it.")},
    {FlowTo, "flowTo", action, {spot("position")},
        QT_TR_NOOP("Like moveTo, for a crowd with one fixed goal: up to 512 × 512 cells, all share a flow field.")},
    {LookAt, "lookAt", action, {spot("position")}, QT_TR_NOOP("Turns towards a position.")},
};

inline constexpr Row gridRows[] = {
    {Facing, "facing", any(Base::Text), {}, QT_TR_NOOP("The direction that it faces.")},
    {DirectionTo, "directionTo", any(Base::Text), {spot("position")},
        QT_TR_NOOP("The direction along the longer axis; a tie goes north or south.")},
    {IsFree, "isFree", any(Base::Bool), {choice("direction")},
        QT_TR_NOOP("Whether the next cell that way holds no wall and no unit.")},
    {TerrainAt, "terrainAt", any(Base::Text), {optional(choice("direction"))},
        QT_TR_NOOP("The name of the terrain in the next cell that way, or else underfoot.")},
    {MovesLeft, "movesLeft", wholeNumber, {}, QT_TR_NOOP("Its movement points; 0 outside its turn.")},
    {Face, "face", action, {choice("direction")}, QT_TR_NOOP("Turns that way, which costs nothing.")},
    {Step, "step", action, {choice("direction")},
        QT_TR_NOOP("Turns that way and, if the cell is free, steps there. In turn mode a step costs a point.")},
    {EndTurn, "endTurn", action, {}, QT_TR_NOOP("Ends its turn. So does a hit, an aimed cast or the last point.")},
};

inline constexpr Row heroRows[] = {
    {Level, "level", any(Base::Number), {optional(unit)}, QT_TR_NOOP("This unit's level, or another's.")},
    {Mana, "mana", finiteAmount, {optional(unit)}, QT_TR_NOOP("This unit's mana, or another's.")},
    {ManaPercent, "manaPercent", finiteAmount, {optional(unit)}, QT_TR_NOOP("Mana from 0 to 100.")},
    {IsHero, "isHero", any(Base::Bool), {optional(unit)}, QT_TR_NOOP("Whether its kind is a hero.")},
    {IsStunned, "isStunned", any(Base::Bool), {optional(unit)},
        QT_TR_NOOP("A stunned unit neither moves, hits nor casts.")},
    {HasBuff, "hasBuff", any(Base::Bool), {choice("skill"), optional(unit)},
        QT_TR_NOOP("Whether the skill's buff or transformation is on this unit, or on another.")},
    {CanLearn, "canLearn", any(Base::Bool), {},
        QT_TR_NOOP("Whether this hero has a skill point, and a skill to spend it on. It gets one for each level.")},
    {SkillLevel, "skillLevel", wholeNumber, {choice("skill")}, QT_TR_NOOP("How often it has learned a skill.")},
    {CanCast, "canCast", any(Base::Bool), {choice("skill")},
        QT_TR_NOOP("Whether it has learned the skill, has the mana, and the cooldown is over.")},
    {ReadySkill, "readySkill", any(Base::Text), {choice("effect")},
        QT_TR_NOOP("Its first castable \"damage\", \"heal\", \"stun\", \"buff\" or \"transform\" skill; otherwise \"\".")},
    {NearestItem, "nearestItem", any(Base::Position), {optional(choice("category"))},
        QT_TR_NOOP("Where the closest item within sight range lies: any, or a \"weapon\", \"armour\", \"health\" or \"mana\".")},
    {HasItem, "hasItem", any(Base::Bool), {choice("category")},
        QT_TR_NOOP("Whether it carries an item of this category.")},
    {HasRoom, "hasRoom", any(Base::Bool), {}, QT_TR_NOOP("Whether it can carry another item. A hero carries six.")},
    {Learn, "learn", action, {optional(choice("skill"))},
        QT_TR_NOOP("Spends a skill point on this skill, or else on the next in its kind's order.")},
    {Cast, "cast", action, {choice("skill"), target},
        QT_TR_NOOP("Walks into range and casts at a unit or position, as the skill's target type asks.")},
    {PickUp, "pickUp", action, {spot("position")}, QT_TR_NOOP("Walks to the item that lies there, and takes it.")},
    {UseItem, "useItem", action, {choice("category"), target},
        QT_TR_NOOP("Drinks a health or mana item, or casts the skill of an item of this category.")},
};

inline constexpr Row armyRows[] = {
    {Leaders, "leaders", any(Base::Number), {}, QT_TR_NOOP("How many troops the army has. Soldiers do not count.")},
    {Strength, "strength", any(Base::Number), {}, QT_TR_NOOP("How many leaders it is meant to have.")},
    {HasFullStrength, "hasFullStrength", any(Base::Bool), {}, QT_TR_NOOP("At least as many leaders as its strength.")},
    {IsWeak, "isWeak", any(Base::Bool), {}, QT_TR_NOOP("Fewer leaders than its strength.")},
    {IsVeryWeak, "isVeryWeak", any(Base::Bool), {}, QT_TR_NOOP("Fewer leaders than a third of its strength.")},
    {IsDead, "isDead", any(Base::Bool), {}, QT_TR_NOOP("No leaders, as also before it has been filled.")},
    {ClosestEnemy, "closestEnemy", any(Base::Unit), {optional(amount("radius"))},
        QT_TR_NOOP("The enemy nearest to home, within the radius or else the army's range.")},
    {Anchor, "anchor", any(Base::Position), {}, QT_TR_NOOP("Where the troops gather.")},
    {Radius, "radius", any(Base::Number), {}, QT_TR_NOOP("How far from the anchor the troops fight.")},
    {Range, "range", any(Base::Number), {},
        QT_TR_NOOP("How far from home it defends; most orders reset the radius to this.")},
    {IsRefreshing, "isRefreshing", any(Base::Bool), {}, QT_TR_NOOP("Whether a troop is in training for it.")},
    {EnemiesInArea, "enemiesInArea", any(Base::Bool), {spot("position"), amount("radius")},
        QT_TR_NOOP("Whether a hostile unit or building is this close to a position.")},
    {IsNear, "isNear", any(Base::Bool), {spot("position"), optional(amount("distance"))},
        QT_TR_NOOP("Whether any leader is closer than the distance, or else the army's range.")},
    {Advance, "advance", action, {},
        QT_TR_NOOP("The radius becomes the distance from the anchor to the nearest enemy. The army marches together.")},
    {Defend, "defend", action, {},
        QT_TR_NOOP("The anchor goes to the nearest enemy within range of home, and back once there is none.")},
    {FrontalAttack, "frontalAttack", action, {},
        QT_TR_NOOP("The anchor goes to the nearest enemy anywhere. Each troop runs at its own speed.")},
    {Retreat, "retreat", action, {optional(amount("radius"))},
        QT_TR_NOOP("The anchor goes home, with this radius or else the range.")},
    {Redeploy, "redeploy", action, {spot("position"), optional(amount("radius"))},
        QT_TR_NOOP("The anchor goes there, with this radius or else the range. Home stays.")},
    {Synchronize, "synchronize", action, {{"other", Base::Army}},
        QT_TR_NOOP("The other army's anchor and radius become this army's position and range, once.")},
    {SetRange, "setRange", action, {amount("range")}, QT_TR_NOOP("Changes the range, and nothing else.")},
    {SetRadius, "setRadius", action, {amount("radius")}, QT_TR_NOOP("Changes the radius, and nothing else.")},
    {SetStrength, "setStrength", action, {amount("leaders")}, QT_TR_NOOP("Changes the strength, and nothing else.")},
    {Enlarge, "enlarge", action, {kind, optional(spot("position"))},
        QT_TR_NOOP("A troop appears there or at home, free, whatever the strength.")},
    {BuyTroop, "buyTroop", action, {kind},
        QT_TR_NOOP("While below strength, trains a troop if the team has an idle training building and the resources.")},
    {Upgrade, "upgrade", action, {kind, amount("levels")},
        QT_TR_NOOP("Raises the tier at which the team trains this kind.")},
};
// clang-format on

/// Calls `visit(row, audience)` in the order of the reference page.
template <class Visit>
constexpr void forEachRow(const Visit& visit) {
    const std::pair<std::span<const Row>, Audience> sections[] = {
        {languageRows, Audience::Language}, {worldRows, Audience::World}, {agentRows, Audience::Agent},
        {unitRows, Audience::Unit},         {gridRows, Audience::Unit},   {heroRows, Audience::Unit},
        {armyRows, Audience::Army}};
    for (const auto& [rows, audience] : sections)
        for (const Row& row : rows)
            visit(row, audience);
}

} // namespace sandtable::word_table
