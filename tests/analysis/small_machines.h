#pragma once

#include "base/random.h"
#include "vm/host.h"

#include <QSet>

/// Machines so small that every input can be tried in every situation.
namespace sandtable::test {

int below(Random& random, qsizetype count);
/// Over a, b and n. It cannot tell values of n apart that 5, 10, 15, 20 and 25 do not stand for.
QString smallCondition(Random& random);
/// Up to six states, some nested, whose conditions read only inputs.
Machine smallMachine(int seed);
/// The same with a sequence, outcomes and `resume`, but still without a clock.
Machine smallMachineWithJob(int seed);
/// A priority state with all that can keep a rule or end it, but no clock. Every way round depends on a condition.
Machine smallMachineWithRules(int seed, int rules);

/// Gives the real engine chosen inputs, and notes what it does.
struct Puppeteer : engine::Host {
    using Value = engine::Value;

    std::vector<Value> inputs;
    std::vector<Value> sharedValues;
    std::vector<Value> landing;
    std::vector<int> firings;
    std::vector<int> calls;
    QSet<int> enteredStates;

    engine::Answer input(int index) override { return inputs[index]; }
    Value sense(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override { return {}; }
    Value locate(expr::Type /*type*/, Value thing) override { return thing; }
    Value shared(int variable) override { return sharedValues[variable]; }
    void share(int variable, Value value) override { landing[variable] = value; }
    double random() override { return 0.25; }
    bool act(int action, engine::Arguments /*arguments*/) override {
        calls.push_back(action);
        return false;
    }
    void order(const engine::Instruction& /*call*/, engine::Arguments /*arguments*/) override {}
    void entered(int state) override { enteredStates << state; }
    void fired(int transition) override { firings.push_back(transition); }
};

} // namespace sandtable::test
