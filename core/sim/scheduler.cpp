#include "sim/scheduler.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "sim/words/words.h"

namespace sandtable::sim {

using engine::Arguments;

Scheduler::Scheduler(Context& context)
    : m_context(context), m_senses(context), m_runners(context.setup.programs.size()) {}

engine::Runner& Scheduler::runnerOf(int machine) {
    if (!m_runners[machine])
        m_runners[machine] = std::make_unique<engine::Runner>(*m_context.setup.programs[machine]);
    return *m_runners[machine];
}

/// A machine's clock reads whole intervals, whatever the length of a tick, exactly as in exported code.
void Scheduler::tick() {
    beginThinks();
    for (int index = 0; index < countOf(m_context.world.agents); ++index) {
        for (Agent& agent = m_context.world.agents[index]; agent.machine != none; ++agent.thinks) {
            const double interval = m_context.setup.programs[agent.machine]->machine.interval;
            const Milliseconds due = toMilliseconds(static_cast<double>(agent.thinks) * interval);
            if (agent.startedAt + due > m_context.now())
                break;
            think(index, due);
        }
    }
    applyDeferred();
}

void Scheduler::takeTurn(int agent) {
    beginThinks();
    think(agent, m_context.clock() - m_context.world.agents[agent].startedAt);
    applyDeferred();
}

bool Scheduler::revive(int index, std::span<const int> states) {
    const Agent& agent = m_context.world.agents[index];
    return runnerOf(agent.machine).revive(select(index), *this, m_context.clock() - agent.startedAt, states);
}

bool Scheduler::carryOver(int index, std::span<const int> states) {
    const Agent& agent = m_context.world.agents[index];
    const bool goesOn =
        runnerOf(agent.machine).carryOver(select(index), *this, m_context.clock() - agent.startedAt, states);
    recordChanges();
    return goesOn;
}

void Scheduler::force(int index, int transition) {
    if (!m_context.world.programOf(index) || m_context.world.agents[index].stopped)
        return;
    const Agent& agent = m_context.world.agents[index];
    const engine::Memory memory = select(index);
    if (transition < 0 || transition >= countOf(m_program->transitions) ||
        !engine::isActive(*m_program, memory, m_program->transitions[transition].source))
        return;
    beginThinks();
    runnerOf(agent.machine).force(memory, *this, m_context.clock() - agent.startedAt, transition, observer());
    recordChanges();
    applyDeferred();
}

void Scheduler::beginThinks() {
    followMuting();
    m_senses.noteStates();
}

void Scheduler::followMuting() {
    if (m_muted == m_context.world.muted)
        return;
    m_muted = m_context.world.muted;
    for (int machine = 0; machine < countOf(m_runners); ++machine)
        if (const auto& program = m_context.setup.programs[machine])
            for (int state = 0; state < countOf(program->states); ++state)
                runnerOf(machine).setMuted(
                    state, std::ranges::count(m_muted, std::pair(program->machine.id, program->states[state].id)) > 0);
}

engine::Memory Scheduler::select(int index) {
    const Agent& agent = m_context.world.agents[index];
    m_agent = index;
    m_program = m_context.setup.programs[agent.machine].get();
    m_hasEnded = false;
    m_senses.setAgent(index);
    return std::span(m_context.world.memory).subspan(agent.memory, m_program->memorySize);
}

void Scheduler::think(int index, Milliseconds time) {
    stopIfCancelled();
    Agent& agent = m_context.world.agents[index];
    m_thinkers.push_back(index);
    if (agent.stopped || agent.steered)
        return;
    const engine::Memory memory = select(index);
    engine::Runner& runner = runnerOf(agent.machine);
    if (!engine::hasStarted(memory)) {
        runner.start(memory, *this, time, observer());
        recordChanges();
    }
    logRepeats(m_context, index);
    runner.think(memory, *this, time, observer());
    recordChanges();
    // The dead think once more, so that a machine can notice.
    agent.stopped = !m_context.world.isAlive(index);
    if (m_hasEnded || (agent.stopped && !engine::hasEnded(*m_program, memory)))
        logAbandoned(m_context, index);
}

void Scheduler::applyDeferred() {
    std::erase_if(m_context.world.sentSignals,
                  [&](const Signal& call) { return std::ranges::binary_search(m_thinkers, call.agent); });
    for (const Deferred& deferred : m_deferred)
        carryOut(deferred);
    m_senses.clear();
    m_thinkers.clear();
    m_deferred.clear();
    m_arguments.clear();
}

void Scheduler::entered(int state) {
    m_context.record(Happening::Kind::Entered, m_agent, state);
    m_hasEnded |= m_program->states[state].kind == StateKind::Final && m_program->states[state].parent == 0;
    if (m_program->isLeaf(state))
        m_changes.entered(state);
}

void Scheduler::left(int state) {
    m_context.record(Happening::Kind::Left, m_agent, state);
    if (m_program->isLeaf(state))
        m_changes.left(state);
}

void Scheduler::recordChanges() {
    m_changes.take([this](int from, int to) { m_context.record(Happening::Kind::Change, m_agent, from, to); });
}

bool Scheduler::act(int action, Arguments arguments) {
    const int cancelled = m_program->actions[action].cancels;
    if (cancelled != none)
        defer(Deferred::Kind::Cancel, cancelled);
    // The log leaves out built-in orders, and so their cancelling.
    if (cancelled == none || m_program->tasks[cancelled].action != none)
        m_context.recordWith(Happening::Kind::Action, m_agent, action, arguments);
    return true;
}

/// The dead hold nothing, and a claim that is taken again after an edit is no news.
void Scheduler::claim(int state, Value claimed) {
    if (m_context.world.isAlive(m_agent) && !engine::claimOf(*m_program, m_context.world.memoryOf(m_agent), state))
        m_context.recordWith(Happening::Kind::Claimed, m_agent, state, {&claimed, 1});
}

void Scheduler::release(int state, Value claimed) {
    if (m_context.world.isAlive(m_agent))
        m_context.recordWith(Happening::Kind::Released, m_agent, state, {&claimed, 1});
}

/// The agent may think again before its orders take effect, and must not see how the last call ended.
void Scheduler::taskBegins(int task) {
    TaskRun& run = m_context.world.tasksOf(m_agent)[task];
    run.status = engine::TaskStatus::Running;
    run.succeedsAt = never;
    defer(Deferred::Kind::TaskBegins, task);
}

void Scheduler::judged(int state, bool hasSucceeded, engine::Cause cause) {
    m_context.record(Happening::Kind::Judged, m_agent, state, judgementOf(hasSucceeded, cause));
    if (hasSucceeded || cause != engine::Cause::Task)
        return;
    m_context.happenings.back().failure = countOf(m_context.failures);
    m_context.failures.push_back(m_context.world.taskOf(m_agent, m_program->states[state].outcome.task).failure);
}

void Scheduler::defer(Deferred::Kind kind, int index, Arguments arguments, const engine::Instruction* call) {
    m_deferred.push_back({kind, m_agent, index, call, {countOf(m_arguments), countOf(arguments)}});
    m_arguments.insert(m_arguments.end(), arguments.begin(), arguments.end());
}

void Scheduler::carryOut(const Deferred& deferred) {
    World& world = m_context.world;
    const Agent& agent = world.agents[deferred.agent];
    const Arguments arguments = std::span(m_arguments).subspan(deferred.arguments.first, deferred.arguments.count);
    switch (deferred.kind) {
    case Deferred::Kind::Order:
        performAction(
            deferred.call->word,
            {{m_context.setup, deferred.agent, arguments}, m_context, world, agent, m_senses.groups(), *deferred.call});
        break;
    case Deferred::Kind::Share: world.shared[sharedIndex(m_context.setup, agent, deferred.index)] = arguments[0]; break;
    case Deferred::Kind::TaskBegins: beginTask(m_context, deferred.agent, deferred.index); break;
    case Deferred::Kind::TaskBegan: m_context.starting = {}; break;
    case Deferred::Kind::Cancel: endTask(m_context, deferred.agent, deferred.index, Failure{Reason::Cancelled}); break;
    }
}

} // namespace sandtable::sim
