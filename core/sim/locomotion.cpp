#include "sim/locomotion.h"

#include "sim/buffs.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

bool isOpenLine(const Setup& setup, QPointF from, QPointF to) {
    return setup.grid.isOpen(from / setup.cell(), to / setup.cell());
}

class Traveller {
public:
    Traveller(Context& context, int index)
        : m_setup(context.setup), m_world(context.world), m_index(index), m_unit(m_world.units[index]),
          m_kind(m_setup.kinds[m_unit.kind]), m_path(m_world.paths[index]),
          m_seconds(1.0 / m_setup.scenario.ticksPerSecond),
          m_top((m_unit.speed + boostOf(m_world, m_unit, Stat::Speed)) /
                std::max(m_setup.grid.cost(m_setup.cellOf(m_unit.position)), m_setup.grid.lowestCost())) {}

    void run() {
        if (movesOnGrid(m_setup, m_unit)) {
            walk();
        } else if (m_kind.moving == Moving::Steering) {
            // A vehicle begins its turn early, by about the radius that it needs.
            cutCorner(std::max(unitSpacing * m_setup.cell(), m_unit.pace * m_unit.pace / m_kind.sideForce));
            drive();
        } else {
            // A crowd cannot all touch one point.
            cutCorner(unitSpacing * m_setup.cell() / 2);
            walk();
        }
    }

private:
    void cutCorner(double within) {
        if (m_path.size() > 1 && distance(m_unit.position, m_path.back()) < within &&
            isOpenLine(m_setup, m_unit.position, m_path[m_path.size() - 2]))
            m_path.pop_back();
    }

    /// It has been pushed off its line, or the line grazes a corner. Searching again from the same spot could give
    /// the same line, so it first edges towards the middle of its cell.
    void backOff(double stride) {
        const QPointF inwards = m_setup.middleOf(m_setup.cellOf(m_unit.position)) - m_unit.position;
        m_unit.position += unitVector(inwards) * std::min(stride, lengthOf(inwards));
        forgetPath(m_world, m_index);
    }

    void walk() {
        double stride = m_top * m_seconds;
        if (m_unit.order.task == Task::Steer) {
            m_unit.facing = unitVector(m_unit.order.point);
            slide(m_setup, m_unit, m_unit.facing * stride);
        }
        while (!m_path.empty() && stride > 0) {
            const double length = distance(m_unit.position, m_path.back());
            lookAt(m_unit, m_path.back());
            const QPointF next = length <= stride ? m_path.back() : m_unit.position + m_unit.facing * stride;
            if (!isOpenLine(m_setup, m_unit.position, next)) {
                backOff(stride);
                return;
            }
            m_unit.position = next;
            if (length <= stride)
                m_path.pop_back();
            stride -= length;
        }
    }

    /// The speed at which its turning circle is a cell wide. Below that it turns no faster.
    double crawl() const { return std::sqrt(m_kind.sideForce * m_setup.cell() / 2); }

    /// The sideways force bends the heading, the more the slower it goes. Gives whether it now points that way.
    bool turnTowards(QPointF direction) {
        const double most = m_kind.sideForce * m_seconds / std::max(m_unit.pace, crawl());
        const double across = QPointF::dotProduct(perpendicular(m_unit.facing), direction);
        const bool isThere = std::abs(across) <= most * QPointF::dotProduct(m_unit.facing, direction);
        m_unit.facing = isThere
                            ? direction
                            : unitVector(m_unit.facing + perpendicular(m_unit.facing) * (across < 0 ? -most : most));
        return isThere;
    }

    /// As fast as lets it stop at the end of its path, make the bend to the next corner, and brake for a wall.
    double paceTowards(QPointF corner) {
        const double length = distance(m_unit.position, corner);
        const double rest = length + (m_path.size() > 1 ? distance(corner, m_path[m_path.size() - 2]) : 0);
        const double pace =
            std::min(m_top, std::sqrt(2 * m_kind.thrust * std::max(0.0, rest - m_unit.pace * m_seconds)));
        const QPointF direction = unitVector(corner - m_unit.position);
        if (length == 0 || turnTowards(direction))
            return pace;
        const double braking = m_unit.pace * (m_unit.pace / (2 * m_kind.thrust) + m_seconds) + m_setup.cell() / 4;
        if (!isOpenLine(m_setup, m_unit.position, m_unit.position + m_unit.facing * braking))
            return 0;
        // Half the radius of the arc to the corner, so that it turns in and never circles it.
        const bool isBehind = QPointF::dotProduct(m_unit.facing, direction) < 0;
        const double across = isBehind ? 1 : std::abs(QPointF::dotProduct(perpendicular(m_unit.facing), direction));
        const double radius = length / (4 * across);
        return std::min(
            {pace, isBehind ? crawl() : std::sqrt(m_kind.sideForce * radius), m_kind.sideForce * radius / crawl()});
    }

    void drive() {
        if (!m_path.empty() && !isOpenLine(m_setup, m_unit.position, m_path.back()))
            forgetPath(m_world, m_index);
        double wanted = m_path.empty() ? 0 : paceTowards(m_path.back());
        if (m_unit.order.task == Task::Steer) {
            turnTowards(unitVector(m_unit.order.point));
            wanted = m_top;
        }
        m_unit.pace += std::clamp(wanted - m_unit.pace, -m_kind.thrust * m_seconds, m_kind.thrust * m_seconds);
        const double stride = m_unit.pace * m_seconds;
        if (!m_path.empty() && distance(m_unit.position, m_path.back()) <= stride) {
            m_unit.position = m_path.back();
            m_path.pop_back();
            m_unit.pace = m_path.empty() ? 0 : m_unit.pace;
        } else if (isOpenLine(m_setup, m_unit.position, m_unit.position + m_unit.facing * stride)) {
            m_unit.position += m_unit.facing * stride;
        } else {
            m_unit.pace = 0;
            if (!m_path.empty())
                backOff(stride);
        }
    }

    const Setup& m_setup;
    World& m_world;
    int m_index;
    Unit& m_unit;
    const UnitKind& m_kind;
    std::vector<QPointF>& m_path;
    double m_seconds; ///< Of a tick.
    double m_top;     ///< Its speed on this ground.
};

} // namespace

void slide(const Setup& setup, Unit& unit, QPointF step) {
    for (const QPointF attempt : {step, QPointF(step.x(), 0), QPointF(0, step.y())}) {
        if (isOpenLine(setup, unit.position, unit.position + attempt)) {
            unit.position += attempt;
            return;
        }
    }
}

void travel(Context& context, int index) {
    Unit& unit = context.world.units[index];
    if (context.isStunned(unit))
        unit.pace = 0;
    else if (unit.speed > 0 && (!context.world.paths[index].empty() || unit.pace > 0 || unit.order.task == Task::Steer))
        Traveller(context, index).run();
}

} // namespace sandtable::sim
