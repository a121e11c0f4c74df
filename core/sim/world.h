#pragma once

#include "base/random.h"
#include "sim/setup.h"
#include "vm/memory.h"

#include <map>

namespace sandtable::sim {

using engine::Value;

/// The time of what has not happened.
inline constexpr Milliseconds never = std::numeric_limits<Milliseconds>::min() / 2;

/// Whether two positions differ only by rounding. QPointF's own == has a tolerance too, but one that Qt may change.
inline bool isSamePlace(QPointF a, QPointF b) {
    const auto isClose = [](double x, double y) {
        return x == 0 || y == 0 ? std::abs(x - y) <= 1e-12
                                : std::abs(x - y) * 1e12 <= std::min(std::abs(x), std::abs(y));
    };
    return isClose(a.x(), b.x()) && isClose(a.y(), b.y());
}

// Tests of rewinding compare these records byte for byte, so that no member can be forgotten. Padding would spoil that.
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

enum class Task : int { Idle, Move, Patrol, Attack, Flee, Wander, Take, Steer, Flow, Cast };

struct Order {
    Task task = Task::Idle;
    int piece = none; ///< The route or item.
    int skill = none;
    int pocket = none; ///< Holds the item that casts the skill.
    QPointF point;     ///< The goal, the threat, or the direction to steer in.
    Value target;
    double radius = 0;

    bool operator==(const Order& other) const {
        return task == other.task && piece == other.piece && skill == other.skill && pocket == other.pocket &&
               isSamePlace(point, other.point) && target == other.target && radius == other.radius;
    }
};

/// A unit, a building, or an army's troop: a leader together with its soldiers.
struct Unit {
    // What every tick reads of every unit comes first, so that a crowd takes fewer cache lines.
    int generation = 0; ///< Counts the uses of this slot, so that a stale reference finds nothing.
    int piece = none;
    int kind = 0; ///< What it is now, which a transformation changes.
    int team = 0;
    Milliseconds diedAt = never;
    double health = 0;
    double speed = 0; ///< Its kind's, unless it waits for slower troops.
    QPointF position;
    QPointF previous; ///< A tick ago, for drawing in between.
    QPointF facing{1, 0};
    double pace = 0; ///< A vehicle's present speed.
    Milliseconds stunnedUntil = never;
    Milliseconds readyAt = 0;
    Order order;
    QPointF goal; ///< Of the last search for a path, as is the next.
    QPointF origin;
    bool hasGoal = false;
    bool blocked = false;
    bool isBuilding = false;
    bool hasLeaked = false; ///< It reached its wave's goal and left the map, which counts as dead.
    int ownKind = 0;        ///< Says whether it is a hero, and gives its skills, mana and machine.
    int army = none;
    int agent = none;
    int hero = none;  ///< Where its skills and items are kept, if its kind is a hero or has skills.
    int exit = none;  ///< The piece that its wave has sent it to.
    int graph = none; ///< The piece that it finds its way on.
    int level = 1;
    double maxHealth = 0;
    double mana = 0;
    double maxMana = 0;
    double power = 1; ///< What its tier and level multiply health and damage by.
    QPointF home;
    Value attacker;
    Random random;

    bool isAlive() const { return diedAt == never; }
};

inline constexpr int pocketCount = 6;

/// Skills are in the order of the kind's.
struct Hero {
    std::array<int, mostSkills> ranks{};
    int learned = 0;
    std::array<int, pocketCount> pockets{none, none, none, none, none, none}; ///< Rows of the table of items.
    std::array<Milliseconds, mostSkills> skillsReadyAt{};
    std::array<Milliseconds, pocketCount> itemsReadyAt{};
    double experience = 0;
};

/// A skill's timed effect on a unit. A transformation is one too.
struct Buff {
    int unit = 0;
    int skill = 0;
    double amount = 0;
    Milliseconds endsAt = 0;
};

/// What an agent has signalled to its allies.
struct Signal {
    int agent = 0;
    int name = 0; ///< A text.
    double priority = 0;
};

/// What has just happened somewhere, kept for a moment so that it can be drawn.
struct VisualEffect {
    static constexpr Milliseconds lasts = 1000;

