#include "render/live.h"

#include "base/lists.h"
#include "sim/watcher.h"

namespace sandtable::render {
namespace {

using engine::none;

template <class Visit>
void forEachActive(const sim::Debuggee& debuggee, int agent, const Visit& visit) {
    const engine::ConstMemory memory = debuggee.memoryOf(agent);
    if (engine::hasStarted(memory))
        visit(0);
    engine::forEachActive(*debuggee.programOf(agent), memory, visit);
}

/// Working out more rules and conditions than this would take longer than a frame.
constexpr int mostReadings = 500;

void addScores(Live& live, sim::Watcher& watcher, int priority) {
    const engine::Program& program = watcher.program();
    double highest = 0;
    program.forEachChild(priority, [&](int rule) {
        if (live.scores.size() >= mostReadings)
            return;
        const engine::StateCode& code = program.states[rule];
        Live::Score& score = live.scores[code.id];
        const auto holds = code.when == none ? engine::Value::ofTruth(true) : watcher.value(code.when);
        score.applies = holds ? holds->truth() : !watcher.evaluator().wasUnknown();
        if (const auto value = code.score == none ? engine::Value() : watcher.value(code.score))
            score.value = value->number();
        if (std::isfinite(score.value.value_or(0)))
            highest = std::max(highest, score.value.value_or(0));
    });
    program.forEachChild(priority, [&](int rule) {
        if (!live.scores.contains(program.states[rule].id))
            return;
        Live::Score& score = live.scores[program.states[rule].id];
        score.share = highest > 0     ? std::fmin(1, std::fmax(0, score.value.value_or(0) / highest))
                      : score.applies ? 1
                                      : 0;
    });
}

/// How many of a sequence's steps belong to its present or latest round. The others' outcomes are left from before.
int stepsReached(const engine::Program& program, engine::ConstMemory memory, int sequence) {
    const engine::StateCode& code = program.states[sequence];
    const bool hasEnded = engine::outcomeOf(program, memory, sequence) != engine::Outcome::None;
    const bool hasEndedItself =
        code.outcome.standsSlot == none ? code.outcome.hasKeys() : memory[code.outcome.standsSlot].truth();
    int count = 0;
    int reached = 0;
    program.forEachChild(sequence, [&](int step) {
        ++count;
        if (engine::isActive(program, memory, sequence)) {
            if (engine::isActive(program, memory, step))
                reached = count;
        } else if (!hasEnded) {
            if (code.resumeSlot != none && memory[code.resumeSlot].index() == step)
                reached = count - 1;
        } else if (!hasEndedItself && reached == 0 &&
                   (step == program.lastChild(sequence) ||
                    engine::outcomeOf(program, memory, step) == engine::Outcome::Failed)) {
            reached = count;
        }
    });
    return reached;
}

void addOutcomes(Live& live, const engine::Program& program, engine::ConstMemory memory, int state) {
    if (const engine::Outcome outcome = engine::outcomeOf(program, memory, state); outcome != engine::Outcome::None)
        live.outcomes[program.states[state].id] = outcome;
    const bool isSequence = program.states[state].kind == StateKind::Sequence;
    int rest = isSequence ? stepsReached(program, memory, state) : countOf(program.states);
    program.forEachChild(state, [&](int child) {
        if (rest-- > 0)
            addOutcomes(live, program, memory, child);
    });
}

void addProgress(Live& live, const engine::Program& program, engine::ConstMemory memory, int state, double now) {
    const engine::StateCode& code = program.states[state];
    const auto shareOf = [&](engine::Duration duration) -> std::optional<double> {
        if (duration.slot == none || code.enteredSlot == none)
            return std::nullopt;
        const double whole = memory[duration.slot].number();
        return whole > 0 ? std::clamp((now - memory[code.enteredSlot].number()) / whole, 0.0, 1.0) : 1;
    };
    const Live::Progress progress{shareOf(code.outcome.lasts), shareOf(code.outcome.timeout)};
    if ((progress.lasts || progress.timeout) && !live.outcomes.contains(code.id))
        live.progress[code.id] = progress;
}

void addAgentCounts(Live& live, const sim::Debuggee& debuggee, const engine::Program& program) {
    std::vector<int> counts(program.states.size());
    for (int agent = 0, agents = debuggee.agentCount(); agent < agents; ++agent)
        if (debuggee.programOf(agent) == &program && !debuggee.isStopped(agent))
            forEachActive(debuggee, agent, [&](int state) { ++counts[state]; });
    for (int state = 0; state < countOf(counts); ++state)
        if (counts[state] > 0)
            live.agents[program.states[state].id] += counts[state];
}

} // namespace

Live liveView(const sim::Debuggee& debuggee, int agent) {
    Live live;
    const engine::Program* program = debuggee.programOf(agent);
    if (!program)
        return live;
    sim::Watcher watcher(debuggee, agent);
    const engine::ConstMemory memory = debuggee.memoryOf(agent);
    const auto now = static_cast<double>(debuggee.clockOf(agent));
    addOutcomes(live, *program, memory, 0);
    forEachActive(debuggee, agent, [&](int state) {
        live.active << program->states[state].id;
        if (!debuggee.isStopped(agent))
            addProgress(live, *program, memory, state, now);
        if (program->states[state].kind == StateKind::Priority)
            addScores(live, watcher, state);
        for (const engine::TransitionCode& transition : program->transitionsOf(state)) {
            if (transition.when == none || live.conditions.size() >= mostReadings)
                continue;
            const std::optional<engine::Value> value = watcher.value(transition.when);
            live.conditions[transition.id] = {value ? std::optional(value->truth()) : std::nullopt,
                                              watcher.readings(transition.when).join(", ")};
        }
    });
    addAgentCounts(live, debuggee, *program);
    return live;
}

} // namespace sandtable::render
