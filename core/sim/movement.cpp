#include "sim/movement.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "sim/heroes.h"
#include "sim/locomotion.h"
#include "sim/measures.h"
#include "sim/routes.h"
#include "sim/separation.h"

namespace sandtable::sim {
namespace {

Failure replacedBy(const Order& order) {
    switch (order.task) {
    case Task::Idle: return sim::replacedBy(Word::Stop);
    case Task::Move: return sim::replacedBy(Word::MoveTo);
    case Task::Patrol: return sim::replacedBy(Word::Patrol);
    case Task::Attack: return sim::replacedBy(Word::Attack);
    case Task::Flee: return sim::replacedBy(Word::FleeFrom);
    case Task::Wander: return sim::replacedBy(Word::Wander);
    case Task::Take: return sim::replacedBy(Word::Take);
    case Task::Flow: return sim::replacedBy(Word::FlowTo);
    case Task::Cast: return sim::replacedBy(order.pocket == none ? Word::Cast : Word::UseItem);
    case Task::Steer: break;
    }
    return {Reason::Steered};
}

/// Carries out the order of one unit.
class Mover {
public:
    Mover(Context& context, int index)
        : m_context(context), m_grid(context.setup.grid), m_cell(context.setup.cell()), m_index(index),
          m_unit(context.world.units[index]), m_path(context.world.paths[index]) {}

    /// Decides where to walk, which may end the order.
    void plan() {
        const Order order = m_unit.order;
        switch (order.task) {
        case Task::Idle:
        case Task::Steer: break;
        case Task::Move:
        case Task::Flow: goTo(order.point); break;
        case Task::Patrol: patrol(order.piece); break;
        case Task::Attack: approach(aimOf(m_context.world, order), m_context.setup.kinds[m_unit.kind].range); break;
        case Task::Flee: flee(order.point); break;
        case Task::Wander: wander(order.radius); break;
        case Task::Take: take(order.piece); break;
        case Task::Cast: approach(aimOf(m_context.world, order), m_context.setup.skills[order.skill].range); break;
        }
    }

private:
    void forgetPath() { sim::forgetPath(m_context.world, m_index); }
    QPoint cellOf(QPointF position) const { return nav::cellAt(position / m_cell); }
    bool hasArrived() const { return m_unit.hasGoal && m_path.empty(); }

    void finish(const Ending& ending) { finishOrder(m_context, m_index, ending); }
    Failure noWayTo(QPointF goal) const { return {Reason::NoWay, none, goal, m_unit.order.target}; }

    /// An order that is no task goes on as well as it can.
    void failIfTask(const Failure& failure) {
        if (isOrderOfTask(m_context.world, m_unit.agent))
            finish(failure);
    }

    /// For a goal that need not be stood on. Coming as close as it can may be enough.
    void headNear(QPointF goal) {
        const bool wasStanding = m_path.empty();
        headFor(goal);
        const QPointF rest = m_path.empty() ? m_unit.position : m_path.front();
        if (m_unit.blocked && wasStanding && cellOf(rest) == cellOf(m_unit.position))
            failIfTask(noWayTo(goal));
    }

    /// In turn mode: one cell nearer, round the others if it can. With no step to take, it has arrived.
    void stepTo(QPoint goal) {
        const QPoint here = cellOf(m_unit.position);
        std::vector<QPoint> cells =
            m_context.finder.fewestSteps(here, goal, [&](QPoint cell) { return !isVacant(m_context, cell); });
        if (cells.empty())
            cells = m_context.finder.fewestSteps(here, goal);
        if (cells.size() > 1 && isVacant(m_context, cells[1]) && m_context.setup.kinds[m_unit.kind].moves > 0) {
            m_path = {m_context.setup.middleOf(cells[1])};
            m_unit.hasGoal = false;
        }
    }

    /// Where no path leads, it goes as close as it can.
    void headFor(QPointF goal) {
        if (m_unit.speed == 0 || (m_unit.hasGoal && keepPath(m_context, m_index, goal)))
            return;
        m_unit.hasGoal = true;
        m_unit.origin = m_unit.position;
        m_unit.goal = goal;
        m_unit.blocked = !m_grid.connects(cellOf(m_unit.position), cellOf(goal));
        m_path.clear();
        if (m_unit.blocked) {
            const std::optional<QPoint> closest = m_grid.freeCellNear(goal / m_cell, cellOf(m_unit.position));
            if (!closest)
                return;
            goal = m_context.setup.middleOf(*closest);
        }
        if (m_context.setup.scenario.turns)
            stepTo(cellOf(goal));
        else
            findPath(m_context, m_index, goal);
    }

    void goTo(QPointF goal) {
        if (hasArrived()) {
            // In turn mode others can bar the way. Next to one who stands on the goal is as near as it gets.
            const bool isShort =
                m_context.setup.scenario.turns && (cellOf(goal) - cellOf(m_unit.position)).manhattanLength() > 1;
            finish(m_unit.blocked || isShort ? Ending(noWayTo(goal)) : std::nullopt);
            return;
        }
        headFor(goal);
        if (m_unit.speed == 0)
            failIfTask({Reason::CannotMove});
        else if (m_unit.blocked)
            failIfTask(noWayTo(goal));
    }

