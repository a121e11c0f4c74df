#include "sim/minds.h"

#include "base/lists.h"
#include "sim/armies.h"
#include "sim/movement.h"

namespace sandtable::sim {

using engine::Arguments;

Minds::Minds(Board& board) : m_board(board), m_senses(board) {
    for (const auto& program : board.stage.programs)
        m_runners.push_back(program ? std::make_unique<engine::Runner>(*program) : nullptr);
}

void Minds::tick() {
    m_senses.forgetGroups();
    m_deferred.clear();
    m_arguments.clear();
    for (m_agent = 0; m_agent < countOf(m_board.world.agents); ++m_agent)
        if (m_board.world.agents[m_agent].machine != none)
            think(m_board.world.agents[m_agent]);
    for (const Deferred& deferred : m_deferred)
        carryOut(deferred);
}

/// A machine's clock reads whole intervals, whatever the length of a tick, exactly as in exported code.
void Minds::think(Agent& agent) {
    m_program = m_board.stage.programs[agent.machine].get();
    const engine::Memory memory = std::span(m_board.world.memory).subspan(agent.memory, m_program->memorySize);
    engine::Runner& runner = *m_runners[agent.machine];
    m_senses.lookAs(m_agent);
    for (;; ++agent.thinks) {
        const Milliseconds due = toMilliseconds(static_cast<double>(agent.thinks) * m_program->machine.interval);
        if (agent.startedAt + due > m_board.now())
            return;
        if (agent.stopped || agent.steered)
            continue;
        if (!engine::hasStarted(memory)) {
            runner.start(memory, *this, due);
            recordChanges();
        }
        runner.think(memory, *this, due);
        recordChanges();
        // The dead think once more, so that a machine can notice.
        agent.stopped = agent.unit != none && !m_board.world.units[agent.unit].isAlive();
    }
}

void Minds::entered(int state) {
    if (m_program->isLeaf(state))
        m_entered.push_back(state);
}

void Minds::left(int state) {
    if (m_program->isLeaf(state) && std::erase(m_entered, state) == 0)
        m_left.push_back(state);
}

/// Pairs the innermost states that were left with those entered, in document order.
void Minds::recordChanges() {
    std::ranges::sort(m_left);
    std::ranges::sort(m_entered);
    const auto at = [](const std::vector<int>& states, int index) {
        return states.empty() ? none : states[std::min(index, countOf(states) - 1)];
    };
    for (int index = 0; index < std::max(countOf(m_left), countOf(m_entered)); ++index)
        m_board.record(Happening::Kind::Change, m_agent, at(m_left, index), at(m_entered, index));
    m_left.clear();
    m_entered.clear();
}

bool Minds::act(int action, Arguments arguments) {
    m_board.record(Happening::Kind::Action, m_agent, action, countOf(m_board.arguments));
    m_board.arguments.insert(m_board.arguments.end(), arguments.begin(), arguments.end());
    return true;
}

void Minds::defer(const engine::Instruction* call, int variable, Arguments arguments) {
    m_deferred.push_back({m_agent, call, variable, {countOf(m_arguments), countOf(arguments)}});
    m_arguments.insert(m_arguments.end(), arguments.begin(), arguments.end());
}

void Minds::carryOut(const Deferred& deferred) {
    World& world = m_board.world;
    const Agent& agent = world.agents[deferred.agent];
    const Arguments arguments = std::span(m_arguments).subspan(deferred.arguments.first, deferred.arguments.count);
    if (!deferred.call) {
        world.shared[sharedIndex(m_board.stage, agent, deferred.variable)] = arguments[0];
        return;
    }
    const Word word = deferred.call->word;
    if (word == Word::Message) {
        m_board.record(Happening::Kind::Message, deferred.agent, arguments[0].index());
    } else if (word == Word::Tell) {
        tell(*deferred.call, *m_board.stage.programs[agent.machine], arguments);
    } else if (word == Word::SetHome) {
        if (isSomewhere(positionIn(arguments[0])))
            (agent.army == none ? world.units[agent.unit].home : world.armies[agent.army].home) =
                positionIn(arguments[0]);
    } else if (agent.army != none) {
        orderArmy(m_board, agent.army, word, arguments);
    } else {
        orderUnit(agent.unit, word, arguments);
    }
}

/// An order aimed at something missing does nothing.
void Minds::orderUnit(int unit, Word word, Arguments arguments) {
    const Value argument = arguments.empty() ? Value() : arguments[0];
    switch (word) {
    case Word::MoveTo:
    case Word::FleeFrom:
        if (isSomewhere(positionIn(argument)))
            assign(m_board, unit,
                   {.task = word == Word::MoveTo ? Task::Move : Task::Flee, .point = positionIn(argument)});
        break;
    case Word::Patrol:
        if (const int route = m_board.stage.pieceNamed(argument); route != none)
            assign(m_board, unit, {.task = Task::Patrol, .piece = route});
        break;
    case Word::Take:
        if (const int item = m_board.stage.pieceNamed(argument);
            item != none && m_board.stage.piece(item).type == PieceType::Item)
            assign(m_board, unit, {.task = Task::Take, .piece = item});
        break;
    case Word::Attack:
        if (m_board.world.findAlive(argument) && slotIn(argument) != unit)
            assign(m_board, unit, {.task = Task::Attack, .target = argument});
        break;
    case Word::Wander: assign(m_board, unit, {.task = Task::Wander, .radius = std::fmax(0, argument.number())}); break;
    case Word::Heal:
        if (Unit& healed = m_board.world.units[unit]; healed.isAlive())
            healed.health = std::fmax(0, std::fmin(healed.maxHealth, healed.health + argument.number()));
        break;
    default: assign(m_board, unit, {});
    }
}

void Minds::tell(const engine::Instruction& call, const engine::Program& program, Arguments arguments) {
    const World& world = m_board.world;
    const auto send = [&](int agent) { deliver(agent, program, arguments[1], arguments.subspan(2)); };
    const auto sendToUnit = [&](const Unit& unit) {
        send(unit.army == none ? unit.agent : world.armies[unit.army].agent);
    };
    const expr::Type audience = program.code[call.operands.first].type;
    if (audience == expr::Base::Group) {
        for (const int unit : m_senses.membersOf(arguments[0]))
            sendToUnit(world.units[unit]);
    } else if (audience == expr::Base::Army) {
        if (slotIn(arguments[0]) >= 0)
            send(world.armies[slotIn(arguments[0])].agent);
    } else if (const Unit* unit = world.findAlive(arguments[0])) {
        sendToUnit(*unit);
    }
}

/// Two machines may declare one event differently, so values arrive only as far as their types agree.
void Minds::deliver(int agent, const engine::Program& sender, Value text, Arguments values) {
    const Agent& receiver = m_board.world.agents[agent];
    if (receiver.machine == none)
        return;
    const engine::Program& program = *m_board.stage.programs[receiver.machine];
    const int event = program.eventWithText(text.index());
    if (event == none) {
        m_board.record(Happening::Kind::IgnoredEvent, agent, text.index());
        return;
    }
    const engine::Range wanted = program.events[event].values;
    const int firstSent = values.empty() ? 0 : sender.events[sender.eventWithText(text.index())].values.first;
    int agreeing = 0;
    while (agreeing < std::min(wanted.count, countOf(values)) &&
           program.eventValues[wanted.first + agreeing].type.base == sender.eventValues[firstSent + agreeing].type.base)
        ++agreeing;
    engine::post(program, std::span(m_board.world.memory).subspan(receiver.memory, program.memorySize), event,
                 values.first(agreeing));
}

} // namespace sandtable::sim
