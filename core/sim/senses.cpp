#include "sim/senses.h"

#include "sim/tasks.h"
#include "sim/words/words.h"

#include <set>

namespace sandtable::sim {

std::vector<const engine::Instruction*> callsOnlyForNearest(const engine::Program& program) {
    const auto isSensor = [](const engine::Instruction& node) { return node.op == engine::Op::Sensor; };
    std::vector<const engine::Instruction*> calls;
    for (const engine::Instruction& node : program.code)
        if (isSensor(node) && node.word == Word::Nearest && isSensor(program.code[node.operands.first]))
            calls.push_back(&program.code[node.operands.first]);
    std::ranges::sort(calls);
    // A think asks a sensor without arguments once, for all its uses.
    std::set<Word> readWhole;
    for (const engine::Instruction& node : program.code)
        if (isSensor(node) && node.operands.count == 0 && !std::ranges::binary_search(calls, &node))
            readWhole.insert(node.word);
    std::erase_if(calls, [&](const auto* call) { return call->operands.count == 0 && readWhole.contains(call->word); });
    return calls;
}

void AgentSenses::noteStates() {
    for (const auto& [machine, state] : m_context.setup.countedStates)
        m_groups.unitsIn(m_context.world, machine, state);
}

void AgentSenses::adoptNotes(AgentSenses& other) {
    other.m_signalsHeard.note(m_context.world);
    m_signalsHeard = other.m_signalsHeard;
    m_groups = other.m_groups;
}

engine::Answer AgentSenses::input(int index) {
    const engine::Program& program = *m_context.setup.programs[agent().machine];
    if (program.inputs[index].preview != none)
        return std::nullopt;
    if (const int task = program.inputs[index].statusOf; task != none)
        return m_context.setup.statuses[static_cast<int>(statusOf(m_context.world, m_agent, task))];
    return m_context.world.memory[agent().memory + program.memorySize + index];
}

Value AgentSenses::sense(const engine::Instruction& call, engine::Arguments arguments) {
    return readSensor(call.word, {{m_context.setup, m_agent, arguments},
                                  m_context,
                                  m_context.world,
                                  agent(),
                                  m_groups,
                                  m_signalsHeard,
                                  std::ranges::binary_search(m_onlyForNearest, &call)});
}

Value AgentSenses::locate(expr::Type type, Value thing) {
    if (type == expr::Base::Army)
        return slotIn(thing) < 0 ? Value() : positionValue(positionOfArmy(m_context.world, slotIn(thing)));
    const Unit* unit = m_context.world.find(thing);
    return unit ? positionValue(unit->position) : Value();
}

Value AgentSenses::shared(int variable) {
    return m_context.world.shared[sharedIndex(m_context.setup, agent(), variable)];
}

Value AgentSenses::member(Value group, int index) {
    return index < group.index() ? m_context.world.valueOf(m_groups.membersOf(group)[index]) : Value();
}

QStringList AgentSenses::namesOfHolders(int state, Value claimed) {
    QStringList names;
    for (const int holder : holdersOf(m_context.world, m_agent, state, claimed))
        names << nameOfAgent(m_context.world, holder);
    return names;
}

QString AgentSenses::whyFailed(int task) {
    return failureText(m_context.world, m_context.world.taskOf(m_agent, task).failure);
}

} // namespace sandtable::sim
