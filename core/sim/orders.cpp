#include "sim/orders.h"

#include "sim/heroes.h"
#include "sim/movement.h"
#include "sim/senses.h"

namespace sandtable::sim {
namespace {

/// The second argument of `cast` or `useItem`.
Order aimIn(const Context& context, const Unit& unit, const engine::Instruction& call, engine::Arguments arguments) {
    Order order{.task = Task::Cast, .point = nowhere};
    if (arguments.size() < 2)
        return order;
    const engine::Program& program = *context.setup.programs[context.world.agents[unit.agent].machine];
    if (program.codeIn(call.operands)[1].type == expr::Base::Position)
        order.point = positionIn(arguments[1]);
    else
        order.target = arguments[1];
    return order;
}

void orderHero(Context& context, int index, const engine::Instruction& call, engine::Arguments arguments) {
    const int skill = arguments.empty() ? none : context.setup.skillNames.indexOf(arguments[0]);
    Order aim = aimIn(context, context.world.units[index], call, arguments);
    if (call.word == Word::UseItem) {
        useItem(context, index, arguments[0], aim);
    } else if (call.word == Word::Cast) {
        aim.skill = skill;
        orderCast(context, index, aim);
    } else if (skill != none || arguments.empty()) {
        learn(context, index, skill);
    }
}

void orderTowards(Context& context, int index, Word word, QPointF position) {
    if (!isSomewhere(position))
        return;
    if (word == Word::LookAt) {
        lookAt(context.world.units[index], position);
    } else if (word != Word::PickUp) {
        const Task task = word == Word::MoveTo ? Task::Move : word == Word::FlowTo ? Task::Flow : Task::Flee;
        assign(context, index, {.task = task, .point = position});
    } else if (const int item = nearestItem(context, position, context.setup.cell()); item != none) {
        assign(context, index, {.task = Task::Take, .piece = item});
    }
}

} // namespace

void stepTowards(Context& context, int index, int direction) {
    Unit& unit = context.world.units[index];
    if (!context.world.paths[index].empty())
        return;
    const QPoint next = context.setup.cellOf(unit.position) + nav::steps[direction];
    unit.facing = nav::steps[direction];
    assign(context, index,
           isVacant(context, next) ? Order{.task = Task::Move, .point = context.setup.middleOf(next)} : Order());
}

void orderUnit(Context& context, int index, const engine::Instruction& call, engine::Arguments arguments) {
    const Setup& setup = context.setup;
    Unit& unit = context.world.units[index];
    const Value argument = arguments.empty() ? Value() : arguments[0];
    if (!unit.isAlive())
        return;
    switch (call.word) {
    case Word::MoveTo:
    case Word::FlowTo:
    case Word::FleeFrom:
    case Word::LookAt:
    case Word::PickUp: orderTowards(context, index, call.word, positionIn(argument)); break;
    case Word::Learn:
    case Word::Cast:
    case Word::UseItem: orderHero(context, index, call, arguments); break;
    case Word::Patrol:
        if (const int route = setup.pieceNamed(argument); route != none)
            assign(context, index, {.task = Task::Patrol, .piece = route});
        break;
    case Word::Take:
        if (const int item = setup.pieceNamed(argument); item != none && setup.piece(item).type == PieceType::Item)
            assign(context, index, {.task = Task::Take, .piece = item});
        break;
    case Word::Attack:
        if (context.world.findAlive(argument) && slotIn(argument) != index)
            assign(context, index, {.task = Task::Attack, .target = argument});
        break;
    case Word::Face:
        if (const int direction = setup.directions.indexOf(argument); direction != none)
            unit.facing = nav::steps[direction];
        break;
    case Word::Step:
        if (const int direction = setup.directions.indexOf(argument); direction != none)
            stepTowards(context, index, direction);
        break;
    case Word::EndTurn: context.world.turn.points = 0; break;
    case Word::Wander: assign(context, index, {.task = Task::Wander, .radius = std::fmax(0, argument.number())}); break;
    case Word::Heal: unit.health = std::fmax(0, std::fmin(unit.maxHealth, unit.health + argument.number())); break;
    default: assign(context, index, {});
    }
}

} // namespace sandtable::sim
