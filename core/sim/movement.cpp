#include "sim/movement.h"

#include "base/lists.h"
#include "sim/senses.h"

namespace sandtable::sim {
namespace {

/// In cells: how far apart the middles of two units like to be.
constexpr double elbowRoom = 0.7;

/// Carries out the order of one unit.
class Mover {
public:
    Mover(Board& board, int index)
        : m_board(board), m_grid(board.stage.grid), m_cell(board.stage.cell()), m_index(index),
          m_unit(board.world.units[index]), m_path(board.world.paths[index]) {}

    /// Decides where to walk, which may end the order.
    void plan() {
        const Order order = m_unit.order;
        switch (order.task) {
        case Task::Idle: break;
        case Task::Move: goTo(order.point); break;
        case Task::Patrol: patrol(order.piece); break;
        case Task::Attack: pursue(m_board.world.findAlive(order.target)); break;
        case Task::Flee: flee(order.point); break;
        case Task::Wander: wander(order.radius); break;
        case Task::Take: take(order.piece); break;
        case Task::Steer: break;
        }
    }

    void walk() {
        double stride = m_unit.speed / m_board.stage.scenario.ticksPerSecond /
                        std::max(m_grid.cost(cellOf(m_unit.position)), m_grid.lowestCost());
        if (m_unit.order.task == Task::Steer) {
            m_unit.facing = unitVector(m_unit.order.point);
            slide(m_unit.facing * stride);
        }
        while (!m_path.empty() && stride > 0) {
            const QPointF ahead = m_path.back() - m_unit.position;
            const double length = lengthOf(ahead);
            if (length > 0)
                m_unit.facing = ahead / length;
            const QPointF next = length <= stride ? m_path.back() : m_unit.position + m_unit.facing * stride;
            if (!m_grid.isOpen(m_unit.position / m_cell, next / m_cell)) {
                // Others have pushed it off its line.
                forgetPath();
                return;
            }
            m_unit.position = next;
            if (length <= stride)
                m_path.pop_back();
            stride -= length;
        }
    }

    /// Moves as far as the walls allow, along them if need be.
    void slide(QPointF step) {
        for (const QPointF attempt : {step, QPointF(step.x(), 0), QPointF(0, step.y())}) {
            if (m_grid.isOpen(m_unit.position / m_cell, (m_unit.position + attempt) / m_cell)) {
                m_unit.position += attempt;
                return;
            }
        }
    }

    void forgetPath() {
        m_path.clear();
        m_unit.hasGoal = false;
    }

private:
    QPoint cellOf(QPointF position) const { return nav::cellAt(position / m_cell); }
    bool hasArrived() const { return m_unit.hasGoal && m_path.empty(); }

    void finish() {
        m_unit.order = {};
        forgetPath();
    }

    /// Searches only when the goal has moved to another cell. Where no path leads, it goes as close as it can.
    void headFor(QPointF goal) {
        if (m_unit.speed == 0)
            return;
        if (m_unit.hasGoal && cellOf(goal) == cellOf(m_unit.goal) && (m_unit.blocked || !m_path.empty())) {
            if (!m_unit.blocked)
                m_path.front() = goal;
            return;
        }
        m_unit.hasGoal = true;
        m_unit.goal = goal;
        m_unit.blocked = !m_grid.connects(cellOf(m_unit.position), cellOf(goal));
        m_path.clear();
        if (m_unit.blocked) {
            const std::optional<QPoint> closest = m_grid.freeCellNear(goal / m_cell, cellOf(m_unit.position));
            if (!closest)
                return;
            goal = nav::middleOf(*closest) * m_cell;
        }
        for (const QPointF corner : m_board.finder.path(m_unit.position / m_cell, goal / m_cell))
            m_path.push_back(corner * m_cell);
        std::ranges::reverse(m_path);
    }

    void goTo(QPointF goal) {
        if (hasArrived())
            finish();
        else
            headFor(goal);
    }

