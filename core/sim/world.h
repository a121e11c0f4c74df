#pragma once

#include "base/random.h"
#include "engine/memory.h"
#include "sim/stage.h"

#include <map>

namespace sandtable::sim {

using engine::never;
using engine::Value;

// These records are hashed byte for byte, so that no member can be forgotten. Padding would spoil that.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

enum class Task : int { Idle, Move, Patrol, Attack, Flee, Wander, Take, Steer };

struct Order {
    Task task = Task::Idle;
    int piece = none; ///< The route or item.
    QPointF point;    ///< The goal, the threat, or the direction to steer in.
    Value target;
    double radius = 0;
};

/// A unit, a building, or an army's troop: a leader together with its soldiers.
struct Unit {
    int generation = 0; ///< Counts the uses of this slot, so that a stale reference finds nothing.
    int piece = none;
    int kind = 0;
    int team = 0;
    int army = none;
    int agent = none;
    QPointF position;
    QPointF previous; ///< A tick ago, for drawing in between.
    QPointF facing{1, 0};
    QPointF home;
    QPointF goal; ///< Of the last search for a path.
    double health = 0;
    double maxHealth = 0;
    double power = 1; ///< What its tier multiplies health and damage by.
    double speed = 0; ///< Its kind's, unless it waits for slower troops.
    Order order;
    Value attacker;
    Milliseconds readyAt = 0;
    Milliseconds diedAt = never;
    Random random;
    bool hasGoal = false;
    bool blocked = false;
    std::array<bool, 6> unused{};

    bool isAlive() const { return diedAt == never; }
};

struct Army {
    int piece = none;
    int team = 0;
    int agent = none;
    int strength = 0;
    QPointF home;
    QPointF anchor;
    double range = 0;
    double radius = 0;
    Milliseconds shortSince = never;
    bool together = true;
    bool chasing = false; ///< Whether `defend` has moved the anchor, and so has to bring it back.
    std::array<bool, 6> unused{};
};

struct Training {
    int army = 0;
    int kind = 0;
    Value building;
    Milliseconds readyAt = 0;
};

/// A unit or army that can be given orders, by a machine or by the designer.
struct Agent {
    int piece = 0;
    int machine = none;
    int unit = none;
    int army = none;
    int team = 0;
    int memory = 0; ///< Where its machine's memory starts. The inputs that have no preview follow it.
    Milliseconds startedAt = 0;
    std::int64_t thinks = 0;
    Random random;
    bool stopped = false; ///< It has had its one think after dying.
    bool steered = false; ///< The designer has taken over, and the machine rests.
    std::array<bool, 6> unused{};
};

/// What a piece of the scenario has become.
struct Presence {
    int unit = none;
    int army = none;
    int agent = none;
    int taken = 0;
};

#pragma GCC diagnostic pop

/// Everything that changes in a run. A copy is a snapshot.
struct World {
    std::int64_t tick = 0;
    Random random;
    std::vector<Unit> units;
    std::vector<std::vector<QPointF>> paths; ///< By unit: the corners still ahead, the next one last.
    std::vector<Army> armies;
    std::vector<std::vector<int>> troops; ///< By army: its living units.
    std::vector<Training> trainings;
    std::vector<Agent> agents;
    std::vector<Presence> presences;
    std::vector<Value> memory;
    std::vector<Value> shared;     ///< By team, then slot. The world's own are kept with the first team's.
    std::vector<double> resources; ///< By team, then resource.
    std::vector<int> upgrades;     ///< By team, then kind.
    std::vector<int> vacancies;    ///< Slots of fallen troops, oldest first.
    std::map<std::pair<int, int>, int> bookmarks; ///< By unit and route: the waypoint that it is heading for.

    /// The unit that a value refers to, dead or alive, or null.
    const Unit* find(Value unit) const;
    const Unit* findAlive(Value unit) const;
    Value valueOf(int unit) const;
};

/// The position of a missing thing. It is infinitely far from everything.
inline constexpr QPointF nowhere{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

inline bool isSomewhere(QPointF position) {
    return std::isfinite(position.x()) && std::isfinite(position.y());
}

Value positionValue(QPointF position);
QPointF positionIn(Value value);
/// Units and armies are numbered from 1 in a value, as 0 is the missing one.
inline int slotIn(Value unitOrArmy) {
    return unitOrArmy.index() - 1;
}

World makeWorld(const Stage& stage, int seed);
/// Puts a unit on the nearest free ground, in a vacant slot if there is one. Gives `none` past the limit of units.
int spawn(const Stage& stage, World& world, int kind, int team, QPointF position);
int spawnTroop(const Stage& stage, World& world, int army, int kind, QPointF position);
/// Gives an agent's machine a fresh memory, to start at its next turn.
void resetAgent(const Stage& stage, World& world, Agent& agent);
/// A document's value as a running one; names are looked up on the map.
Value resolve(const Stage& stage, const World& world, const Literal& literal, expr::Type type);

/// Where a piece is now, or nowhere if it is gone.
QPointF positionOfPiece(const Stage& stage, const World& world, int piece);
/// The middle of its troops, or its anchor if it has none.
QPointF positionOfArmy(const World& world, int army);
QPointF waypointOf(const Piece& route, int index);
/// The leader and the soldiers who are still alive.
int fightersOf(const Stage& stage, const Unit& unit);
int sharedIndex(const Stage& stage, const Agent& agent, int variable);

/// Sixteen hex digits that change with anything in the world.
QString hashOf(const World& world);

} // namespace sandtable::sim
