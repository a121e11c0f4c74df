#include "sim/turns.h"

#include "base/lists.h"
#include "sim/combat.h"
#include "sim/locomotion.h"
#include "sim/measures.h"
#include "sim/movement.h"

#include <set>

namespace sandtable::sim {
namespace {

/// The agent that follows one, by team and then by its own number; `none` after the last.
int agentAfter(const World& world, int last) {
    const auto rank = [&](int agent) { return std::pair(agent == none ? none : world.agents[agent].team, agent); };
    int next = none;
    for (int agent = 0; agent < countOf(world.agents); ++agent) {
        const Agent& candidate = world.agents[agent];
        const bool canAct =
            candidate.steered ? world.units[candidate.unit].isAlive() : candidate.machine != none && !candidate.stopped;
        if (canAct && rank(agent) > rank(last) && (next == none || rank(agent) < rank(next)))
            next = agent;
    }
    return next;
}

void passTurn(Context& context) {
    World& world = context.world;
    Turn& turn = world.turn;
    // Nothing would repeat a task's order in the next turn, so that stays.
    if (turn.agent != none && !isOrderOfTask(world, turn.agent))
        assign(context, world.agents[turn.agent].unit, {});
    turn.agent = agentAfter(world, turn.agent);
    if (turn.agent == none) {
        ++turn.round;
        regenerate(context, 1);
        turn.agent = agentAfter(world, none);
    }
    if (turn.agent == none)
        return;
    const Unit& unit = world.units[world.agents[turn.agent].unit];
    ++turn.number;
    turn.idle = 0;
    // One that cannot walk still has a point, to hit with.
    turn.points = context.isStunned(unit) ? 0 : std::max(1, context.setup.kinds[unit.kind].moves);
}

void attemptMove(Context& context, Scheduler& scheduler) {
    Turn& turn = context.world.turn;
    const Agent& agent = context.world.agents[turn.agent];
    ++turn.moves;
    if (!agent.steered && agent.machine != none)
        scheduler.takeTurn(turn.agent);
    if (turn.points == 0)
        return;
    if (!context.world.units[agent.unit].isAlive() || strike(context, agent.unit) ||
        (agent.machine == none && !agent.steered)) {
        turn.points = 0;
        return;
    }
    planMove(context, agent.unit);
    if (!context.world.paths[agent.unit].empty()) {
        --turn.points;
        turn.idle = 0;
    } else if (agent.steered) {
        assign(context, agent.unit, {});
    } else if (++turn.idle == mostIdleThinks) {
        turn.points = 0;
        context.record(Happening::Kind::Stuck, turn.agent);
    }
}

} // namespace

void playTurn(Context& context, Scheduler& scheduler) {
    World& world = context.world;
    for (Unit& unit : world.units)
        unit.previous = unit.position;
    const Turn& turn = world.turn;
    const int unit = turn.agent == none ? none : world.agents[turn.agent].unit;
    if (unit != none && !world.paths[unit].empty())
        travel(context, unit);
    else if (turn.points == 0)
        passTurn(context);
    else if (!awaitsOrders(world))
        attemptMove(context, scheduler);
    removeDead(context);
}

bool awaitsOrders(const World& world) {
    if (world.turn.points == 0 || !world.agents[world.turn.agent].steered)
        return false;
    const int unit = world.agents[world.turn.agent].unit;
    return world.units[unit].isAlive() && world.units[unit].order.task == Task::Idle && world.paths[unit].empty();
}

std::vector<QPoint> reachableCells(const Context& context) {
    const World& world = context.world;
    if (world.turn.agent == none)
        return {};
    const int index = world.agents[world.turn.agent].unit;
    const Unit& unit = world.units[index];
    if (unit.speed == 0 || context.setup.kinds[unit.kind].moves == 0)
        return {};
    std::vector<QPoint> cells{
        context.setup.cellOf(world.paths[index].empty() ? unit.position : world.paths[index].front())};
    std::set<int> seen{context.setup.grid.indexOf(cells[0])};
    std::size_t done = 0;
    for (int point = 0; point < world.turn.points; ++point)
        for (const std::size_t end = cells.size(); done < end; ++done)
            for (const QPoint step : std::span(nav::steps).first(4))
                if (const QPoint next = cells[done] + step;
                    isVacant(context, next) && seen.insert(context.setup.grid.indexOf(next)).second)
                    cells.push_back(next);
    cells.erase(cells.begin());
    return cells;
}

} // namespace sandtable::sim
