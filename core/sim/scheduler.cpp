#include "sim/scheduler.h"

#include "base/parallel.h"
#include "sim/thinker.h"

namespace sandtable::sim {
namespace {

/// A claim counts at once for those who think later, and all lengths of paths come from one search.
bool needsOrder(const std::shared_ptr<const engine::Program>& program) {
    const auto measuresPath = [](const engine::Instruction& node) {
        return node.op == engine::Op::Sensor && node.word == Word::PathLength;
    };
    return program && (!program->claims.empty() || std::ranges::any_of(program->code, measuresPath));
}

/// A signal lasts until its sender's next think.
void report(World& world, std::span<const std::unique_ptr<Thinker>> thinkers) {
    std::vector<int> thought;
    for (const auto& thinker : thinkers)
        thinker->report(thought);
    if (!thought.empty())
        std::erase_if(world.sentSignals,
                      [&](const Signal& call) { return std::ranges::binary_search(thought, call.agent); });
}

} // namespace

Scheduler::Scheduler(Context& context)
    : m_context(context), m_thinksInOrder(std::ranges::any_of(context.setup.programs, needsOrder)) {}

Scheduler::~Scheduler() = default;

Thinker& Scheduler::begin(int thinker, int first, int end) {
    if (thinker == countOf(m_thinkers))
        m_thinkers.push_back(std::make_unique<Thinker>(m_context));
    m_thinkers[thinker]->begin(first, end);
    m_thinkers[thinker]->observe(m_observed, m_observer);
    return *m_thinkers[thinker];
}

void Scheduler::tick() {
    // The ranges depend on the world alone, so the number of cores can change nothing.
    constexpr int fewestAgents = 512;
    constexpr int mostThinkers = 32;
    const int agents = countOf(m_context.world.agents);
    const int count = m_thinksInOrder ? 1 : std::clamp(agents / fewestAgents, 1, mostThinkers);
    for (int part = 0; part < count; ++part)
        begin(part, agents * part / count, agents * (part + 1) / count)
            .prepare(part > 0 ? m_thinkers[0].get() : nullptr);
    // An observer is told on its own thread.
    const ThreadCount threads(m_observer ? 1 : ThreadCount::current());
    inParallel(count, [this](int part) { m_thinkers[part]->thinkAllThatAreDue(); });
    report(m_context.world, std::span(m_thinkers).first(count));
    applyDeferred();
}

void Scheduler::applyDeferred() {
    for (const auto& thinker : m_thinkers)
        thinker->applyDeferred();
}

void Scheduler::runAlone(int agent, const std::function<void(Thinker&)>& run) {
    run(begin(0, agent, agent + 1));
    report(m_context.world, std::span(m_thinkers).first(1));
}

void Scheduler::takeTurn(int agent) {
    runAlone(agent, [&](Thinker& thinker) {
        thinker.prepare();
        thinker.think(agent, m_context.clock() - m_context.world.agents[agent].startedAt);
    });
    applyDeferred();
}

bool Scheduler::revive(int agent, std::span<const int> states) {
    bool goesOn = false;
    runAlone(agent, [&](Thinker& thinker) { goesOn = thinker.revive(agent, states); });
    return goesOn;
}

bool Scheduler::carryOver(int agent, std::span<const int> states) {
    bool goesOn = false;
    runAlone(agent, [&](Thinker& thinker) { goesOn = thinker.carryOver(agent, states); });
    return goesOn;
}

void Scheduler::force(int agent, int transition) {
    if (!m_context.world.programOf(agent) || m_context.world.agents[agent].stopped)
        return;
    runAlone(agent, [&](Thinker& thinker) {
        thinker.prepare();
        thinker.force(agent, transition);
    });
    applyDeferred();
}

} // namespace sandtable::sim
