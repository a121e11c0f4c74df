#include "sim/thinker.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "sim/words/words.h"

namespace sandtable::sim {

using engine::Arguments;

Thinker::Thinker(Context& context) : m_context(context), m_senses(context), m_machines(context.setup.programs.size()) {}

Thinker::Prepared& Thinker::prepared(int machine) {
    if (!m_machines[machine])
        m_machines[machine] = std::make_unique<Prepared>(*m_context.setup.programs[machine]);
    return *m_machines[machine];
}

void Thinker::begin(int first, int end) {
    m_first = first;
    m_end = end;
    Arrivals& all = m_context.world.arrivals;
    for (auto each = all.lower_bound({first, 0}); each != all.end() && each->first.first < end;)
        m_arrivals.insert(m_arrivals.end(), all.extract(each++));
}

void Thinker::prepare(Thinker* first) {
    followMuting();
    if (first)
        m_senses.adoptNotes(first->m_senses);
    m_senses.noteStates();
}

/// A machine's clock reads whole intervals, whatever the length of a tick, exactly as in exported code.
void Thinker::thinkAllThatAreDue() {
    const Milliseconds now = m_context.now();
    for (int index = m_first; index < m_end; ++index) {
        for (Agent& agent = m_context.world.agents[index]; agent.machine != none; ++agent.thinks) {
            const double interval = m_context.setup.programs[agent.machine]->machine.interval;
            const Milliseconds due = toMilliseconds(static_cast<double>(agent.thinks) * interval);
            if (agent.startedAt + due > now)
                break;
            think(index, due);
        }
    }
}

bool Thinker::revive(int index, std::span<const int> states) {
    const Agent& agent = m_context.world.agents[index];
    return runnerOf(agent.machine).revive(select(index), *this, m_context.clock() - agent.startedAt, states);
}

bool Thinker::carryOver(int index, std::span<const int> states) {
    const Agent& agent = m_context.world.agents[index];
    const bool goesOn =
        runnerOf(agent.machine).carryOver(select(index), *this, m_context.clock() - agent.startedAt, states);
    recordChanges();
    return goesOn;
}

void Thinker::force(int index, int transition) {
    const Agent& agent = m_context.world.agents[index];
    const engine::Memory memory = select(index);
    if (transition < 0 || transition >= countOf(m_program->transitions) ||
        !engine::isActive(*m_program, memory, m_program->transitions[transition].source))
        return;
    runnerOf(agent.machine).force(memory, *this, m_context.clock() - agent.startedAt, transition, observer());
    recordChanges();
}

void Thinker::followMuting() {
    if (m_muted == m_context.world.muted)
        return;
    m_muted = m_context.world.muted;
    for (int machine = 0; machine < countOf(m_machines); ++machine)
        if (const auto& program = m_context.setup.programs[machine])
            for (int state = 0; state < countOf(program->states); ++state)
                runnerOf(machine).setMuted(
                    state, std::ranges::count(m_muted, std::pair(program->machine.id, program->states[state].id)) > 0);
}

engine::Memory Thinker::select(int index) {
    const Agent& agent = m_context.world.agents[index];
    m_agent = index;
    m_program = m_context.setup.programs[agent.machine].get();
    m_hasEnded = m_needsGroups = false;
    // An observer may look at whole groups.
    m_senses.setAgent(index, observer() ? SensorCalls() : prepared(agent.machine).onlyForNearest);
    return std::span(m_context.world.memory).subspan(agent.memory, m_program->memorySize);
}

void Thinker::think(int index, Milliseconds time) {
    stopIfCancelled();
    Agent& agent = m_context.world.agents[index];
    m_thought.push_back(index);
    if (agent.stopped || agent.steered)
        return;
    const engine::Memory memory = select(index);
    engine::Runner& runner = runnerOf(agent.machine);
    const Groups::Extent earlier = m_senses.groups().extent();
    if (!engine::hasStarted(memory)) {
        runner.start(memory, *this, time, observer());
        recordChanges();
    }
    recordRepeats();
    runner.think(memory, *this, time, observer());
    recordChanges();
    // Or else thousands who each list thousands would need gigabytes.
    if (!m_needsGroups)
        m_senses.groups().shrinkTo(earlier);
    // The dead think once more, so that a machine can notice.
    agent.stopped = !m_context.world.isAlive(index);
    if (m_hasEnded || (agent.stopped && !engine::hasEnded(*m_program, memory)))
        recordAbandoned();
    if (agent.stopped)
        record(Happening::Kind::Gone);
}

/// Each event that has come more than once since the last think.
void Thinker::recordRepeats() {
    for (auto each = m_arrivals.lower_bound({m_agent, 0}); each != m_arrivals.end() && each->first.first == m_agent;
         each = m_arrivals.erase(each))
        record(Happening::Kind::RepeatedEvent, m_program->events[each->first.second].text, each->second);
}

/// After the last think: each arrival that `keep` still holds.
void Thinker::recordAbandoned() {
    for (int event = 0; event < countOf(m_program->events); ++event)
        if (m_program->events[event].isKept())
            for (int left = arrivalsWaiting(*m_program, m_context.world.memoryOf(m_agent), event); left > 0; --left)
                ignored(event);
}

void Thinker::recordWith(Happening::Kind kind, int first, Arguments values) {
    record(kind, first, countOf(m_recordedArguments));
    m_recordedArguments.insert(m_recordedArguments.end(), values.begin(), values.end());
}

void Thinker::report(std::vector<int>& thought) {
    using Kind = Happening::Kind;
    for (Happening happening : m_happenings) {
        if (happening.kind == Kind::Action || happening.kind == Kind::Claimed || happening.kind == Kind::Released)
            happening.second += countOf(m_context.arguments);
        if (happening.failure != none)
            happening.failure += countOf(m_context.failures);
        m_context.happenings.push_back(happening);
    }
    m_context.arguments.insert(m_context.arguments.end(), m_recordedArguments.begin(), m_recordedArguments.end());
    m_context.failures.insert(m_context.failures.end(), m_failures.begin(), m_failures.end());
    m_context.world.arrivals.merge(m_arrivals);
    thought.insert(thought.end(), m_thought.begin(), m_thought.end());
    m_happenings.clear();
    m_recordedArguments.clear();
    m_failures.clear();
    m_thought.clear();
}

void Thinker::applyDeferred() {
    for (const Deferred& deferred : m_deferred)
        carryOut(deferred);
    m_senses.clear();
    m_deferred.clear();
    m_arguments.clear();
}

void Thinker::entered(int state) {
    record(Happening::Kind::Entered, state);
    m_hasEnded |= m_program->states[state].kind == StateKind::Final && m_program->states[state].parent == 0;
    if (m_program->isLeaf(state))
        m_changes.entered(state);
}

void Thinker::left(int state) {
    record(Happening::Kind::Left, state);
    if (m_program->isLeaf(state))
        m_changes.left(state);
}

void Thinker::recordChanges() {
    m_changes.take([this](int from, int to) { record(Happening::Kind::Change, from, to); });
}

bool Thinker::act(int action, Arguments arguments) {
    const int cancelled = m_program->actions[action].cancels;
    if (cancelled != none)
        defer(Deferred::Kind::Cancel, cancelled);
    // The log leaves out built-in orders, and so their cancelling.
    if (cancelled == none || m_program->tasks[cancelled].action != none)
        recordWith(Happening::Kind::Action, action, arguments);
    return true;
}

void Thinker::order(const engine::Instruction& call, Arguments arguments) {
    for (const engine::Instruction& operand : m_program->codeIn(call.operands))
        m_needsGroups |= expr::isList(operand.type.base);
    defer(Deferred::Kind::Order, none, arguments, &call);
}

/// The dead hold nothing, and a claim that is taken again after an edit is no news.
void Thinker::claim(int state, Value claimed) {
    if (m_context.world.isAlive(m_agent) && !engine::claimOf(*m_program, m_context.world.memoryOf(m_agent), state))
        recordWith(Happening::Kind::Claimed, state, {&claimed, 1});
}

void Thinker::release(int state, Value claimed) {
    if (m_context.world.isAlive(m_agent))
        recordWith(Happening::Kind::Released, state, {&claimed, 1});
}

/// The agent may think again before its orders take effect, and must not see how the last call ended.
void Thinker::taskBegins(int task) {
    TaskRun& run = m_context.world.tasksOf(m_agent)[task];
    run.status = engine::TaskStatus::Running;
    run.succeedsAt = never;
    defer(Deferred::Kind::TaskBegins, task);
}

void Thinker::judged(int state, bool hasSucceeded, engine::Cause cause) {
    record(Happening::Kind::Judged, state, judgementOf(hasSucceeded, cause));
    if (hasSucceeded || cause != engine::Cause::Task)
        return;
    m_happenings.back().failure = countOf(m_failures);
    m_failures.push_back(m_context.world.taskOf(m_agent, m_program->states[state].outcome.task).failure);
}

void Thinker::defer(Deferred::Kind kind, int index, Arguments arguments, const engine::Instruction* call) {
    m_deferred.push_back({kind, m_agent, index, call, {countOf(m_arguments), countOf(arguments)}});
    m_arguments.insert(m_arguments.end(), arguments.begin(), arguments.end());
}

void Thinker::carryOut(const Deferred& deferred) {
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