    void patrol(int route) {
        int& waypoint = m_context.world.nextWaypoints[{m_index, route}];
        const Piece& piece = m_context.setup.piece(route);
        // Near enough counts, or a unit standing on a waypoint would hold up the round.
        if (hasArrived() || distance(m_unit.position, waypointOf(piece, waypoint)) < unitSpacing * m_cell / 2) {
            waypoint = (waypoint + 1) % (countOf(piece.points) + 1);
            forgetPath();
        }
        headFor(waypointOf(piece, waypoint));
    }

    void approach(QPointF position, double range) {
        if (!isSomewhere(position)) {
            const Unit* target = m_context.world.find(m_unit.order.target);
            const bool hasWon = m_unit.order.task == Task::Attack && target && !target->hasLeaked;
            finish(hasWon ? std::nullopt : Ending(Failure{Reason::NoTarget}));
        } else if (reaches(m_context.setup, m_unit, position, range)) {
            forgetPath();
            m_unit.blocked = false;
        } else {
            headNear(position);
        }
    }

    /// Of the open runs in sixteen directions, takes the one that ends farthest from the threat without passing it.
    void flee(QPointF threat) {
        if (!m_path.empty())
            return;
        constexpr int longestRun = 6;
        QPointF best = m_unit.position;
        double bestScore = 2 * distance(best, threat);
        for (int y = -2; y <= 2; ++y) {
            for (int x = -2; x <= 2; ++x) {
                if (std::max(std::abs(x), std::abs(y)) < 2)
                    continue;
                const QPointF step = unitVector(QPointF(x, y)) * m_cell;
                QPointF end = m_unit.position;
                for (int run = 0; run < longestRun && m_grid.isOpen(end / m_cell, (end + step * 1.4) / m_cell); ++run)
                    end += step;
                const double score = distance(end, threat) + distanceToSegment(threat, m_unit.position, end);
                if (score > bestScore) {
                    bestScore = score;
                    best = end;
                }
            }
        }
        forgetPath();
        if (!isSamePlace(best, m_unit.position))
            headFor(best);
    }

    void wander(double radius) {
        if (!m_path.empty())
            return;
        const double x = m_unit.random.next() * 2 - 1;
        const double y = m_unit.random.next() * 2 - 1;
        const QPointF goal = m_unit.home + QPointF(x, y) * radius;
        if (lengthOf({x, y}) <= 1 && m_grid.connects(cellOf(m_unit.position), cellOf(goal)))
            headFor(goal);
    }

    void take(int item) {
        const QPointF there = positionOfPiece(m_context.setup, m_context.world, item);
        if (!isSomewhere(there))
            finish(Failure{Reason::NoItem});
        else if (distance(there, m_unit.position) <= unitSpacing * m_cell)
            finish(takeItem(m_context, m_index, item) ? std::nullopt : Ending(Failure{Reason::NoRoom}));
        else if (m_unit.speed == 0)
            failIfTask({Reason::CannotMove});
        else
            headNear(there);
    }

    Context& m_context;
    const nav::Grid& m_grid;
    double m_cell;
    int m_index;
    Unit& m_unit;
    std::vector<QPointF>& m_path;
};

} // namespace

void assign(Context& context, int index, const Order& order) {
    Unit& unit = context.world.units[index];
    if (!unit.isAlive())
        return;
    const bool isNew = unit.order != order;
    if (isNew)
        endOrder(context, unit.agent, replacedBy(order));
    if (order.task != Task::Idle)
        followOrder(context, unit.agent);
    if (!isNew)
        return;
    const Order old = std::exchange(unit.order, order);
    // In turn mode a step that has been paid for is completed, and the turn decides when the next is planned.
    if (context.setup.scenario.turns) {
        unit.hasGoal = false;
        return;
    }
    // A goal that only drifts keeps its path.
    if (order.task != old.task || (order.task != Task::Move && order.task != Task::Flow) ||
        context.world.paths[index].empty())
        forgetPath(context.world, index);
    // Planning now lets the very next think see whether it is moving or blocked.
    planMove(context, index);
}

void finishOrder(Context& context, int index, const Ending& ending) {
    Unit& unit = context.world.units[index];
    unit.order = {};
    forgetPath(context.world, index);
    endOrder(context, unit.agent, ending);
}

void stepTowards(Context& context, int index, int direction) {
    Unit& unit = context.world.units[index];
    if (!context.world.paths[index].empty()) {
        refuseOrder(context, {Reason::StillMoving});
        return;
    }
    const QPoint next = context.setup.cellOf(unit.position) + nav::steps[direction];
    const QPointF goal = context.setup.middleOf(next);
    const bool isFree = isVacant(context, next);
    unit.facing = nav::steps[direction];
    assign(context, index, isFree ? Order{.task = Task::Move, .point = goal} : Order());
    if (!isFree)
        refuseOrder(context, {.reason = Reason::NoWay, .goal = goal});
}

void planMove(Context& context, int unit) {
    stopIfCancelled();
    Mover(context, unit).plan();
}

void moveUnits(Context& context) {
    std::vector<Unit>& units = context.world.units;
    for (int index = 0; index < countOf(units); ++index) {
        units[index].previous = units[index].position;
        if (units[index].order.task != Task::Idle)
            planMove(context, index);
    }
    inParallelBatches(countOf(units), [&](int index) { travel(context, index); });
    separateUnits(context);
}

void forgetPath(World& world, int unit) {
    world.paths[unit].clear();
    world.units[unit].hasGoal = false;
}

void lookAt(Unit& unit, QPointF position) {
    if (!isSamePlace(position, unit.position))
        unit.facing = unitVector(position - unit.position);
}

} // namespace sandtable::sim
