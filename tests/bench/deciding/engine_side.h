#pragma once

#include "bench/deciding/sides.h"
#include "vm/runner.h"

namespace sandtable::bench {

/// The first machine of an example.
std::shared_ptr<const engine::Program> programOf(const QString& example);

/// Answers nothing. As in the other hosts, a unit is its number and a position its x. No preview runs.
class EngineHost : public engine::Host {
public:
    using Value = engine::Value;

    explicit EngineHost(const engine::Program& program) : m_texts(*program.texts) {}

    engine::Answer input(int /*index*/) override { return Value(); }
    Value sense(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override { return {}; }
    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int /*variable*/) override { return {}; }
    double random() override { return 0; }
    bool act(int /*action*/, engine::Arguments /*arguments*/) override { return false; }
    void order(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override {}
    void share(int /*variable*/, Value /*value*/) override {}

protected:
    Value text(const QString& content) const { return Value::ofIndex(m_texts.intern(content)); }
    std::int64_t lengthOf(Value text) const { return m_texts[text.index()].size(); }

private:
    engine::Texts& m_texts;
};

/// Ends the program unless each innermost state is active after one think in 200 or more. `visits` is by state.
void requireAllVisited(const engine::Program& program, const std::vector<int>& visits);

/// Drives a Runner as the simulation does. `after(memory)` follows each think.
template <class Host, class Situation, class After>
Round engineRound(const engine::Program& program, const std::vector<Situation>& situations, const After& after) {
    Host host(program);
    host.all = situations.data();
    engine::Runner runner(program);
    const std::size_t size = program.memorySize;
    std::vector<engine::Value> values(agentCount * size);
    const auto memoryOf = [&](int agent) { return engine::Memory(values.data() + agent * size, size); };
    for (int agent = 0; agent < agentCount; ++agent) {
        host.turnTo(agent);
        engine::initialise(program, memoryOf(agent),
                           [&](const auto& datum) { return engine::plainValue(datum.initial, *program.texts); });
        runner.start(memoryOf(agent), host, 0);
    }
    const Milliseconds interval = toMilliseconds(secondsAThink);
    return timeThinks(host, [&](int agent, int number) {
        engine::Memory memory = memoryOf(agent);
        host.sendEvents(memory);
        runner.think(memory, host, number * interval);
        after(memory);
    });
}

/// First checks that the situations take the machine through all its states.
template <class Host, class Situation>
Side engineSide(const QString& example, const std::vector<Situation>& situations) {
    const std::shared_ptr<const engine::Program> program = programOf(example);
    std::vector<int> visits(program->machine.states.end());
    engineRound<Host>(*program, situations, [&](engine::Memory memory) {
        for (const int state : engine::activeLeaves(*program, memory))
            ++visits[state];
    });
    requireAllVisited(*program, visits);
    return [program, situations] { return engineRound<Host>(*program, situations, [](engine::Memory /*memory*/) {}); };
}

} // namespace sandtable::bench