    int unit = none;
    int skill = none; ///< `none` for a noise.
    QPointF from;
    QPointF to;
    double radius = 0;
    Milliseconds time = 0;
};

struct WaveProgress {
    int wave = 0; ///< In the scenario's list: the one that is appearing or being waited for.
    int group = 0;
    int sent = 0;  ///< Of that group.
    int begun = 0; ///< Waves so far, which goes on counting when they loop.
    int appeared = 0;
    int kills = 0;
    int leaks = 0;
    bool isWaiting = true;
    bool skipsWait = false;
    std::array<bool, 2> unused{};
    Milliseconds since = 0; ///< When the wait began, or else when the next unit is due.

    int onTheMap() const { return appeared - kills - leaks; }
};

struct Turn {
    int agent = none; ///< Whose it is.
    int round = 0;    ///< From 0.
    int number = 0;   ///< Turns so far.
    int moves = 0;    ///< Attempts so far, in all turns.
    int points = 0;   ///< The turn ends once these are spent and the unit stands still.
    int idle = 0;     ///< Thinks since a point was spent.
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

/// Why a task has failed.
struct Failure {
    enum class Reason : int {
        NoWay,
        NoTarget,
        Replaced,
        Steered,
        Cancelled, ///< By another state with the same task.
        CannotMove,
        StillMoving,
        NotReady,
        NoItem,
        NoRoom,
        Fallen,
        NoTroops,
        Debugger
    };

    Reason reason = Reason::NoWay;
    int by = none; ///< The Word of the order that replaced it.
    QPointF goal;  ///< To which there is no way, as is the next.
    Value target;
};

/// The latest call of an action or order as a task.
struct TaskRun {
    engine::TaskStatus status = engine::TaskStatus::Running;
    bool followsOrder = false; ///< It ends with the present order of its unit or army.
    std::array<bool, 6> unused{};
    Milliseconds succeedsAt = never; ///< Only for one that ends by the clock.
    Failure failure;
};

/// A unit or army that can be given orders, by a machine or by the designer.
struct Agent {
    int piece = none; ///< `none` for one that has appeared during the run.
    int machine = none;
    int unit = none;
    int army = none;
    int team = 0;
    int memory = 0; ///< Where its machine's memory starts. The inputs that have no preview follow it.
    Milliseconds startedAt = 0;
    std::int64_t thinks = 0;
    Random random;
    int tasks = 0;        ///< Where the runs of its machine's tasks start.
    bool stopped = false; ///< It has had its one think after dying.
    bool steered = false; ///< The designer has taken over, and the machine rests.
    std::array<bool, 2> unused{};
};

/// What a piece of the scenario has become.
struct PieceState {
    int unit = none;
    int army = none;
    int agent = none;
    int taken = 0;
    Milliseconds takenAt = never;
};

#pragma GCC diagnostic pop

/// By agent and waiting event: how often it has come, if repeatedly.
using Arrivals = std::map<std::pair<int, int>, int>;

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
    std::vector<PieceState> pieceStates;
    std::vector<Value> memory;
    std::vector<TaskRun> taskRuns;
    std::vector<Value> shared;     ///< By team, then slot. The world's own are kept with the first team's.
    std::vector<double> resources; ///< By team, then resource.
    std::vector<int> upgrades;     ///< By team, then kind.
    std::vector<int> freeSlots;    ///< Slots of the fallen who are not pieces, oldest first.
    std::map<std::pair<int, int>, int> nextWaypoints; ///< By unit and route: the waypoint that it is heading for.
    Arrivals arrivals;

    std::vector<Hero> heroes;
    std::vector<Buff> buffs; ///< Sorted by unit.
    std::vector<Signal> sentSignals;
    std::vector<VisualEffect> visualEffects;
    WaveProgress waves;
    Turn turn;
    /// What the numbers in here refer to, which changes when edited machines are adopted.
    std::shared_ptr<const Setup> setup;
    std::size_t commandCount = 0;               ///< How many led here.
    std::vector<std::pair<int, StateId>> muted; ///< Rules, after their machines' ids.

