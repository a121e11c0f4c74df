#include "sim/orders.h"

#include "sim/heroes.h"
#include "sim/movement.h"
#include "sim/senses.h"

namespace sandtable::sim {
namespace {

/// The second argument of `cast` or `useItem`.
Order aimIn(const Board& board, const Unit& unit, const engine::Instruction& call, engine::Arguments arguments) {
    Order order{.task = Task::Cast, .point = nowhere};
    if (arguments.size() < 2)
        return order;
    const engine::Program& program = *board.stage.programs[board.world.agents[unit.agent].machine];
    if (program.codeIn(call.operands)[1].type == expr::Base::Position)
        order.point = positionIn(arguments[1]);
    else
        order.target = arguments[1];
    return order;
}

void orderHero(Board& board, int index, const engine::Instruction& call, engine::Arguments arguments) {
    const int skill = arguments.empty() ? none : board.stage.skillNames.indexOf(arguments[0]);
    Order aim = aimIn(board, board.world.units[index], call, arguments);
    if (call.word == Word::UseItem) {
        useItem(board, index, arguments[0], aim);
    } else if (call.word == Word::Cast) {
        aim.skill = skill;
        orderCast(board, index, aim);
    } else if (skill != none || arguments.empty()) {
        learn(board, index, skill);
    }
}

void orderTowards(Board& board, int index, Word word, QPointF position) {
    if (!isSomewhere(position))
        return;
    if (word == Word::LookAt) {
        lookAt(board.world.units[index], position);
    } else if (word != Word::PickUp) {
        const Task task = word == Word::MoveTo ? Task::Move : word == Word::FlowTo ? Task::Flow : Task::Flee;
        assign(board, index, {.task = task, .point = position});
    } else if (const int item = nearestItem(board, position, board.stage.cell()); item != none) {
        assign(board, index, {.task = Task::Take, .piece = item});
    }
}

} // namespace

void stepTowards(Board& board, int index, int direction) {
    Unit& unit = board.world.units[index];
    if (!board.world.paths[index].empty())
        return;
    const QPoint next = board.stage.cellOf(unit.position) + nav::steps[direction];
    unit.facing = nav::steps[direction];
    assign(board, index,
           isVacant(board, next) ? Order{.task = Task::Move, .point = board.stage.middleOf(next)} : Order());
}

void orderUnit(Board& board, int index, const engine::Instruction& call, engine::Arguments arguments) {
    const Stage& stage = board.stage;
    Unit& unit = board.world.units[index];
    const Value argument = arguments.empty() ? Value() : arguments[0];
    if (!unit.isAlive())
        return;
    switch (call.word) {
    case Word::MoveTo:
    case Word::FlowTo:
    case Word::FleeFrom:
    case Word::LookAt:
    case Word::PickUp: orderTowards(board, index, call.word, positionIn(argument)); break;
    case Word::Learn:
    case Word::Cast:
    case Word::UseItem: orderHero(board, index, call, arguments); break;
    case Word::Patrol:
        if (const int route = stage.pieceNamed(argument); route != none)
            assign(board, index, {.task = Task::Patrol, .piece = route});
        break;
    case Word::Take:
        if (const int item = stage.pieceNamed(argument); item != none && stage.piece(item).type == PieceType::Item)
            assign(board, index, {.task = Task::Take, .piece = item});
        break;
    case Word::Attack:
        if (board.world.findAlive(argument) && slotIn(argument) != index)
            assign(board, index, {.task = Task::Attack, .target = argument});
        break;
    case Word::Face:
        if (const int direction = stage.directions.indexOf(argument); direction != none)
            unit.facing = nav::steps[direction];
        break;
    case Word::Step:
        if (const int direction = stage.directions.indexOf(argument); direction != none)
            stepTowards(board, index, direction);
        break;
    case Word::EndTurn: board.world.turn.points = 0; break;
    case Word::Wander: assign(board, index, {.task = Task::Wander, .radius = std::fmax(0, argument.number())}); break;
    case Word::Heal: unit.health = std::fmax(0, std::fmin(unit.maxHealth, unit.health + argument.number())); break;
    default: assign(board, index, {});
    }
}

} // namespace sandtable::sim