    void patrol(int route) {
        int& waypoint = m_board.world.bookmarks[{m_index, route}];
        const Piece& piece = m_board.stage.piece(route);
        // Near enough counts, or a unit standing on a waypoint would hold up the round.
        if (hasArrived() || distance(m_unit.position, waypointOf(piece, waypoint)) < elbowRoom * m_cell / 2) {
            waypoint = (waypoint + 1) % (countOf(piece.points) + 1);
            forgetPath();
        }
        headFor(waypointOf(piece, waypoint));
    }

    void pursue(const Unit* target) {
        if (!target) {
            finish();
        } else if (isInRange(m_board.stage, m_unit, *target)) {
            forgetPath();
            m_unit.blocked = false;
        } else {
            headFor(target->position);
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
        if (best != m_unit.position)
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
        const QPointF there = positionOfPiece(m_board.stage, m_board.world, item);
        if (isSomewhere(there) && distance(there, m_unit.position) > elbowRoom * m_cell) {
            headFor(there);
            return;
        }
        m_board.world.presences[item].taken = 1;
        finish();
    }

    Board& m_board;
    const nav::Grid& m_grid;
    double m_cell;
    int m_index;
    Unit& m_unit;
    std::vector<QPointF>& m_path;
};

/// How the units that overlap this one push it. A walker also steps aside, so that two who meet head-on pass.
QPointF pushOn(const Board& board, int index) {
    const World& world = board.world;
    const Unit& unit = world.units[index];
    const double room = elbowRoom * board.stage.cell();
    QPointF push;
    board.neighbours.forEachWithin(world, unit.position, room, [&](int otherIndex) {
        const Unit& other = world.units[otherIndex];
        if (otherIndex == index || other.speed == 0)
            return;
        const double overlap = room - distance(unit.position, other.position);
        QPointF away = unitVector(unit.position - other.position);
        if (away.isNull())
            away = unitVector({index < otherIndex ? -1.0 : 1.0, (index + otherIndex) % 3 - 1.0});
        push += away * overlap / 4;
        if (!world.paths[index].empty() && QPointF::dotProduct(away, unit.facing) < 0) {
            const QPointF side = perpendicular(unit.facing);
            push += side * (QPointF::dotProduct(away, side) < 0 ? -overlap : overlap) / 4;
        }
    });
    const double most = unit.speed / board.stage.scenario.ticksPerSecond;
    return lengthOf(push) > most ? unitVector(push) * most : push;
}

} // namespace

void assign(Board& board, int unit, const Order& order) {
    Unit& ordered = board.world.units[unit];
    const Order& old = ordered.order;
    if (!ordered.isAlive() || std::tie(old.task, old.piece, old.point, old.target, old.radius) ==
                                  std::tie(order.task, order.piece, order.point, order.target, order.radius))
        return;
    Mover mover(board, unit);
    // A goal that only drifts keeps its path.
    if (order.task != Task::Move || old.task != Task::Move || board.world.paths[unit].empty())
        mover.forgetPath();
    ordered.order = order;
    // Planning now lets the very next think see whether it is moving or blocked.
    mover.plan();
}

void moveUnits(Board& board) {
    std::vector<Unit>& units = board.world.units;
    for (int index = 0; index < countOf(units); ++index) {
        units[index].previous = units[index].position;
        if (units[index].isAlive())
            Mover(board, index).plan();
    }
    for (int index = 0; index < countOf(units); ++index)
        if (units[index].isAlive())
            Mover(board, index).walk();
    board.neighbours.rebuild(board.stage, board.world);
    std::vector<QPointF> pushes(units.size());
    for (int index = 0; index < countOf(units); ++index)
        if (units[index].isAlive() && units[index].speed > 0)
            pushes[index] = pushOn(board, index);
    for (int index = 0; index < countOf(units); ++index)
        if (!pushes[index].isNull())
            Mover(board, index).slide(pushes[index]);
}

} // namespace sandtable::sim