    /// The unit that a value refers to, dead or alive, or null.
    const Unit* find(Value unit) const;
    const Unit* findAlive(Value unit) const;
    Value valueOf(int unit) const;

    bool hasAgent(int agent) const { return agent >= 0 && agent < countOf(agents); }
    /// Null for an agent that has no machine, or is not there.
    const engine::Program* programOf(int agent) const {
        return hasAgent(agent) && agents[agent].machine != none ? setup->programs[agents[agent].machine].get()
                                                                : nullptr;
    }
    engine::ConstMemory memoryOf(int agent) const {
        return std::span(memory).subspan(agents[agent].memory, programOf(agent)->memorySize);
    }
    /// By the task's position in the agent's program.
    std::span<TaskRun> tasksOf(int agent) {
        const engine::Program* program = programOf(agent);
        return program ? std::span(taskRuns).subspan(agents[agent].tasks, program->tasks.size()) : std::span<TaskRun>();
    }
    const TaskRun& taskOf(int agent, int task) const { return taskRuns[agents[agent].tasks + task]; }
    /// An army counts as alive even without troops, since it can be filled again.
    bool isAlive(int agent) const { return agents[agent].unit == none || units[agents[agent].unit].isAlive(); }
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

World makeWorld(const std::shared_ptr<const Setup>& fixed, int seed);
/// The position itself if a unit can stand there, or else the nearest free ground.
QPointF nearestFreePosition(const Setup& setup, int kind, QPointF position);
/// A unit that runs its kind's machine, in a vacant slot if there is one. Gives `none` past the limit of units.
int spawn(const Setup& setup, World& world, int kind, int team, QPointF position);
void makeBuilding(Unit& unit, QPointF position);
/// Health, mana and damage grow with the level.
void setLevel(const Setup& setup, Unit& unit, int level);
void spawnTroop(const Setup& setup, World& world, int army, int kind, QPointF position);
/// Gives the machine of one of the world's agents a fresh memory, to start at its next turn.
void resetAgent(const Setup& setup, World& world, Agent& agent);
/// Appends room for an agent's machine to the world's memory, with the first values of everything in it.
void allocateMemory(const Setup& setup, World& world, Agent& agent);
/// Sets the shared variables to their first values.
void resetShared(const Setup& setup, World& world);
/// A document's value as a running one; names are looked up on the map.
Value resolve(const Setup& setup, const World& world, const Literal& literal, expr::Type type);

/// Where a piece is now, or nowhere if it is gone.
QPointF positionOfPiece(const Setup& setup, const World& world, int piece);
/// The middle of its troops, or its anchor if it has none.
QPointF positionOfArmy(const World& world, int army);
inline QPointF positionOfAgent(const World& world, int index) {
    const Agent& agent = world.agents[index];
    return agent.army == none ? world.units[agent.unit].position : positionOfArmy(world, agent.army);
}
/// Its own agent or its army's; `none` for a unit of a wave that has no machine.
inline int agentOf(const World& world, const Unit& unit) {
    return unit.army == none ? unit.agent : world.armies[unit.army].agent;
}
/// Which of its piece's `count` an agent is, from 0. The piece's name means the first.
inline int copyNumberOf(const World& world, int agent) {
    const int piece = world.agents[agent].piece;
    return piece == none ? 0 : agent - world.pieceStates[piece].agent;
}
QString nameOfAgent(const World& world, int index);
QString nameOfUnit(const World& world, const Unit& unit);
QPointF waypointOf(const Piece& route, int index);
/// The leader and the soldiers who are still alive.
int fightersOf(const Setup& setup, const Unit& unit);
int sharedIndex(const Setup& setup, const Agent& agent, int variable);

/// What cooldowns and the machines' clocks go by: the time, or in turn mode a second for each round.
inline Milliseconds clockOf(const Setup& setup, const World& world) {
    return setup.scenario.turns ? world.turn.round * Milliseconds{1000} : setup.timeAt(world.tick);
}

} // namespace sandtable::sim
