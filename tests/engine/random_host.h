#pragma once

#include "base/lists.h"
#include "base/random.h"
#include "support/random_machine.h"
#include "vm/runner.h"

namespace sandtable::test {

/// Answers at random, and allocates nothing itself. An answer depends on what came before it, so two hosts stay in
/// step only while they are asked and told the same things in the same order.
struct RandomHost : engine::Host {
    using Value = engine::Value;

    const engine::Program& program;
    Random source{1};
    int firings = 0;

    explicit RandomHost(const engine::Program& ofProgram) : program(ofProgram) {}

    void hear(std::uint64_t what, std::uint64_t which) { source.state = source.bits() + what + 8 * which; }

    void hear(int call, engine::Arguments arguments) {
        hear(1, call);
        for (const Value argument : arguments)
            hear(2, argument.bits);
    }

    Value anyValue(expr::Type type) {
        return type == expr::Base::Number ? Value::ofNumber(source.bits() % 5) : Value::ofIndex(source.bits() % 2);
    }

    engine::Answer input(int index) override {
        hear(0, index);
        if (program.inputs[index].preview != engine::none && source.bits() % 2 == 0)
            return std::nullopt;
        if (program.inputs[index].statusOf != engine::none)
            return program.valueOf(static_cast<engine::TaskStatus>(source.bits() % 3));
        return anyValue(program.inputs[index].type);
    }
    Value member(Value group, int index) override { return Value::ofIndex(index < 2 * group.index() ? index + 1 : 0); }
    Value spot(Value spots, int index) override { return member(spots, index); }
    QPointF coordinatesOf(Value position) override { return {1.0 * position.index(), 1}; }
    Value positionAt(QPointF coordinates) override { return Value::ofIndex(coordinates.x() > coordinates.y() ? 2 : 1); }
    double holders(int state, Value claimed) override { return (state + claimed.index() + firings) % 3; }
    void claim(int state, Value claimed) override { hear(7, state + claimed.bits); }
    void release(int state, Value claimed) override { hear(8, state + claimed.bits); }
    Value sense(const engine::Instruction& call, engine::Arguments arguments) override {
        hear(call.index, arguments);
        return anyValue(call.type);
    }
    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int /*variable*/) override { return {}; }
    double random() override { return source.next(); }
    bool act(int action, engine::Arguments arguments) override {
        hear(action, arguments);
        return true;
    }
    void order(const engine::Instruction& call, engine::Arguments arguments) override { hear(call.index, arguments); }
    void share(int variable, Value value) override { hear(3, variable + value.bits); }
    void entered(int state) override { hear(4, state); }
    void left(int state) override { hear(5, state); }
    void fired(int transition) override {
        hear(6, transition);
        ++firings;
    }
};

inline std::vector<engine::Value> freshMemory(const engine::Program& program) {
    std::vector<engine::Value> memory(program.memorySize);
    engine::initialise(program, memory,
                       [&](const engine::Datum& datum) { return engine::plainValue(datum.initial, *program.texts); });
    return memory;
}

/// Those of randomMachine(seed), and among them some that read sensors and give orders.
inline Machine anyRandomMachine(int seed) {
    if (seed % 5 != 0 || seed % 6 == 0)
        return randomMachine(seed);
    return randomMachine(seed, {.isPlain = seed % 3 == 2, .controls = seed % 2 == 0 ? Controls::Army : Controls::Unit});
}

/// Each event in turn, in every other think.
inline void postSometimes(const engine::Program& program, engine::Memory memory, int think) {
    if (think % 2 == 0 && !program.events.empty())
        engine::post(program, memory, think / 2 % countOf(program.events));
}

} // namespace sandtable::test
