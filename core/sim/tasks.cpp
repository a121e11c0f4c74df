#include "sim/tasks.h"

#include "base/tr.h"
#include "sim/armies.h"
#include "sim/log_lines.h"
#include "sim/movement.h"

namespace sandtable::sim {
namespace {

using engine::TaskStatus;

void endRun(TaskRun& run, const Ending& ending) {
    run = {.status = ending ? TaskStatus::Failed : TaskStatus::Succeeded, .failure = ending.value_or(Failure())};
}

/// The unit, or else a named piece in the goal's cell, or else the coordinates.
QString goalText(const World& world, const Failure& failure) {
    if (const Unit* unit = world.find(failure.target))
        return nameOfUnit(world, *unit);
    const Setup& setup = *world.setup;
    const auto isThere = [&](QPointF point) { return setup.cellOf(point) == setup.cellOf(failure.goal); };
    for (int index = 0; index < setup.scenario.pieces.size(); ++index) {
        const Piece& piece = setup.piece(index);
        if (!piece.name.isEmpty() && piece.type != PieceType::Graph &&
            (isThere(positionOfPiece(setup, world, index)) ||
             (piece.type == PieceType::Route && std::ranges::any_of(piece.points, isThere))))
            return piece.name;
    }
    return positionText(failure.goal);
}

} // namespace

TaskStatus statusOf(const World& world, int agent, int task) {
    const TaskRun& run = world.taskOf(agent, task);
    return run.succeedsAt != never && clockOf(*world.setup, world) >= run.succeedsAt ? TaskStatus::Succeeded
                                                                                     : run.status;
}

QString failureText(const World& world, const Failure& failure) {
    switch (failure.reason) {
    case Reason::NoWay: return Tr::tr("no way to %1").arg(goalText(world, failure));
    case Reason::NoTarget: return Tr::tr("no target");
    case Reason::Replaced: return Tr::tr("replaced by %1").arg(descriptorOf(static_cast<Word>(failure.by)).name);
    case Reason::Steered: return Tr::tr("you took over");
    case Reason::Cancelled: return Tr::tr("cancelled by another state with the same task");
    case Reason::CannotMove: return Tr::tr("it cannot move");
    case Reason::StillMoving: return Tr::tr("it is still on its way");
    case Reason::NotReady: return Tr::tr("the skill is not ready");
    case Reason::NoItem: return Tr::tr("no such item");
    case Reason::NoRoom: return Tr::tr("no room for the item");
    case Reason::Fallen: return Tr::tr("it has fallen");
    case Reason::NoTroops: return Tr::tr("no troops");
    case Reason::Debugger: return Tr::tr("you made it fail");
    }
    return {};
}

void beginTask(Context& context, int agent, int task) {
    const engine::Program& program = *context.world.programOf(agent);
    const int action = program.tasks[task].action;
    const double seconds = action == none ? 0 : program.machine.actions[action].previewSeconds;
    context.world.tasksOf(agent)[task] = {.succeedsAt = context.clock() + toMilliseconds(seconds)};
    context.starting = {agent, task};
}

void refuseOrder(Context& context, const Failure& failure) {
    if (context.starting.agent == none)
        return;
    if (TaskRun& run = context.world.tasksOf(context.starting.agent)[context.starting.task]; run.succeedsAt != never)
        endRun(run, failure);
}

void followOrder(Context& context, int agent) {
    if (agent != none && agent == context.starting.agent)
        context.world.tasksOf(agent)[context.starting.task] = {.followsOrder = true};
}

void endOrder(Context& context, int agent, const Ending& ending) {
    for (TaskRun& run : context.world.tasksOf(agent))
        if (run.followsOrder)
            endRun(run, ending);
}

bool isOrderOfTask(const World& world, int agent) {
    const engine::Program* program = world.programOf(agent);
    for (int task = 0; program && task < countOf(program->tasks); ++task)
        if (world.taskOf(agent, task).followsOrder)
            return true;
    return false;
}

void endTask(Context& context, int agent, int task, const Ending& ending) {
    if (statusOf(context.world, agent, task) != TaskStatus::Running)
        return;
    TaskRun& run = context.world.tasksOf(agent)[task];
    const bool hadOrder = run.followsOrder;
    endRun(run, ending);
    if (hadOrder && !isOrderOfTask(context.world, agent))
        stopOrder(context, agent);
}

void stopOrder(Context& context, int index) {
    const Agent& agent = context.world.agents[index];
    if (agent.army == none) {
        assign(context, agent.unit, {});
        return;
    }
    Army& army = context.world.armies[agent.army];
    setAnchor(context, army, {Word::Stop, positionOfArmy(context.world, agent.army), army.range});
}

} // namespace sandtable::sim
